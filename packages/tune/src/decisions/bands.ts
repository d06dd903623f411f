// How far the bounds lie from a prediction, in units of the spread, for each range of predictions.
import { exp, log } from "@gbt/core";

/** A band should have this many rows outside its bounds, for its quantiles to be steady. */
const BANDS = { outside: 40, most: 10 };
/** A growing size of errors is followed in this many steps. */
const GROWTH_STEPS = 48;

export interface Band {
  readonly from: number;
  readonly lower: number;
  readonly upper: number;
}

/** A size of errors that depends on the prediction. It steps at each of `cuts`, which ascend. */
export interface Growth {
  readonly cuts: readonly number[];
  sizeAt(value: number): number;
}

export const NO_GROWTH: Growth = { cuts: [], sizeAt: () => 1 };

/** The power of the prediction, from 0 to 1, that the errors' sizes follow: ½ for counts, 1 for costs. */
export function growthOf(values: Float64Array, errors: Float64Array): Growth {
  if (!values.every((value) => value > 0)) return NO_GROWTH;
  const mean = (all: Float64Array): number => all.reduce((sum, own) => sum + own) / all.length;
  const logs = values.map(log);
  const centre = mean(logs);
  const [least, most] = [Math.min, Math.max].map((end) => logs.reduce((a, b) => end(a, b)));
  /** Under the gamma likelihood, the best power leaves the sizes unrelated to the logarithms. */
  const isSteeper = (power: number): boolean =>
    mean(
      logs.map((own, at) => (own - centre) * Math.abs(errors[at]) * exp(-power * (own - centre))),
    ) > 0;
  let power = 0;
  for (let step = 1 / 2; step > 0.01; step /= 2) if (isSteeper(power + step)) power += step;
  const width = (most - least) / GROWTH_STEPS;
  if (power === 0 || width === 0) return NO_GROWTH;
  const cuts = Array.from({ length: GROWTH_STEPS - 1 }, (_, k) => exp(least + (k + 1) * width));
  const sizeAt = (value: number): number => {
    const step = cuts.findLastIndex((cut) => cut <= value) + 1;
    return exp(power * (least + (step + 1 / 2) * width - centre));
  };
  return { cuts, sizeAt };
}

export interface Ratios {
  /** By row: the prediction, its error in units of the spread and the growth, and its weight. */
  readonly values: Float64Array;
  readonly ratios: Float64Array;
  readonly weights: Float32Array;
}

/** Each range has quantiles of its own, with half of the misses on each side. */
export function bandsOf(
  { values, ratios, weights }: Ratios,
  level: number,
  growth: Growth,
): Band[] {
  const tail = (1 - level) / 2;
  const own = rangesOf(values, level).map(({ from, members }) => {
    const sorted = members.sort((a, b) => ratios[a] - ratios[b]);
    const [lower, upper] = [tail, 1 - tail].map((chance) =>
      quantile(sorted, ratios, weights, chance),
    );
    return { from, lower: Math.min(0, lower), upper: Math.max(0, upper) };
  });
  const starts = [...new Set([...own.map(({ from }) => from), ...growth.cuts])].sort(
    (a, b) => a - b,
  );
  return starts.map((from) => {
    const { lower, upper } = own.findLast((band) => band.from <= from) ?? own[0];
    return { from, lower: lower * growth.sizeAt(from), upper: upper * growth.sizeAt(from) };
  });
}

/** About equally many of the predictions in each. Equal ones share one. */
function rangesOf(values: Float64Array, level: number): { from: number; members: number[] }[] {
  const { length } = values;
  const size = Math.max(BANDS.outside / (1 - level), length / BANDS.most);
  const each = Math.floor(length / Math.max(1, Math.floor(length / size)));
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  const bands: { from: number; members: number[] }[] = [];
  for (const [rank, at] of order.entries()) {
    const last = bands.at(-1);
    const isFull = last && last.members.length >= each && length - rank >= each / 2;
    if (!last || (isFull && values[at] > values[order[rank - 1]]))
      bands.push({ from: values[at], members: [at] });
    else last.members.push(at);
  }
  return bands;
}

/** The value that a new row falls below with this chance. Among n equal weights, the kth has k / (n + 1). */
function quantile(
  sorted: readonly number[],
  values: Float64Array,
  weights: Float32Array,
  chance: number,
): number {
  const total = sorted.reduce((sum, at) => sum + weights[at], 0);
  const mean = total / sorted.length;
  const wanted = chance * (total + mean);
  let [passed, lastPlace] = [0, 0];
  for (const [rank, at] of sorted.entries()) {
    const place = passed + (weights[at] + mean) / 2;
    if (place >= wanted) {
      const before = values[sorted[Math.max(0, rank - 1)]];
      return before + ((values[at] - before) * (wanted - lastPlace)) / (place - lastPlace);
    }
    [passed, lastPlace] = [passed + weights[at], place];
  }
  return values[sorted[sorted.length - 1]];
}
