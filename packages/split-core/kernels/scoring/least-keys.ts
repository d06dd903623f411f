// Finds the least few of many i32 keys, in order, almost without a branch that depends on a key.
// A limit is found that lets little more than enough keys pass, and those are sorted by counting,
// for each, how many are less.
//
// An item is an i64: a key above its position.
// Room: [the least key of each class][the keys picked][their positions][their ranks][a count per rank]

/** Keys whose positions differ by a multiple of this form a class. */
const CLASSES: usize = 128;
/** Counting is quadratic, so more keys than this go through a heap. */
const MOST_PICKED: usize = 256;
/** A limit that lets so many more keys pass than are wanted is close enough. */
const SURPLUS: usize = 8;
const MOST_HALVINGS = 16;
/** Keys are compared with the limit this many at a time. */
const WORD_KEYS: usize = 32;
const ARRAY_BYTES: usize = 4 * (MOST_PICKED + 2 * WORD_KEYS);
const PICKED: usize = 4 * CLASSES;
const POSITIONS: usize = PICKED + ARRAY_BYTES;
const RANKS: usize = POSITIONS + ARRAY_BYTES;
const TAKEN: usize = RANKS + ARRAY_BYTES;
export const LEAST_KEYS_ROOM: usize = TAKEN + ARRAY_BYTES;
/** The room needed after the keys. */
export const KEY_PADDING: usize = 4 * CLASSES;
export const ITEM_BYTES: usize = 8;

// @inline
export function keyOf(items: usize, index: usize): i32 {
  return load<i32>(items + index * ITEM_BYTES, 4);
}

// @inline
export function positionOf(items: usize, index: usize): usize {
  return load<u32>(items + index * ITEM_BYTES);
}

/**
 * Writes the items of the least keys up to `ceiling`, ascending, and equal keys by position. Returns
 * their number: all of them, or else at least `wanted`. Every key must be below i32.MAX_VALUE.
 */
export function sortLeast(
  room: usize,
  keys: usize,
  count: usize,
  wanted: usize,
  ceiling: i32,
  items: usize,
): usize {
  let limit = ceiling;
  if (count > 2 * CLASSES && wanted < CLASSES - SURPLUS) {
    // As many keys pass a limit as classes' least keys do, or more.
    pad(keys + (count << 2), CLASSES);
    leastOfClasses(keys, count, room);
    limit = limitFor(room, CLASSES, wanted, ceiling);
  } else {
    pad(keys + (count << 2), WORD_KEYS);
    if (count > wanted + SURPLUS) limit = limitFor(keys, count, wanted, ceiling);
  }
  const picked = pick(keys, count, wanted, limit, room);
  if (picked > MOST_PICKED) return sortByHeap(keys, count, wanted, limit, items);
  if (picked > 0) sortByCounting(room, picked, items);
  return picked;
}

// @inline
function pad(end: usize, count: usize): void {
  const largest = i32x4.splat(i32.MAX_VALUE);
  let at = end;
  do {
    v128.store(at, largest);
    v128.store(at, largest, 16);
    v128.store(at, largest, 32);
    v128.store(at, largest, 48);
    at += 64;
  } while (at < end + (count << 2));
}

function leastOfClasses(keys: usize, count: usize, out: usize): void {
  const end = keys + (count << 2);
  for (let first: usize = 0; first < 4 * CLASSES; first += 64) {
    let a = i32x4.splat(i32.MAX_VALUE);
    let b = a;
    let c = a;
    let d = a;
    for (let at = keys; at < end; at += 4 * CLASSES) {
      a = i32x4.min_s(a, v128.load(at + first));
      b = i32x4.min_s(b, v128.load(at + first, 16));
      c = i32x4.min_s(c, v128.load(at + first, 32));
      d = i32x4.min_s(d, v128.load(at + first, 48));
    }
    v128.store(out + first, a);
    v128.store(out + first, b, 16);
    v128.store(out + first, c, 32);
    v128.store(out + first, d, 48);
  }
}

/** A limit that at least `wanted` keys are within, or else the ceiling. */
function limitFor(keys: usize, count: usize, wanted: usize, ceiling: i32): i32 {
  let within = countUpTo(keys, count, ceiling);
  if (within <= wanted + SURPLUS) return ceiling;
  let lows = v128.load(keys);
  for (let at = keys; at < keys + (count << 2); at += 16) lows = i32x4.min_s(lows, v128.load(at));
  lows = i32x4.min_s(lows, v128.shuffle<u32>(lows, lows, 2, 3, 0, 1));
  let low = i64(min(i32x4.extract_lane(lows, 0), i32x4.extract_lane(lows, 1)));
  let high = i64(ceiling);
  // Keys go with the logarithm of a weight, so the limit most likely lies near the least of them.
  let shift: i64 = 4;
  for (let left = MOST_HALVINGS; left > 0 && low < high && within > wanted + SURPLUS; left--) {
    const middle = low + ((high - low) >> shift);
    const found = countUpTo(keys, count, i32(middle));
    const enough = found >= wanted;
    within = select(found, within, enough);
    high = select(middle, high, enough);
    low = select(low, middle + 1, enough);
    shift = 1;
  }
  return i32(high);
}

// @inline
function countUpTo(keys: usize, count: usize, limit: i32): usize {
  const above = i32x4.splat(limit + 1);
  let sums = i32x4.splat(0);
  let at = keys;
  do {
    const first = i32x4.add(i32x4.gt_s(above, v128.load(at)), i32x4.gt_s(above, v128.load(at, 16)));
    const second = i32x4.add(
      i32x4.gt_s(above, v128.load(at, 32)),
      i32x4.gt_s(above, v128.load(at, 48)),
    );
    sums = i32x4.sub(sums, i32x4.add(first, second));
    at += 64;
  } while (at < keys + (count << 2));
  sums = i32x4.add(sums, v128.shuffle<u32>(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
}

/** A bit for each of sixteen keys that is below `above`. */
// @inline
function bitsBelow(keys: usize, above: v128): i32 {
  const first = i16x8.narrow_i32x4_s(
    i32x4.gt_s(above, v128.load(keys)),
    i32x4.gt_s(above, v128.load(keys, 16)),
  );
  const second = i16x8.narrow_i32x4_s(
    i32x4.gt_s(above, v128.load(keys, 32)),
    i32x4.gt_s(above, v128.load(keys, 48)),
  );
  return i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
}

/** Copies out the keys within the limit, and returns their number. Gives up beyond MOST_PICKED. */
function pick(keys: usize, count: usize, wanted: usize, limit: i32, room: usize): usize {
  let picked: usize = 0;
  for (let first: usize = 0; first < count && picked <= MOST_PICKED; first += WORD_KEYS) {
    // Once there are enough, a later key that equals the limit would come after all of them.
    const above = i32x4.splat(limit + i32(picked < wanted));
    const at = keys + (first << 2);
    for (
      let bits = bitsBelow(at, above) | (bitsBelow(at + 64, above) << 16);
      bits;
      bits &= bits - 1
    ) {
      const position = first + ctz(bits);
      store<i32>(room + (picked << 2), load<i32>(keys + (position << 2)), PICKED);
      store<u32>(room + (picked++ << 2), position, POSITIONS);
    }
  }
  return picked;
}

function sortByCounting(room: usize, count: usize, items: usize): void {
  const end = room + (count << 2);
  const zero = i32x4.splat(0);
  for (let first = room; first < end; first += 64) {
    const a = v128.load(first, PICKED);
    const b = v128.load(first, PICKED + 16);
    const c = v128.load(first, PICKED + 32);
    const d = v128.load(first, PICKED + 48);
    let belowA = zero;
    let belowB = zero;
    let belowC = zero;
    let belowD = zero;
    let at = room;
    do {
      const other = v128.load32_splat(at, PICKED);
      belowA = i32x4.sub(belowA, i32x4.gt_s(a, other));
      belowB = i32x4.sub(belowB, i32x4.gt_s(b, other));
      belowC = i32x4.sub(belowC, i32x4.gt_s(c, other));
      belowD = i32x4.sub(belowD, i32x4.gt_s(d, other));
      at += 4;
    } while (at < end);
    storeFour(first + RANKS, belowA, belowB, belowC, belowD);
    storeFour(first + TAKEN, zero, zero, zero, zero);
  }
  for (let at = room; at < end; at += 4) {
    const rank = load<usize>(at, RANKS);
    const equals = load<usize>(room + (rank << 2), TAKEN);
    store<u32>(room + (rank << 2), equals + 1, TAKEN);
    const item = items + (rank + equals) * ITEM_BYTES;
    store<u32>(item, load<u32>(at, POSITIONS));
    store<i32>(item, load<i32>(at, PICKED), 4);
  }
}

// @inline
function storeFour(at: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(at, a);
  v128.store(at, b, 16);
  v128.store(at, c, 32);
  v128.store(at, d, 48);
}

function sortByHeap(keys: usize, count: usize, wanted: usize, limit: i32, heap: usize): usize {
  const size = min(wanted, count);
  for (let i: usize = 0; i < size; i++) store<i64>(heap + i * ITEM_BYTES, i64.MAX_VALUE);
  let within: usize = 0;
  for (let position: usize = 0; position < count; position++) {
    const key = load<i32>(keys + (position << 2));
    if (key > limit) continue;
    within++;
    const item = (i64(key) << 32) | i64(position);
    if (item < load<i64>(heap)) replaceLargest(heap, size, item);
  }
  for (let last = size - 1; last > 0; last--) {
    const largest = load<i64>(heap);
    replaceLargest(heap, last, load<i64>(heap + last * ITEM_BYTES));
    store<i64>(heap + last * ITEM_BYTES, largest);
  }
  return min(size, within);
}

function replaceLargest(heap: usize, size: usize, item: i64): void {
  let hole: usize = 0;
  for (let child: usize = 1; child < size; child = 2 * hole + 1) {
    const at = heap + child * ITEM_BYTES;
    child += usize(child + 1 < size) & usize(load<i64>(at, ITEM_BYTES) > load<i64>(at));
    const larger = load<i64>(heap + child * ITEM_BYTES);
    if (larger <= item) break;
    store<i64>(heap + hole * ITEM_BYTES, larger);
    hole = child;
  }
  store<i64>(heap + hole * ITEM_BYTES, item);
}
