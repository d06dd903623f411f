// A unit is a set of rows that stay in one fold. Each row has its unit's number, which is the unit's first row.

export type Units = Uint32Array;

/** Rows that were found to belong together stay so only while no unit has more than this share of all. */
export const LARGEST_UNIT = 0.1;

export function singleRows(rows: number): Units {
  const units = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) units[row] = row;
  return units;
}

/** Joins the units of listed rows that have the same key. A key is below the number of rows; a negative one joins nothing. */
export function mergeUnits(units: Units, keys: ArrayLike<number>, listed: Uint32Array): Units {
  const parents = units.slice();
  const firsts = new Int32Array(units.length).fill(-1);
  for (let at = 0; at < listed.length; at++) {
    const row = listed[at];
    const key = keys[row];
    if (key < 0) continue;
    if (firsts[key] < 0) firsts[key] = row;
    const own = rootOf(parents, row);
    const other = rootOf(parents, firsts[key]);
    parents[Math.max(own, other)] = Math.min(own, other);
  }
  // A parent is an earlier row, and so has its root already.
  for (let row = 0; row < parents.length; row++) parents[row] = parents[parents[row]];
  return parents;
}

function rootOf(parents: Uint32Array, row: number): number {
  let node = row;
  for (; parents[node] !== node; node = parents[node]) parents[node] = parents[parents[node]];
  return node;
}

/** By unit, how many of the listed rows it has. */
export function sizesOf(units: Units, listed: Uint32Array): Uint32Array {
  const sizes = new Uint32Array(units.length);
  for (let at = 0; at < listed.length; at++) sizes[units[listed[at]]]++;
  return sizes;
}

/** Those that have any rows, in order. */
export function unitsIn(sizes: Uint32Array): Uint32Array {
  const listed = new Uint32Array(sizes.length);
  let count = 0;
  for (let unit = 0; unit < sizes.length; unit++) if (sizes[unit] > 0) listed[count++] = unit;
  return listed.subarray(0, count);
}

export function largestOf(units: Units, listed: Uint32Array): number {
  const sizes = sizesOf(units, listed);
  let largest = 0;
  for (let unit = 0; unit < sizes.length; unit++) if (sizes[unit] > largest) largest = sizes[unit];
  return largest;
}
