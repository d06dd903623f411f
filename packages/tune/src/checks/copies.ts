// Rows that are copies of one another. Where features take few values, equal rows also arise by
// chance, and new rows will equal old ones just as often: those are not copies.

import { exp, isSparse, log, random, randomKey, showOption } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import { type Finding, findingOf } from "../findings.js";
import { usedRows } from "../rows/columns.js";
import { LARGEST_UNIT, sizesOf } from "../rows/units.js";
import type { CheckedData, Repeats } from "./check.js";
import { withContentsNumbered } from "./contents.js";
import { rowsByClass } from "./labels.js";
import { toOverrule } from "./repeats.js";
import { RowHashes } from "./row-hashes.js";

/** The repeats of a row that chance would give this many times are evidence of nothing. */
const MOST_BY_CHANCE = 2;
/** Columns depend on one another, which makes equal rows this many times likelier than their frequencies suggest. */
const DEPENDENCE = 4;
/** One row's repeats count up to this, so that no one row decides. */
const MOST_COUNTED = 8;
/** Chance must explain the repeats less often than e to the minus this. */
const SURPRISE = 9;
/** A numeric label tells rows apart if the features alone tell apart less than this share of them. */
const TOLD_APART = 0.9;
/** Frequencies are counted on this many rows, or on this share if that is more. */
const SAMPLE = { rows: 1000, share: 0.05 };
/** A validation set is compared with the data if together they have at most this many values. */
const MOST_JOINED_VALUES = 1 << 25;

interface Copies {
  /** For each copy and its original, the first row that they equal; for others −1. */
  readonly originals: Int32Array;
  /** The same for all rows with their features, whatever the label, so that none is scored against its twin's. */
  readonly keys: Int32Array;
}

export function copiedRows({
  numbered: data,
  used,
  hasClasses,
}: Pick<CheckedData, "numbered" | "used" | "hasClasses">): Repeats[] {
  const { originals, keys } = copiesIn(data, used, hasClasses) ?? {};
  if (!originals || !keys) return [];
  let count = 0;
  for (let row = 0; row < originals.length; row++)
    if (originals[row] >= 0 && originals[row] !== row) count++;
  const finding = findingOf(
    "action",
    "REPEATED_ROWS",
    `${count} of the ${used.length} rows ${count === 1 ? "repeats" : "repeat"} an earlier one, in every feature and the label. Such copies share a fold. ${toOverrule(data)}`,
  );
  return [{ keys, finding }];
}

/** Remarks on rows of a validation set that are copies of training rows. */
export function copiesInValid({ data, valid, hasClasses, ranks }: CheckedData): Finding[] {
  if (!valid || ranks || isSparse(data.values) || isSparse(valid.values)) return [];
  if (data.values.length + valid.values.length > MOST_JOINED_VALUES) return [];
  const join = (first: Float32Array, second: Float32Array): Float32Array => {
    const all = new Float32Array(first.length + second.length);
    all.set(first);
    all.set(second, first.length);
    return all;
  };
  const weightsOf = ({ weights, rows }: MatrixData): Float32Array =>
    weights ?? new Float32Array(rows).fill(1);
  const all: MatrixData = {
    schema: data.schema,
    place: data.place,
    rows: data.rows + valid.rows,
    values: join(data.values, valid.values),
    typed: new Map(
      Array.from(data.typed ?? [], ([feature, own]) => [
        feature,
        [...own, ...(valid.typed?.get(feature) ?? [])] as string[],
      ]),
    ),
    labels: join(labelsOf(data), labelsOf(valid)),
    weights: join(weightsOf(data), weightsOf(valid)),
  };
  const originals = copiesIn(
    withContentsNumbered(all),
    usedRows(all),
    hasClasses,
  )?.originals.subarray(data.rows);
  const count = originals?.filter((row) => row >= 0 && row < data.rows).length;
  if (!count) return [];
  return [
    findingOf(
      "remark",
      "REPEATED_ROWS",
      `${count} of the ${valid.rows} rows of ${showOption("valid")} ${count === 1 ? "is" : "are"} also in the training data, in every feature and the label. ` +
        "The scores are too good unless new rows repeat old ones as often.",
    ),
  ];
}

function copiesIn(data: MatrixData, used: Uint32Array, hasClasses: boolean): Copies | undefined {
  const hashes = new RowHashes(data);
  const firsts = hashes.firstEqual(used, true);
  const distinct = firstsAmong(used, firsts);
  if (distinct.length === used.length) return undefined;

  const alike = hashes.firstEqual(distinct, false);
  const sizes = sizesOf(firsts, used);
  const largest = LARGEST_UNIT * used.length;
  const byLabel = !hasClasses && firstsAmong(distinct, alike).length < TOLD_APART * distinct.length;
  // Copying is often of one class, so each is judged alone.
  const strata = hasClasses ? rowsByClass(data, used) : [used];
  const recurrence = hasClasses ? recurrenceAcross(strata, distinct, alike, sizes, largest) : 0;
  const isCopied = new Uint8Array(data.rows);
  for (const rows of strata) {
    const own = firstsAmong(rows, firsts);
    if (own.length === rows.length) continue;
    const frequencies = hashes.frequenciesIn(sampleOf(rows), byLabel);
    const chanceOf = (row: number): number => rows.length * Math.max(recurrence, frequencies(row));
    for (const row of beyondChance(own, chanceOf, sizes, largest)) isCopied[row] = 1;
  }
  if (!isCopied.includes(1)) return undefined;

  const hasCopies = new Uint8Array(data.rows);
  for (let at = 0; at < distinct.length; at++)
    hasCopies[alike[distinct[at]]] |= isCopied[distinct[at]];
  const originals = new Int32Array(data.rows).fill(-1);
  const keys = originals.slice();
  for (let at = 0; at < used.length; at++) {
    const first = firsts[used[at]];
    if (isCopied[first]) originals[used[at]] = first;
    if (hasClasses ? hasCopies[alike[first]] : isCopied[first])
      keys[used[at]] = hasClasses ? alike[first] : first;
  }
  return { originals, keys };
}

function sampleOf(rows: Uint32Array): Uint32Array {
  const length = Math.max(SAMPLE.rows, Math.ceil(SAMPLE.share * rows.length));
  if (rows.length <= length) return rows;
  const key = randomKey(0, "copies");
  // One from each stretch, so that no period in the rows can hide any.
  return new Uint32Array(length).map(
    (_, at) => rows[Math.floor(((at + random(key, at)) * rows.length) / length)],
  );
}

function firstsAmong(rows: Uint32Array, firsts: Uint32Array): Uint32Array {
  const own = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++)
    if (firsts[rows[at]] === rows[at]) own[count++] = rows[at];
  return own.subarray(0, count);
}

/** The share of pairs of rows from different classes that have the same features. No copying explains those. */
function recurrenceAcross(
  strata: readonly Uint32Array[],
  distinct: Uint32Array,
  alike: Uint32Array,
  sizes: Uint32Array,
  largest: number,
): number {
  const earlier = new Uint32Array(sizes.length);
  let equal = 0;
  for (let at = 0; at < distinct.length; at++) {
    const row = distinct[at];
    if (sizes[row] > largest) continue;
    equal += earlier[alike[row]] * sizes[row];
    earlier[alike[row]] += sizes[row];
  }
  let [rows, pairs] = [0, 0];
  for (const { length } of strata) {
    pairs += rows * length;
    rows += length;
  }
  return equal / (pairs || 1);
}

/** Those of some different rows that repeat, if together they do so more than their chances explain. */
function beyondChance(
  rows: Uint32Array,
  chanceOf: (row: number) => number,
  sizes: Uint32Array,
  largest: number,
): number[] {
  const repeated: number[] = [];
  let seen = 0;
  for (let at = 0; at < rows.length; at++) {
    const size = sizes[rows[at]];
    if (size === 1 || size > largest || chanceOf(rows[at]) >= MOST_BY_CHANCE) continue;
    repeated.push(rows[at]);
    seen += Math.min(size - 1, MOST_COUNTED);
  }
  const sample = sampleOf(rows);
  let expected = 0;
  for (let at = 0; seen > 0 && at < sample.length; at++) {
    const chance = chanceOf(sample[at]);
    if (chance < MOST_BY_CHANCE)
      expected += (repeatsOfSeen(DEPENDENCE * chance) * rows.length) / sample.length;
  }
  // Chernoff's bound on a Poisson count.
  return seen > expected && seen * log(seen / expected) - seen + expected > SURPRISE
    ? repeated
    : [];
}

/** How far a Poisson count with this mean exceeds 1, on average, where it is not 0. */
function repeatsOfSeen(mean: number): number {
  return mean < 0.01 ? mean / 2 : mean / (1 - exp(-mean)) - 1;
}
