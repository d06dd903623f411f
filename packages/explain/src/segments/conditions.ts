// The tests of one feature that a segment is made of. Each picks out a run of the feature's bins.
import { type FeatureColumn, featureColumn, type MatrixData } from "@gbt/dmatrix";
import { commonest } from "../effects/typical-values.js";
import { valueShown, valueText } from "../format/values.js";

const MOST = { ranges: 10, categories: 60, sampled: 4096 };

export interface Condition {
  readonly feature: string;
  /** What the value is to be, in words that follow the name: "is red", "is missing", "< 3", "≥ 3 and < 7". */
  readonly test: string;
}

/** It holds for the rows whose bin is from `first` to `last`. */
export interface BinRange extends Condition {
  readonly bins: Uint8Array;
  readonly first: number;
  readonly last: number;
}

export interface BinnedFeature {
  /** By row. The last of the `count` is for missing values. */
  readonly bins: Uint8Array;
  readonly count: number;
  readonly ranges: readonly BinRange[];
}

interface Binning {
  readonly count: number;
  readonly runs: readonly (readonly [first: number, last: number, test: string])[];
  binOf(value: number): number;
}

export function binFeature(data: MatrixData, index: number): BinnedFeature {
  const column = featureColumn(data, index);
  const { feature } = column;
  const values = column.values();
  const { count, runs, binOf } =
    feature.levels === undefined ? byRange(column, values) : byCategory(column);
  const bins = new Uint8Array(data.rows);
  for (let row = 0; row < bins.length; row++)
    bins[row] = Number.isNaN(values[row]) ? count : binOf(values[row]);
  const ranges = [...runs, [count, count, "is missing"] as const].map(([first, last, test]) => ({
    feature: feature.name,
    test,
    bins,
    first,
    last,
  }));
  return { bins, count: count + 1, ranges };
}

/** The commonest have a bin each. Then come the rarer ones, and those that training never saw. */
function byCategory(column: FeatureColumn): Binning {
  const { categories } = column.feature;
  const codes = commonest(column, MOST.categories);
  const places = new Map(codes.map((code, bin) => [code, bin]));
  const [rare, unseen] = [codes.length, codes.length + 1];
  return {
    count: codes.length + 2,
    runs: [
      ...codes.map((code, bin) => [bin, bin, `is ${categories?.[code] ?? code}`] as const),
      [rare, rare, `is none of the ${codes.length} commonest`],
      [unseen, unseen, "was not seen in training"],
    ],
    binOf: (code) => places.get(code) ?? (column.isSeen(code) ? rare : unseen),
  };
}

function byRange(column: FeatureColumn, values: Float32Array): Binning {
  const { feature } = column;
  const cuts = cutsOf(column, values);
  const texts = cuts.map(({ shown }) => valueText(feature.notation, shown));
  const runs: [number, number, string][] = [];
  const unit = feature.content ? `has ${feature.content === "text" ? "length" : "items"} ` : "";
  for (let first = 0; first <= cuts.length; first++) {
    for (let last = first; last <= cuts.length; last++) {
      const bounds = [
        ...(first > 0 ? [`≥ ${texts[first - 1]}`] : []),
        ...(last < cuts.length ? [`< ${texts[last]}`] : []),
      ];
      const truth = feature.notation?.kind === "boolean" && `is ${first > 0}`;
      runs.push([
        first,
        last,
        bounds.length > 0 ? truth || unit + bounds.join(" and ") : "is not missing",
      ]);
    }
  }
  const stored = cuts.map((cut) => cut.stored);
  const binOf = (value: number): number => {
    let bin = 0;
    while (bin < stored.length && value >= stored[bin]) bin++;
    return bin;
  };
  return { count: cuts.length + 1, runs, binOf };
}

/** Near the deciles, or between all the values if they are few. Each is a number of few digits. */
function cutsOf(column: FeatureColumn, values: Float32Array): { shown: number; stored: number }[] {
  const present = values.filter(Number.isFinite);
  const length = Math.min(present.length, MOST.sampled);
  const sorted = Float32Array.from(
    { length },
    (_, i) => present[Math.floor((i * present.length) / length)],
  ).sort();
  const distinct = [...new Set(sorted)];
  const starts =
    distinct.length <= MOST.ranges
      ? distinct
      : Array.from({ length: MOST.ranges }, (_, i) => {
          const value = sorted[Math.floor((i * length) / MOST.ranges)];
          // A value that fills a tenth of the rows gets a bin to itself.
          const fills = value === sorted[Math.ceil(((i + 1) * length) / MOST.ranges) - 1];
          return fills ? [value, distinct[distinct.indexOf(value) + 1] ?? value] : [value];
        }).flat();
  const { feature } = column;
  const storedOf = (shown: number): number => Math.fround(column.scaled(shown));
  const cuts = [...new Set(starts)].slice(1).map((value) => {
    const rank = sorted.indexOf(value);
    const exact = valueShown(feature, value);
    // Rounding may move the cut past a hundredth of the rows.
    const slack = Math.floor(length / 100);
    const [above, upTo] = [Math.max(0, rank - 1 - slack), Math.min(length - 1, rank + slack)];
    const shorter =
      feature.notation?.kind === "date"
        ? [Math.round(exact)]
        : Array.from({ length: 15 }, (_, digits) => Number(exact.toPrecision(digits + 1)));
    const fits = (own: number): boolean =>
      storedOf(own) > sorted[above] && storedOf(own) <= sorted[upTo];
    const shown = (distinct.length > MOST.ranges ? shorter.find(fits) : undefined) ?? exact;
    return { shown, stored: shown === exact ? value : storedOf(shown) };
  });
  return [...new Map(cuts.map((cut) => [cut.stored, cut])).values()].sort(
    (a, b) => a.stored - b.stored,
  );
}
