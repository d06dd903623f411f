// Features that need no label: parts of dates, and arithmetic.
import { inputsOf } from "@gbt/dmatrix";
import { FORMULAS, finiteOrMissing } from "@gbt/model/internal";
import { type Examples, varianceExplained } from "../examples.js";
import type { Learned, OutOfFoldStep } from "../step.js";

const DATE_PARTS = ["hour", "weekday", "day", "month", "yearDay"] as const;
/** Differences are taken among so many columns of dates. */
const MOST_DATES = 6;
/** Arithmetic is tried among so many leading columns, and so many results are kept. */
const ARITHMETIC = { columns: 8, most: 16 };
/** A feature is rated by so many bins of about equal size, whose edges come from so many rows. */
const RATING = { bins: 16, sample: 512 };

/** A column's inputs, all numbers. */
function inputsIn({ data }: Examples, column: number): Float64Array {
  const inputs = inputsOf(data, [column]);
  const values = new Float64Array(data.rows);
  for (let row = 0; row < values.length; row++) values[row] = inputs(row)[column] as number;
  return values;
}

/** `inputs` has the formula's columns. */
function applyFormula(
  kind: keyof typeof FORMULAS,
  columns: readonly number[],
  inputs: readonly Float64Array[],
): Learned {
  const formula: (a: number, b: number) => number = FORMULAS[kind];
  const [first, second = first] = inputs;
  const values = new Float32Array(first.length);
  for (let row = 0; row < values.length; row++)
    values[row] = finiteOrMissing(formula(first[row], second[row]));
  return { derivation: { kind, columns }, values };
}

function varies({ values }: Learned): boolean {
  const first = values.find((value) => !Number.isNaN(value));
  return values.some((value) => value !== first && !Number.isNaN(value));
}

function pairsOf<Entry>(entries: readonly Entry[]): [Entry, Entry][] {
  return entries.flatMap((first, index) =>
    entries.slice(index + 1).map((second): [Entry, Entry] => [first, second]),
  );
}

function datesAmong({ data }: Examples, columns: readonly number[]): number[] {
  return columns.filter((column) => data.schema.features[column].notation?.kind === "date");
}

export const dateParts: OutOfFoldStep = {
  mixes: false,
  learn: (examples, columns) =>
    datesAmong(examples, columns)
      .flatMap((column) =>
        DATE_PARTS.map((kind) => applyFormula(kind, [column], [inputsIn(examples, column)])),
      )
      .filter(varies),
};

export const dateDifferences: OutOfFoldStep = {
  mixes: true,
  learn: (examples, columns) =>
    pairsOf(datesAmong(examples, columns).slice(0, MOST_DATES))
      .map(([first, second]) =>
        applyFormula(
          "difference",
          [second, first],
          [inputsIn(examples, second), inputsIn(examples, first)],
        ),
      )
      .filter(varies),
};

/** How much of the targets one feature explains alone. */
function rating(examples: Examples, values: Float32Array | Float64Array): number {
  const step = Math.max(1, Math.floor(values.length / RATING.sample));
  const sample = new Float32Array(Math.ceil(values.length / step));
  let present = 0;
  for (let row = 0; row < values.length; row += step)
    if (!Number.isNaN(values[row])) sample[present++] = values[row];
  const sorted = sample.subarray(0, present).sort();
  const edges = new Float32Array(RATING.bins).map(
    (_, bin) => sorted[Math.floor((bin * sorted.length) / RATING.bins)],
  );
  const bins = new Uint32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let bin = 0;
    for (let half = RATING.bins >> 1; half > 0; half >>= 1)
      bin += half & -+(value > edges[bin + half]);
    bins[row] = Number.isNaN(value) ? RATING.bins : bin;
  }
  return varianceExplained(examples, bins, RATING.bins + 1);
}

/** Sums, differences and ratios of the leading columns: those that explain the most beyond the better of their two. */
export const arithmetic: OutOfFoldStep = {
  mixes: true,
  learn(examples, columns) {
    const { features } = examples.data.schema;
    const leading = columns
      .filter((column) => {
        const { levels, content, origins, notation } = features[column];
        return (
          levels === undefined && !content && !origins && (notation?.kind ?? "number") === "number"
        );
      })
      .map((column) => {
        const inputs = inputsIn(examples, column);
        return { column, inputs, share: rating(examples, inputs) };
      })
      .sort((a, b) => b.share - a.share)
      .slice(0, ARITHMETIC.columns);
    return pairsOf(leading)
      .flatMap(([better, other]) =>
        (["sum", "difference", "ratio"] as const).map((kind) => {
          const [a, b] = [better, other].sort((one, two) => one.column - two.column);
          const learned = applyFormula(kind, [a.column, b.column], [a.inputs, b.inputs]);
          return { learned, gain: rating(examples, learned.values) - better.share };
        }),
      )
      .filter(({ gain }) => gain > 0)
      .sort((a, b) => b.gain - a.gain)
      .slice(0, ARITHMETIC.most)
      .map(({ learned }) => learned);
  },
};
