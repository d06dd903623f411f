// Ways in which one column can give the label away. Each test gives up as soon as the rows speak against it.
import { log } from "@gbt/core";
import { featureColumn, type MatrixData } from "@gbt/dmatrix";
import { firstAbove } from "@gbt/dmatrix/internal";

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
/** The share of its cells that a column must have to predict, and to spell. */
const PRESENT = { predicts: 0.5, spells: 0.95 };
/** Chance must explain the agreement less often than e to the minus this, in any of the columns. */
const SURPRISE = 14;
/** Numbers with more different values than this are judged by their order alone. */
const MOST_NUMBERS = 64;
/** Up to this many classes are each tried against the rest. */
const MOST_CLASSES = 12;
/** A column is a code for the label only if its values have this many rows each, on average. */
const ROWS_PER_CODE = 5;
/** The order of a number is tried on this many rows first. */
const FIRST_ROWS = 48;
/** For each pair of rows that it orders, so many may be tied or empty. */
const MOST_UNCLEAR = 3;
/** A rescaled copy of a number has at least this share of its different values, after rounding. */
const KEPT_APART = 0.5;
/** Of two series that both only rise, one is a copy of the other if its squared correlation is above this. */
const STRAIGHT = 0.999_999;

type Column = (at: number) => number;

interface Agreement {
  readonly verdict: Verdict;
  /** Minus the logarithm of its chance, were the column unrelated to the label. */
  readonly evidence: number;
}

export function verdictOn(data: MatrixData, feature: number, sample: Sample): Verdict | undefined {
  const { features } = data.schema;
  const { rows, counts, hasClasses } = sample;
  const cells = featureColumn(data, feature);
  const column: Column = (at) => cells.at(rows[at]);
  const isNumber = features[feature].levels === undefined;
  const marked =
    counts.size === 2 || (hasClasses && counts.size <= MOST_CLASSES) ? [...counts.keys()] : [];
  const found = [
    byValue(column, sample, isNumber),
    ...marked.map((label) => byMark(column, sample, label)),
    isNumber && mayBeInOrder(column, sample) ? byOrder(column, sample) : undefined,
  ].filter((own) => own && own.evidence > SURPRISE + log(features.length));
  return found.find((own) => own?.verdict === "spells")?.verdict ?? found[0]?.verdict;
}

function surpriseAt({ labels, counts }: Sample, at: number): number {
  return log(labels.length / (counts.get(labels[at]) as number));
}

function isNear(errors: number, { labels, counts }: Sample): boolean {
  return errors <= SLIPS * (labels.length - Math.max(...counts.values()));
}

/** Rows with the same value have the same label. Empty cells may say nothing, or be a value too. */
function byValue(column: Column, sample: Sample, isNumber: boolean): Agreement | undefined {
  const { labels, counts, hasClasses } = sample;
  const labelOf = new Map<number, number>();
  let [errors, evidence, empty, emptyErrors] = [0, 0, 0, 0];
  for (let at = 0; at < labels.length; at++) {
    const value = column(at);
    const known = labelOf.get(value);
    if (Number.isNaN(value)) empty++;
    if (known === undefined) labelOf.set(value, labels[at]);
    else if (known === labels[at]) evidence += Number.isNaN(value) ? 0 : surpriseAt(sample, at);
    else if (Number.isNaN(value)) emptyErrors++;
    else errors++;
    if (errors > EARLY_SLIPS + SLIPS * at || emptyErrors > EARLY_SLIPS + at / 4) return undefined;
    if (isNumber && labelOf.size > MOST_NUMBERS) return undefined;
  }
  const present = emptyErrors > 0 ? 1 - empty / labels.length : 1;
  const told = new Set(
    [...labelOf].flatMap(([value, label]) => (Number.isNaN(value) ? [] : label)),
  );
  if (
    labelOf.size > labels.length / 2 ||
    present < PRESENT.predicts ||
    told.size < 2 ||
    !isNear(errors, sample)
  )
    return undefined;
  // A number that is finer than the label may be the measurement that the label was drawn from.
  const finer = isNumber && labelOf.size - +(emptyErrors > 0) > counts.size;
  // Values of few rows each, or many numbers in no order, only tell individuals apart.
  const isCode =
    labelOf.size * ROWS_PER_CODE <= labels.length &&
    !(isNumber && !hasClasses && labelOf.size > MOST_CLASSES);
  const spells = errors === 0 && present >= PRESENT.spells && !finer && isCode;
  return { verdict: spells ? "spells" : "predicts", evidence };
}

/** The rows of one label have one value, such as nothing or zero, and no others have it. */
function byMark(column: Column, { labels, counts }: Sample, label: number): Agreement | undefined {
  const mark = column(labels.indexOf(label));
  const own = counts.get(label) as number;
  const others = labels.length - own;
  let errors = 0;
  for (let at = 0; at < labels.length; at++) {
    if (Object.is(column(at), mark) !== (labels[at] === label)) errors++;
    if (errors > EARLY_SLIPS + SLIPS * at) return undefined;
  }
  if (errors > SLIPS * Math.min(own, others)) return undefined;
  return {
    verdict: errors === 0 && counts.size === 2 ? "spells" : "predicts",
    evidence: own * log(labels.length / own) + others * log(labels.length / others),
  };
}

/** From neighbours in the sample. Several classes have no order of their own to go by. */
function mayBeInOrder(column: Column, sample: Sample): boolean {
  const { labels, counts, hasClasses } = sample;
  const unordered = hasClasses && counts.size > 2;
  const first = Math.min(labels.length, FIRST_ROWS);
  let up = 0;
  let down = 0;
  let unclear = 0;
  for (let at = 1; at < (unordered ? first : labels.length); at++) {
    if (labels[at] === labels[at - 1]) continue;
    const slope = (column(at) - column(at - 1)) * (labels[at] - labels[at - 1]);
    if (slope > 0) up++;
    else if (slope < 0) down++;
    else unclear++;
    if (unclear > FIRST_ROWS / 2 + MOST_UNCLEAR * (up + down)) return false;
    if (!unordered && Math.min(up, down) > EARLY_SLIPS + SLIPS * (up + down)) return false;
  }
  return !unordered || ordered(column, sample, first).errors <= EARLY_SLIPS;
}

interface Ordered {
  /** The rows that have a value, in its order, and how many would have to go for their labels never to fall. */
  readonly order: readonly number[];
  readonly errors: number;
}

/** Of the sample's first rows. Classes are ranked by their median value. */
function ordered(column: Column, { labels, hasClasses }: Sample, count: number): Ordered {
  const values = labels.subarray(0, count).map((_, at) => column(at));
  const order = [...values.keys()]
    .filter((at) => !Number.isNaN(values[at]))
    .sort((a, b) => values[a] - values[b]);
  const ranks = hasClasses ? classRanks(order, labels) : undefined;
  const keyOf = (at: number): number => ranks?.get(labels[at]) ?? labels[at];
  // Within a tie, two classes are an error, but numbers were only rounded.
  const longest = (sign: number): number => {
    const tied = hasClasses ? -sign : sign;
    const keys = order
      .toSorted((a, b) => values[a] - values[b] || tied * (keyOf(a) - keyOf(b)))
      .map((at) => sign * keyOf(at));
    return longestRise(keys);
  };
  return { order, errors: order.length - Math.max(longest(1), hasClasses ? 0 : longest(-1)) };
}

/** By class, the middle one of its rows' places in the order. */
function classRanks(order: readonly number[], labels: Float64Array): Map<number, number> {
  const places = new Map<number, number[]>();
  for (const [place, at] of order.entries()) {
    if (!places.has(labels[at])) places.set(labels[at], []);
    places.get(labels[at])?.push(place);
  }
  return new Map(Array.from(places, ([label, own]) => [label, own[own.length >> 1]]));
}

/** The length of the longest subsequence that never falls. */
function longestRise(keys: readonly number[]): number {
  const ends: number[] = [];
  for (const key of keys) ends[firstAbove(ends, 0, ends.length, key)] = key;
  return ends.length;
}

/** The label rises or falls with the number. */
function byOrder(column: Column, sample: Sample): Agreement | undefined {
  const { labels, counts, hasClasses } = sample;
  const { order, errors } = ordered(column, sample, labels.length);
  const present = order.length / labels.length;
  if (present < PRESENT.predicts || !isNear(errors, sample)) return undefined;
  const [values, own] = [
    Float64Array.from(order, column),
    Float64Array.from(order, (at) => labels[at]),
  ];
  const [distinct, labelled] = [values, own].map((all) => new Set(all).size);
  // A coarser number leaves the label open.
  const leastKept = hasClasses ? 0 : counts.size <= MOST_NUMBERS ? 1 : KEPT_APART;
  if (labelled < 2 || distinct < leastKept * labelled) return undefined;
  const asFine = !hasClasses && labelled > 2 && labelled >= KEPT_APART * distinct;
  const isCopy = asFine && (!isSeries(labels) || squaredCorrelation(values, own) > STRAIGHT);
  return {
    verdict: isCopy && errors === 0 && present >= PRESENT.spells ? "spells" : "predicts",
    evidence: order.reduce((sum, at) => sum + surpriseAt(sample, at), 0),
  };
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
