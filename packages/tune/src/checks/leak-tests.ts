// Ways in which one column can give the label away. Each test gives up as soon as the rows speak against it.
import { log } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix/internal";
import { valueAt } from "../columns.js";

/** A column "spells" the label if it is the same fact in other words. */
export type Verdict = "spells" | "predicts";

export interface Sample {
  readonly rows: readonly number[];
  /** Of those rows, and how many have each. */
  readonly labels: Float64Array;
  readonly counts: ReadonlyMap<number, number>;
  readonly hasClasses: boolean;
}

/** A column still predicts if it errs on this share of the rows that the commonest label would get wrong. */
const SLIPS = 0.05;
/** A test gives up at this many errors, beyond that share of the rows so far. */
const EARLY_SLIPS = 4;
/** Chance must explain the agreement less often than e to the minus this, in any of the columns. */
const SURPRISE = 14;
/** Numbers with more different values than this are judged by their order alone. */
const MOST_NUMBERS = 64;
/** A rescaled copy of a number has at least this share of its different values, after rounding. */
const KEPT_APART = 0.5;
/** Of two series that both only rise, one is a copy of the other if its squared correlation is above this. */
const STRAIGHT = 0.999_999;

type Column = (at: number) => number;

export function verdictOn(data: MatrixData, feature: number, sample: Sample): Verdict | undefined {
  const { features } = data.schema;
  const column: Column = (at) => valueAt(data, sample.rows[at], feature);
  const isNumber = features[feature].levels === undefined;
  const found = [
    byValue(column, sample, isNumber),
    ...(sample.counts.size === 2 ? [byMark(column, sample, 0), byMark(column, sample, 1)] : []),
    isNumber ? byOrder(column, sample) : undefined,
  ].filter((own) => own && own.evidence > SURPRISE + log(features.length));
  return found.find((own) => own?.verdict === "spells")?.verdict ?? found[0]?.verdict;
}

interface Agreement {
  readonly verdict: Verdict;
  /** Minus the logarithm of its chance, were the column unrelated to the label. */
  readonly evidence: number;
}

function surpriseAt({ labels, counts }: Sample, at: number): number {
  return log(labels.length / (counts.get(labels[at]) as number));
}

function information(sample: Sample): number {
  return sample.rows.reduce((sum, _, at) => sum + surpriseAt(sample, at), 0);
}

function isNear(errors: number, { labels, counts }: Sample): boolean {
  return errors <= SLIPS * (labels.length - Math.max(...counts.values()));
}

/** Rows with the same value have the same label. */
function byValue(column: Column, sample: Sample, isNumber: boolean): Agreement | undefined {
  const { labels, counts } = sample;
  const labelOf = new Map<number, number>();
  let [errors, evidence] = [0, 0];
  for (let at = 0; at < labels.length; at++) {
    const value = column(at);
    const known = labelOf.get(value);
    if (known === undefined) labelOf.set(value, labels[at]);
    else if (known === labels[at]) evidence += surpriseAt(sample, at);
    else errors++;
    if (errors > EARLY_SLIPS + SLIPS * at || (isNumber && labelOf.size > MOST_NUMBERS))
      return undefined;
  }
  if (labelOf.size > labels.length / 2 || !isNear(errors, sample)) return undefined;
  // A number that is finer than the label may be the measurement that the label was drawn from.
  const spells = errors === 0 && !(isNumber && labelOf.size > counts.size);
  return { verdict: spells ? "spells" : "predicts", evidence };
}

/** The rows of one of two labels have one value, such as nothing or zero, and no others have it. */
function byMark(column: Column, sample: Sample, which: number): Agreement | undefined {
  const { labels, counts } = sample;
  const label = [...counts.keys()][which];
  const mark = column(labels.indexOf(label));
  let errors = 0;
  for (let at = 0; at < labels.length; at++) {
    if (Object.is(column(at), mark) !== (labels[at] === label)) errors++;
    if (errors > EARLY_SLIPS + SLIPS * at) return undefined;
  }
  if (!isNear(errors, sample)) return undefined;
  return { verdict: errors === 0 ? "spells" : "predicts", evidence: information(sample) };
}

/** The label rises or falls with the number, without exception. */
function byOrder(column: Column, sample: Sample): Agreement | undefined {
  const { labels, counts, hasClasses } = sample;
  let sign = 0;
  for (let at = 1; at < labels.length; at++) {
    const own = Math.sign((column(at) - column(at - 1)) * (labels[at] - labels[at - 1]));
    if (Number.isNaN(own) || own * sign < 0) return undefined;
    sign ||= own;
  }
  if (sign === 0) return undefined;
  const values = labels.map((_, at) => sign * column(at));
  const order = [...labels.keys()].sort((a, b) => values[a] - values[b] || labels[a] - labels[b]);
  if (order.some((at, rank) => labels[at] < labels[order[rank - 1]])) return undefined;

  const distinct = new Set(values).size;
  const merges = order.some(
    (at, rank) => values[at] === values[order[rank - 1]] && labels[at] !== labels[order[rank - 1]],
  );
  if (merges && (hasClasses || counts.size <= MOST_NUMBERS || distinct < KEPT_APART * counts.size))
    return undefined;
  const asFine = !hasClasses && counts.size > 2 && counts.size >= KEPT_APART * distinct;
  const spells = asFine && (!isSeries(labels) || squaredCorrelation(values, labels) > STRAIGHT);
  return { verdict: spells ? "spells" : "predicts", evidence: information(sample) };
}

function isSeries(labels: Float64Array): boolean {
  return [1, -1].some((sign) =>
    labels.every((label, at) => !(sign * (label - labels[at - 1]) < 0)),
  );
}

function squaredCorrelation(first: Float64Array, second: Float64Array): number {
  const [a, b] = [first, second].map((values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  });
  const dot = (x: Float64Array, y: Float64Array): number =>
    x.reduce((sum, value, at) => sum + value * y[at], 0);
  return (dot(a, b) * dot(a, b)) / (dot(a, a) * dot(b, b));
}
