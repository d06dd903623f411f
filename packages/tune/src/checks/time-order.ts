// Rows that come in order of time. Neighbours in a series are alike, so folds at random would
// score filling gaps, where new rows ask for a forecast.
import { GbtError } from "@gbt/core";
import { showColumn } from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { isSparse, type MatrixData, type Quantities, quantitiesIn } from "@gbt/dmatrix/internal";
import { featureValues, type Source, unusedColumns } from "../columns.js";
import { type Finding, findingOf, wordsOf } from "./findings.js";
import { toOverrule } from "./repeats.js";

/** Fewer rows are often in order by chance. */
const LEAST_ROWS = 20;
/** This share of the steps must go one way. The rest may be late entries, or where another series starts. */
const IN_ORDER = 0.9;
/** A counter goes up by equal steps, but for the rows that were taken out. */
const EVEN = 0.5;
/** A column's first rows show whether the rest are worth reading. */
const FIRST_ROWS = 32;
/** Names of numbers that count time; and of those that may also go round, and so count it only if they never go back. */
const TIME_WORD = /^(year|yr|step|timestep|period|epoch|timestamp|ts|time|t|date|datetime)$/;
const CYCLIC_WORD = /^(quarter|month|week|day|hour|minute|season)$/;

export interface TimeOrder {
  /** By row. */
  readonly times: Float64Array;
  readonly finding: Finding;
}

interface Steps {
  readonly up: number;
  readonly down: number;
  /** The share of steps that go up by a whole number, and by the same as the one before. */
  readonly even: number;
}

/** Dates come before names of times, and those before other counters. */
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
  return { times, finding };
}

interface Candidate {
  readonly name: string;
  readonly times: Float64Array;
  readonly rank: number;
}

function featuresInOrder(data: MatrixData, used: Uint32Array): Candidate[] {
  const { features } = data.schema;
  const values = data.values as Float32Array;
  const first = used.subarray(0, FIRST_ROWS);
  return features.flatMap(({ name, levels, notation, origins }, index) => {
    if (levels !== undefined || notation?.kind === "boolean") return [];
    const isDate = notation?.kind === "date";
    if (!isDate && !mayCount(stepsOf(values.subarray(index), first, features.length), name))
      return [];
    const exact = origins && (data.digits?.get(index) as Float64Array | undefined)?.slice();
    return candidateOf(name, exact ?? featureValues(data, index), isDate, used);
  });
}

/** A series is one even if its dates are not features. An identifier that counts up need not be. */
function othersInOrder(data: MatrixData, used: Uint32Array, source?: Source): Candidate[] {
  return unusedColumns(data, source).flatMap((name) => {
    const { table, options } = source as Source;
    const read = (rows: Table): Quantities | "unclear" | undefined => {
      try {
        return quantitiesIn(rows, name, options, data.weights);
      } catch (error) {
        // What was left out need not be readable, and a few dates may not show their order.
        if (error instanceof GbtError) return "unclear";
        throw error;
      }
    };
    const isDate = ({ notation }: Quantities): boolean => notation?.kind === "date";
    const start = read(table.slice(0, Math.min(table.rows, FIRST_ROWS)));
    if (!start || !(start === "unclear" || isDate(start) || namesTime(name))) return [];
    const all = read(table);
    if (!all || all === "unclear" || !(isDate(all) || namesTime(name))) return [];
    return candidateOf(name, all.values, isDate(all), used);
  });
}

const namesTime = (name: string, pattern = TIME_WORD): boolean =>
  pattern.test(wordsOf(name).at(-1) ?? "");

function mayCount({ up, down, even }: Steps, name: string): boolean {
  return (up > 0 && down === 0 && even >= EVEN) || namesTime(name) || namesTime(name, CYCLIC_WORD);
}

function candidateOf(
  name: string,
  times: Float64Array,
  isDate: boolean,
  used: Uint32Array,
): Candidate[] {
  const { up, down, even } = stepsOf(times, used, 1);
  const present = used.filter((row) => !Number.isNaN(times[row])).length;
  if (up + down === 0 || present < IN_ORDER * used.length) return [];
  const mostly = Math.max(up, down) >= IN_ORDER * (up + down);
  const rank = [
    isDate && mostly,
    namesTime(name) ? mostly : namesTime(name, CYCLIC_WORD) && down === 0,
    down === 0 && even >= EVEN,
  ].indexOf(true);
  return rank < 0 ? [] : [{ name, times, rank }];
}

function stepsOf(values: Float32Array | Float64Array, rows: Uint32Array, stride: number): Steps {
  let [up, down, even] = [0, 0, 0];
  let [last, lastStep] = [NaN, NaN];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at] * stride];
    if (Number.isNaN(value)) continue;
    const step = value - last;
    if (step > 0) up++;
    if (step < 0) down++;
    if (step === lastStep && step > 0 && Number.isInteger(step)) even++;
    lastStep = step;
    last = value;
  }
  return { up, down, even: even / (rows.length - 2) };
}
