// Finds the sets of rows, each described by one or two conditions, where a value stands out from the rest.
import { log } from "@gbt/core";
import { pauseAfter } from "@gbt/core/internal";
import type { MatrixData } from "@gbt/dmatrix";
import { type BinnedFeature, type BinRange, binFeature, type Condition } from "./conditions.js";

/** A segment has at least so many rows, or groups, and this share of all. */
const LEAST = { rows: 10, share: 0.01 };
/** With more than this share of the rows, it is the rest that stands out. */
const MOST_SHARE = 0.75;
/** Over all that are tried, the chance that one passes by luck alone is to be under this. */
const FALSE_ALARMS = 0.05;
/** So many features' best conditions are tried with a second. */
const REFINED = 6;
/** A second condition must raise the assured excess by this factor. */
const WORTH_A_CONDITION = 1.1;
/** A segment is passed over if those before it hold this share of its rows. */
const MOST_OVERLAP = 0.5;
/** Checking a candidate takes a pass over the rows. */
const MOST_CHECKED = 200;

export interface SegmentOptions {
  /** Whether to seek values above those of the other rows, or below. Default "high". */
  readonly direction?: "high" | "low";
  /** Default 5. */
  readonly most?: number;
  /** The features to try, by index. Each costs a byte a row and a few passes. Default: all. */
  readonly features?: readonly number[];
}

export interface Segment {
  /** All of them hold. */
  readonly conditions: readonly Condition[];
  /** The same in words: "colour is red, and size ≥ 3". */
  readonly description: string;
  /** Its rows, in ascending order, and their share of the weight. */
  readonly rows: Uint32Array;
  readonly share: number;
  /** The value's weighted mean over its rows, and over all others. */
  readonly mean: number;
  readonly elsewhere: number;
  /** The standard error of their difference. */
  readonly error: number;
}

/** Over some rows: their number, and the sums of w, w², w × v and w × v², for weights w and values v. */
const [COUNT, WEIGHT, WEIGHT2, SUM, SQUARES, SUMS] = [0, 1, 2, 3, 4, 5];

/** How far a part's mean is above that of the rest, and the standard error of that. */
interface Excess {
  readonly size: number;
  readonly error: number;
}

interface Candidate extends Excess {
  readonly ranges: readonly BinRange[];
}

/**
 * Only those that chance does not explain, and first the one that surely stands out most: by the lower
 * bound of its difference from the rest. `values` has one for each row; a row is left out if that is not
 * finite, or its weight is zero. Rows of one of the data's `groups` are not taken to be independent.
 */
export async function findSegments(
  data: MatrixData,
  values: ArrayLike<number>,
  {
    direction = "high",
    most = 5,
    features = [...data.schema.features.keys()],
  }: SegmentOptions = {},
): Promise<Segment[]> {
  const search = new SegmentSearch(data, values, direction === "high" ? 1 : -1);
  const columns: BinnedFeature[] = [];
  for (const feature of features) {
    columns.push(binFeature(data, feature));
    await pauseAfter(data.rows);
  }
  const tried = (1 + REFINED) * columns.reduce((sum, { ranges }) => sum + ranges.length, 1);
  // The normal tail beyond z is under ½ exp(−z² / 2).
  const needed = Math.sqrt(2 * log(tried / (2 * FALSE_ALARMS)));
  const assured = ({ size, error }: Excess): number => size - needed * error;

  const singles = columns.map((column) => clearest(search.candidates(column, search.rows)));
  const candidates = singles.flat();
  const parents = singles.flatMap((own) => own.slice(0, 1));
  for (const parent of parents.sort(byClarity).slice(0, REFINED)) {
    const rows = search.rowsIn(parent.ranges);
    for (const column of columns.filter(({ bins }) => bins !== parent.ranges[0].bins)) {
      for (const own of clearest(search.candidates(column, rows)))
        candidates.push({ ...own, ranges: [...parent.ranges, ...own.ranges] });
      await pauseAfter(rows.length);
    }
  }

  const merit = (own: Candidate): number =>
    assured(own) / (own.ranges.length > 1 ? WORTH_A_CONDITION : 1);
  const taken = new Uint8Array(data.rows);
  const segments: Segment[] = [];
  const passed = candidates.filter((own) => assured(own) > 0).sort((a, b) => merit(b) - merit(a));
  for (const { ranges } of passed.slice(0, MOST_CHECKED)) {
    if (segments.length >= most) break;
    const rows = search.rowsIn(ranges);
    await pauseAfter(data.rows);
    const fresh = rows.filter((row) => !taken[row]);
    // It must stand out by its own rows, and not by those that it shares with an earlier one.
    if (fresh.length < (1 - MOST_OVERLAP) * rows.length) continue;
    if (!(assured(search.excessAmong(fresh, taken)) > 0)) continue;
    const measured = search.measured(rows);
    if (!(Math.abs(measured.mean - measured.elsewhere) >= needed * measured.error)) continue;
    for (const row of rows) taken[row] = 1;
    const conditions = ranges.map(({ feature, test }) => ({ feature, test }));
    const description = conditions.map(({ feature, test }) => `${feature} ${test}`).join(", and ");
    segments.push({ conditions, description, rows, ...measured });
  }
  return segments;
}

function byClarity(a: Excess, b: Excess): number {
  return b.size / b.error - a.size / a.error;
}

/** Of one feature's candidates, those whose ends best part high values from the rest. No two share a bin. */
function clearest(all: readonly Candidate[]): Candidate[] {
  const kept: Candidate[] = [];
  for (const own of all.filter(({ size }) => size > 0).sort(byClarity)) {
    const [{ first, last }] = own.ranges;
    if (kept.every(({ ranges: [other] }) => other.last < first || other.first > last))
      kept.push(own);
  }
  return kept;
}

class SegmentSearch {
  /** Those that count. */
  readonly rows: Uint32Array;
  readonly #data: MatrixData;
  readonly #given: ArrayLike<number>;
  /** Less their mean, and turned so that higher is what is sought. */
  readonly #values: Float64Array;
  readonly #total: Float64Array;
  readonly #least: number;

  constructor(data: MatrixData, values: ArrayLike<number>, sign: number) {
    this.#data = data;
    this.#given = values;
    this.rows = Uint32Array.from({ length: data.rows }, (_, row) => row).filter(
      (row) => Number.isFinite(values[row]) && data.weights?.[row] !== 0,
    );
    const centre = this.rows.reduce((sum, row) => sum + values[row], 0) / this.rows.length;
    this.#values = Float64Array.from(values, (value) => sign * (value - centre));
    this.#total = this.#sums(this.rows);
    this.#least = Math.max(LEAST.rows, LEAST.share * this.rows.length);
  }

  rowsIn(ranges: readonly BinRange[]): Uint32Array {
    return ranges.reduce(
      (rows, { bins, first, last }) =>
        rows.filter((row) => bins[row] >= first && bins[row] <= last),
      this.rows,
    );
  }

  /** Those of the column's conditions that pick out enough of these rows, and not all. */
  candidates({ bins, count, ranges }: BinnedFeature, rows: Uint32Array): Candidate[] {
    const histogram = this.#sums(rows, bins, count);
    return ranges.flatMap((range) => {
      const sums = new Float64Array(SUMS);
      for (let at = range.first * SUMS; at < (range.last + 1) * SUMS; at++)
        sums[at % SUMS] += histogram[at];
      const fits = sums[COUNT] >= this.#least && sums[COUNT] <= MOST_SHARE * this.rows.length;
      if (!fits || sums[COUNT] === rows.length) return [];
      return [{ ranges: [range], ...excessOf(sums, this.#total) }];
    });
  }

  /** Against the other rows that are not `taken`. */
  excessAmong(rows: Uint32Array, taken: Uint8Array): Excess {
    return excessOf(this.#sums(rows), this.#sums(this.rows.filter((row) => !taken[row])));
  }

  /** The error is the sandwich estimate, with each group as one observation. */
  measured(rows: Uint32Array): Pick<Segment, "share" | "mean" | "elsewhere" | "error"> {
    const { weights, groups } = this.#data;
    const side = new Uint8Array(this.#data.rows);
    for (const row of rows) side[row] = 1;
    const [totals, means] = [new Float64Array(2), new Float64Array(2)];
    for (const row of this.rows) {
      totals[side[row]] += weights?.[row] ?? 1;
      means[side[row]] += (weights?.[row] ?? 1) * this.#given[row];
    }
    for (const own of [0, 1]) means[own] /= totals[own];
    const pulls = new Float64Array(
      groups ? groups.reduce((a, b) => Math.max(a, b)) + 1 : side.length,
    );
    for (const row of this.rows)
      pulls[groups?.[row] ?? row] +=
        ((side[row] ? 1 : -1) * (weights?.[row] ?? 1) * (this.#given[row] - means[side[row]])) /
        totals[side[row]];
    const groupsOn = (own: number): number =>
      new Set(this.rows.filter((row) => side[row] === own).map((row) => groups?.[row] ?? row)).size;
    const isMeasurable = !groups || Math.min(groupsOn(0), groupsOn(1)) >= LEAST.rows;
    return {
      share: totals[1] / (totals[0] + totals[1]),
      mean: means[1],
      elsewhere: means[0],
      error: isMeasurable ? Math.sqrt(pulls.reduce((sum, pull) => sum + pull * pull, 0)) : Infinity,
    };
  }

  /** `SUMS` numbers for each bin. */
  #sums(rows: Uint32Array, bins?: Uint8Array, count = 1): Float64Array {
    const { weights } = this.#data;
    const values = this.#values;
    const sums = new Float64Array(count * SUMS);
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const at = bins ? bins[row] * SUMS : 0;
      const weight = weights ? weights[row] : 1;
      sums[at + COUNT]++;
      sums[at + WEIGHT] += weight;
      sums[at + WEIGHT2] += weight * weight;
      sums[at + SUM] += weight * values[row];
      sums[at + SQUARES] += weight * values[row] * values[row];
    }
    return sums;
  }
}

/**
 * A part against the rest, as in Welch's test. Losses are skewed: a part's own variance keeps one
 * outlier from passing, and that of all rows keeps a few equal values from doing so.
 */
function excessOf(part: Float64Array, total: Float64Array): Excess {
  const rest = total.map((sum, at) => sum - part[at]);
  const meanOf = (sums: Float64Array): number => sums[SUM] / sums[WEIGHT];
  const varianceOf = (sums: Float64Array): number =>
    sums[SQUARES] / sums[WEIGHT] - meanOf(sums) * meanOf(sums);
  const noiseOf = (sums: Float64Array): number =>
    (Math.max(varianceOf(sums), varianceOf(total)) * sums[WEIGHT2]) / (sums[WEIGHT] * sums[WEIGHT]);
  return { size: meanOf(part) - meanOf(rest), error: Math.sqrt(noiseOf(part) + noiseOf(rest)) };
}
