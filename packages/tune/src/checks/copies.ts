// Rows that are copies of one another. Where features take few values, equal rows also arise by
// chance, and new rows will equal old ones just as often: those are not copies.
import { log } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix/internal";
import { LARGEST_UNIT } from "../folds/divide.js";
import { sizesOf } from "../folds/units.js";
import { findingOf } from "./findings.js";
import { type Repeats, toOverrule } from "./repeats.js";
import { RowHashes } from "./row-hashes.js";

/** How many other rows would equal one by chance, at most, for its repeats to be evidence of copying; and to be taken for copies. */
const CHANCE = { evidence: 0.1, copy: 1 };
/** Columns depend on one another, which makes equal rows this many times likelier than their frequencies suggest. */
const DEPENDENCE = 4;
/** Chance must explain the repeats less often than e to the minus this. */
const SURPRISE = 9;
/** The label tells rows apart if the features alone tell apart less than this share of them. */
const TOLD_APART = 0.9;

export function copiedRows(
  data: MatrixData,
  used: Uint32Array,
  hasClasses: boolean,
): Repeats | undefined {
  const hashes = new RowHashes(data);
  const firsts = hashes.firstEqual(used, true);
  const distinct = firstsAmong(used, firsts);
  if (distinct.length === used.length) return undefined;

  // Features that recur with other labels are replicates. Under classes they also recur with the same.
  const alike = hashes.firstEqual(distinct, false);
  const labelsSeen = sizesOf(alike, distinct);
  const patterns = firstsAmong(distinct, alike).length;
  const byLabel = !hasClasses && patterns < TOLD_APART * distinct.length;
  const chances = hashes.chanceMatches(distinct, byLabel);
  const sizes = sizesOf(firsts, used);
  const isCopied = new Uint8Array(data.rows);
  let [seen, expected] = [0, hasClasses ? distinct.length - patterns : 0];
  for (let at = 0; at < distinct.length; at++) {
    const row = distinct[at];
    const natural =
      (hasClasses && labelsSeen[alike[row]] > 1) || sizes[row] > LARGEST_UNIT * used.length;
    if (natural || chances[at] >= CHANCE.copy) continue;
    isCopied[row] = +(sizes[row] > 1);
    if (chances[at] >= CHANCE.evidence) continue;
    seen += isCopied[row];
    // Two rows make one match.
    expected += chances[at] / 2;
  }
  if (!isSurprising(seen, DEPENDENCE * expected)) return undefined;

  const keys = new Int32Array(data.rows).fill(-1);
  let copies = 0;
  for (let at = 0; at < used.length; at++) {
    const first = firsts[used[at]];
    if (!isCopied[first]) continue;
    keys[used[at]] = first;
    if (first !== used[at]) copies++;
  }
  const finding = findingOf(
    "action",
    "REPEATED_ROWS",
    `${copies} of the ${used.length} rows ${copies === 1 ? "repeats" : "repeat"} an earlier one, in every feature and the label. Such copies share a fold. ${toOverrule(data)}`,
  );
  return { keys, finding };
}

function firstsAmong(rows: Uint32Array, firsts: Uint32Array): Uint32Array {
  const own = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++)
    if (firsts[rows[at]] === rows[at]) own[count++] = rows[at];
  return own.subarray(0, count);
}

/** By Chernoff's bound on a Poisson count. */
function isSurprising(seen: number, expected: number): boolean {
  return seen > expected && seen * log(seen / expected) - seen + expected > SURPRISE;
}
