// Rows that come in order of time. Neighbours in a series are alike, so folds at random would
// score filling gaps, where new rows ask for a forecast.
import { GbtError, isSparse, showColumn, showOption } from "@gbt/core";
import { featureColumn, type MatrixData } from "@gbt/dmatrix";
import { type Quantities, quantitiesIn } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import { type Finding, findingOf, wordsOf } from "../findings.js";
import { readableTimes, type Source, unusedColumns } from "../rows/columns.js";
import { toOverrule } from "./repeats.js";

/** Fewer rows are often in order by chance. */
const LEAST_ROWS = 20;
/**
 * This share of the steps must go one way. The rest may be late entries, or where another series
 * starts. The lower share will do if it lies so many standard deviations from a shuffle's half.
 */
const IN_ORDER = { share: 0.9, lower: 0.7, deviations: 6 };
/** A counter goes by equal steps, but for the rows that were taken out. */
const EVEN = 0.5;
/** A column's first rows show whether the rest are worth reading. */
const FIRST_ROWS = 32;
/** Names of numbers that count time; and of those that may also go round, and so count it only if they never go back. */
const TIME_NAME = /\b(year|yr|step|timestep|period|epoch|timestamp|date|datetime)\b|^(time|ts|t)$/;
const CYCLIC_NAME =
  /\btime\b|\b(quarter|month|week|day|hour|minute|second|seconds|season|frame|tick|at)$/;
/** Evenly spaced values under such a name are the points of a curve. */
const VARIABLE_NAME = /^[abcxyz] ?\d*$/;
/** Dates of 1980 to 2100 that are written as numbers: Unix seconds, milliseconds, and yyyymmdd. */
const DATE_RANGES = [
  [3.15e8, 4.1e9],
  [3.15e11, 4.1e12],
  [19_800_101, 21_001_231],
];

export interface TimeOrder {
  readonly name: string;
  /** By row. */
  readonly times: Float64Array;
  readonly finding: Finding;
}

interface Steps {
  readonly up: number;
  readonly down: number;
  /** The share of steps that are a whole number other than 0, and the same as the one before. */
  readonly even: number;
  readonly least: number;
  readonly most: number;
  readonly present: number;
}

interface Candidate extends Omit<TimeOrder, "finding"> {
  readonly rank: number;
}

/** Dates come before names of times, first those that never go back, and those before other counters. */
export function timeOrderOf(
  data: MatrixData,
  used: Uint32Array,
  source?: Source,
): TimeOrder | undefined {
  if (used.length < LEAST_ROWS || isSparse(data.values)) return undefined;
  const candidates = [...featuresInOrder(data, used), ...othersInOrder(data, used, source)];
  const [best] = candidates.sort((a, b) => a.rank - b.rank);
  if (!best) return undefined;
  const { name, times } = best;
  // A row without a time stands where it does among the others.
  let last = times[used.find((row) => !Number.isNaN(times[row])) as number];
  for (const row of used) {
    if (Number.isNaN(times[row])) times[row] = last;
    last = times[row];
  }
  const finding = findingOf(
    "action",
    "TIME_ORDER",
    `The rows come in the order of ${showColumn(name)}, so each fold is scored on later rows than it trains on. ${toOverrule(data)}`,
  );
  return { name, times, finding };
}

/** Rows in any order are still a series, if those of the starting model were. */
export function inheritedOrder(
  initModel: Model | undefined,
  data: MatrixData,
  used: Uint32Array,
  source?: Source,
): TimeOrder | undefined {
  const name = initModel?.trainedOn?.at(-1)?.time;
  if (name === undefined) return undefined;
  const times = readableTimes(data, name, source)?.values;
  if (!times || used.some((row) => Number.isNaN(times[row]))) return undefined;
  const finding = findingOf(
    "action",
    "TIME_ORDER",
    `The folds of ${showOption("initModel")} went by ${showColumn(name)}, so each fold is scored on later rows than it trains on. ${toOverrule(data)}`,
  );
  return { name, times, finding };
}

function featuresInOrder(data: MatrixData, used: Uint32Array): Candidate[] {
  const { features } = data.schema;
  const values = data.values as Float32Array;
  const first = used.subarray(0, FIRST_ROWS);
  return features.flatMap(({ name, levels, notation, origins }, index) => {
    if (levels !== undefined || notation?.kind === "boolean") return [];
    const column = {
      words: wordsOf(name).join(" "),
      isDate: notation?.kind === "date",
      isClock: notation?.kind === "time",
      mayCount: features.length > 1,
    };
    const cells = featureColumn(data, index);
    const exact = origins && cells.exact();
    const start = exact
      ? stepsOf(exact, first, 1)
      : stepsOf(values.subarray(index), first, features.length);
    if (!(isTimeLike(column, start) || counts(column, start))) return [];
    return candidateOf(name, column, new Float64Array(exact ?? cells.values()), used);
  });
}

/** A series is one even if its times are not features. An identifier that counts up need not be. */
function othersInOrder(data: MatrixData, used: Uint32Array, source?: Source): Candidate[] {
  if (!source) return [];
  const { table, options } = source;
  const first = Uint32Array.from(Array(Math.min(table.rows, FIRST_ROWS)).keys());
  return unusedColumns(data, source).flatMap((name) => {
    const read = (rows: number): Quantities | "unclear" | undefined => {
      try {
        return quantitiesIn(table, name, options, { rows, weights: data.weights });
      } catch (error) {
        // What was left out need not be readable, and a few dates may not show their order.
        if (error instanceof GbtError) return "unclear";
        throw error;
      }
    };
    const columnOf = ({ notation }: Quantities): Column => ({
      words: wordsOf(name).join(" "),
      isDate: notation?.kind === "date",
      isClock: notation?.kind === "time",
      mayCount: false,
    });
    const start = read(first.length);
    if (
      !start ||
      !(start === "unclear" || isTimeLike(columnOf(start), stepsOf(start.values, first, 1)))
    )
      return [];
    const all = read(table.rows);
    return all && all !== "unclear" ? candidateOf(name, columnOf(all), all.values, used) : [];
  });
}

interface Column {
  /** Of its name. */
  readonly words: string;
  readonly isDate: boolean;
  /** Whether it holds times of day, which go round. */
  readonly isClock: boolean;
  /** Whether equal steps alone can show it to be a counter. */
  readonly mayCount: boolean;
}

const holdsDates = ({ isDate }: Column, { least, most }: Steps): boolean =>
  isDate || DATE_RANGES.some(([from, to]) => least >= from && most <= to);

const isTimeLike = (column: Column, steps: Steps): boolean =>
  holdsDates(column, steps) || TIME_NAME.test(column.words) || CYCLIC_NAME.test(column.words);

const counts = ({ words, mayCount }: Column, { up, down, even }: Steps): boolean =>
  mayCount && Math.min(up, down) === 0 && even >= EVEN && !VARIABLE_NAME.test(words);

function candidateOf(
  name: string,
  column: Column,
  times: Float64Array,
  used: Uint32Array,
): Candidate[] {
  const steps = stepsOf(times, used, 1);
  const { up, down, present } = steps;
  const [oneWay, all] = [Math.max(up, down), up + down];
  if (all === 0 || present < IN_ORDER.share * used.length) return [];
  const mostly =
    oneWay >= IN_ORDER.share * all ||
    (oneWay >= IN_ORDER.lower * all &&
      oneWay - all / 2 > IN_ORDER.deviations * Math.sqrt(all / 12));
  const rank = [
    holdsDates(column, steps) && mostly,
    isTimeLike(column, steps) && down === 0,
    TIME_NAME.test(column.words) && !column.isClock && mostly,
    counts(column, steps),
  ].indexOf(true);
  return rank < 0 ? [] : [{ name, times, rank }];
}

function stepsOf(values: Float32Array | Float64Array, rows: Uint32Array, stride: number): Steps {
  const steps = { up: 0, down: 0, even: 0, least: Infinity, most: -Infinity, present: 0 };
  let last = NaN;
  let lastStep = NaN;
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at] * stride];
    if (Number.isNaN(value)) continue;
    const step = value - last;
    if (step > 0) steps.up++;
    if (step < 0) steps.down++;
    if (step === lastStep && step !== 0 && Number.isInteger(step)) steps.even++;
    if (value < steps.least) steps.least = value;
    if (value > steps.most) steps.most = value;
    steps.present++;
    lastStep = step;
    last = value;
  }
  return { ...steps, even: steps.even / (rows.length - 2) };
}
