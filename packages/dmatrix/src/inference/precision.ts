// Finds the features whose values float32 would merge, and gives them origins that keep those apart.

import { type Feature, remark, showColumns, type WarningHandler } from "@gbt/core";
import { positionOf } from "@gbt/model/internal";
import { isKept, type RowContext } from "../tables/rows.js";
import type { Column } from "../tables/table.js";

/** With more different float32 values than this, a column has more than its bins can use. */
const MOST_FLOATS = 512;
/** Merging matters if it befalls this share of the rows, or this many rows at one float32. Less is chance. */
const HARM = { share: 1 / 16, rows: 4 };
/** Fractions are one number, worked out in two ways, if they differ by this share of their size or of the column's range. */
const NOISE = { size: 2 ** -42, range: 2 ** -20 };
/** Two origins are enough if what merged is at least this share of the distance between them. */
const LEAST_SPAN = 2 ** -20;

/** The values that round to one float32. */
export type Span = [least: number, greatest: number, rows: number];

/** What rounding does to a column. It does not depend on the order of the rows, and is plain data. */
export interface RoundingData {
  /** Absent once there are too many to matter. */
  readonly spans?: readonly Span[];
  /** Whether rows were passed over, because none of them could merge with another. */
  readonly skipped: boolean;
}

export class Rounding {
  #spans?: Map<number, Span> = new Map();
  #skipped = false;

  get data(): RoundingData {
    return { spans: this.#spans && [...this.#spans.values()], skipped: this.#skipped };
  }

  /** Unless `thorough`, it passes over a column of few digits. */
  addColumn(
    column: Pick<Column, "number" | "fewDigits">,
    context: RowContext,
    thorough = false,
  ): this {
    const { rows, weights } = context;
    if (this.#spans && !thorough && column.fewDigits?.()) this.#skipped = true;
    else {
      for (let row = 0; row < rows && this.#spans; row++) {
        const value = isKept(weights, row) ? (column.number(row) ?? NaN) : NaN;
        if (!Number.isNaN(value)) this.#add(value, value, 1);
      }
    }
    return this;
  }

  addData({ spans, skipped }: RoundingData): this {
    this.#skipped ||= skipped;
    if (!spans) this.#spans = undefined;
    for (const span of spans ?? []) this.#add(...span);
    return this;
  }

  #add(least: number, greatest: number, rows: number): void {
    const float = Math.fround(least);
    const span = this.#spans?.get(float);
    if (span) {
      if (least < span[0]) span[0] = least;
      if (greatest > span[1]) span[1] = greatest;
      span[2] += rows;
    } else if (this.#spans?.size === MOST_FLOATS) this.#spans = undefined;
    else this.#spans?.set(float, [least, greatest, rows]);
  }
}

/** Whether the rows that were passed over might merge with the others. */
export function isIncomplete({ spans = [], skipped }: RoundingData): boolean {
  return skipped && spans.length > 0;
}

/** Tells the spans that hold different values from those that hold one, with errors of arithmetic. */
function mergerIn({ notation }: Feature, spans: readonly Span[]): (span: Span) => boolean {
  const range =
    Math.max(...spans.map((span) => span[1])) - Math.min(...spans.map((span) => span[0]));
  return ([least, greatest]) => {
    const [width, size] = [greatest - least, Math.abs(greatest)];
    if (notation?.kind === "date" || width >= 1) return width > 0;
    return width > NOISE.size * size && width >= NOISE.range * Math.min(range, size);
  };
}

/** The feature, with origins if it needs them. */
export function withOrigins(feature: Feature, { spans = [] }: RoundingData): Feature {
  const isMerged = mergerIn(feature, spans);
  const merged = spans.filter(isMerged);
  const rowsIn = (some: readonly Span[]): number => some.reduce((sum, span) => sum + span[2], 0);
  const matters =
    merged.some(([, , rows]) => rows >= HARM.rows) || rowsIn(merged) > HARM.share * rowsIn(spans);
  if (!matters) return feature;
  // Adding zero turns −0, which a file cannot hold, into 0.
  const ends = [
    ...new Set(
      spans.flatMap((span) => (isMerged(span) ? [span[0] + 0, span[1] + 0] : span[0] + 0)),
    ),
  ];
  ends.sort((a, b) => a - b);
  const [least, greatest] = [ends[0], ends[ends.length - 1]];
  const positions = new Set(ends.map((end) => Math.fround(positionOf([least, greatest], end))));
  const crowded =
    positions.size < ends.length ||
    merged.some(([from, to]) => to - from < LEAST_SPAN * (greatest - least));
  return { ...feature, origins: crowded ? ends : [least, greatest] };
}

export function remarkOnOrigins(features: readonly Feature[], warn: WarningHandler): void {
  const names = features.filter(({ origins }) => origins).map(({ name }) => name);
  if (names.length === 0) return;
  remark(
    warn,
    "PRECISION",
    `The values in ${showColumns(names)} lie too close together for float32, so the model measures them from an origin.`,
  );
}
