// Like all of gbt's randomness, the division is a hash of the seed.
import { ascendingOrder, LIMITS, random, randomKey } from "@gbt/core";
import { sizesOf, type Units, unitsIn } from "../rows/units.js";
import { type Folds, NEVER_SCORED, scoredRows, singleFold } from "./folds.js";

const ENOUGH_UNITS = 1500;

export interface Shuffle {
  readonly units: Units;
  /** The rows to score. */
  readonly rows: Uint32Array;
  readonly count: number;
  readonly seed: number;
  /** Labels that each fold is to have its share of. */
  readonly strata?: Float32Array;
}

/** Each row's fold. Label by label, and the largest first, each unit joins the fold that has fewest such rows. */
export function foldsAtRandom({ units, rows, count, seed, strata }: Shuffle): Int8Array {
  const sizes = sizesOf(units, rows);
  const listed = unitsIn(sizes);
  const alone = listed.length === rows.length;
  const { labels, shares } =
    strata && !alone
      ? rarestLabels(units, rows, strata)
      : { labels: strata ?? new Float32Array(units.length), shares: sizes };
  let order = shuffled(listed, seed);
  if (!alone) order = sortedBy(order, shares, -1);
  if (strata) order = sortedBy(order, labels, 1);

  const folds = alone
    ? roundRobinFolds(order, units.length, count)
    : balancedFolds(order, { labels, shares, sizes }, count);
  const scoredIn = new Int8Array(units.length).fill(NEVER_SCORED);
  for (let at = 0; at < rows.length; at++) scoredIn[rows[at]] = folds[units[rows[at]]];
  return scoredIn;
}

/** Half of one held-out part, if that is still enough to score. */
export function halfOfFold(part: Folds, units: Units, seed: number, strata?: Float32Array): Folds {
  const rows = scoredRows(part);
  if (unitsIn(sizesOf(units, rows)).length < 2 * ENOUGH_UNITS) return part;
  return singleFold({
    ...part,
    count: 2,
    scoredIn: foldsAtRandom({ units, rows, count: 2, seed, strata }),
  });
}

/** What `balancedFolds` comes to when every unit is one row. */
function roundRobinFolds(order: Uint32Array, units: number, count: number): Int8Array {
  const folds = new Int8Array(units);
  for (let at = 0; at < order.length; at++) folds[order[at]] = at % count;
  return folds;
}

/** By unit, its fold. */
function balancedFolds(
  order: Uint32Array,
  { labels, shares, sizes }: { labels: Float32Array; shares: Uint32Array; sizes: Uint32Array },
  count: number,
): Int8Array {
  const folds = new Int8Array(sizes.length);
  const ofLabel = new Uint32Array(count);
  const ofAll = new Uint32Array(count);
  for (let at = 0; at < order.length; at++) {
    const unit = order[at];
    if (at > 0 && labels[unit] !== labels[order[at - 1]]) ofLabel.fill(0);
    const fold = emptiest(ofLabel, ofAll);
    folds[unit] = fold;
    ofLabel[fold] += shares[unit];
    ofAll[fold] += sizes[unit];
  }
  return folds;
}

export function shuffled(listed: ArrayLike<number>, seed: number): Uint32Array {
  const key = randomKey(seed, "folds");
  const draws = new Float32Array(listed.length);
  for (let at = 0; at < draws.length; at++) draws[at] = random(key, at);
  return entriesAt(listed, ascendingOrder(draws));
}

/** The sort is stable. */
function sortedBy(listed: Uint32Array, keys: ArrayLike<number>, sign: number): Uint32Array {
  const own = new Float32Array(listed.length);
  for (let at = 0; at < own.length; at++) own[at] = sign * keys[listed[at]];
  return entriesAt(listed, ascendingOrder(own));
}

/** Overwrites the positions with the entries there. */
function entriesAt(listed: ArrayLike<number>, positions: Uint32Array): Uint32Array {
  for (let at = 0; at < positions.length; at++) positions[at] = listed[positions[at]];
  return positions;
}

function emptiest(ofLabel: Uint32Array, ofAll: Uint32Array): number {
  let best = 0;
  for (let fold = 1; fold < ofLabel.length; fold++)
    if ((ofLabel[fold] - ofLabel[best] || ofAll[fold] - ofAll[best]) < 0) best = fold;
  return best;
}

/** By unit: the class among its rows that is rarest overall, and how many of them have it. */
function rarestLabels(
  units: Units,
  rows: Uint32Array,
  strata: Float32Array,
): { labels: Float32Array; shares: Uint32Array } {
  const totals = new Uint32Array(LIMITS.classes);
  for (let at = 0; at < rows.length; at++) totals[strata[rows[at]]]++;
  const labels = new Float32Array(units.length);
  const shares = new Uint32Array(units.length);
  for (let at = 0; at < rows.length; at++) {
    const unit = units[rows[at]];
    const label = strata[rows[at]];
    if (shares[unit] > 0 && label === labels[unit]) shares[unit]++;
    else if (shares[unit] === 0 || totals[label] < totals[labels[unit]]) {
      labels[unit] = label;
      shares[unit] = 1;
    }
  }
  return { labels, shares };
}
