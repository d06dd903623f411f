// A key is a word that, unsigned, orders as its score does.
// Scratch holds a word for each value of each of a key's three digits: where the next such key goes.

const DIGIT_BITS: u32 = 11;
const DIGIT_MASK: u32 = (1 << DIGIT_BITS) - 1;
const TABLE_BYTES: usize = 4 << DIGIT_BITS;
const SIGN: i32 = 1 << 31;

// @inline
function placeOf(scratch: usize, key: u32, digit: u32): usize {
  return scratch + usize(digit) * TABLE_BYTES + (((key >> (digit * DIGIT_BITS)) & DIGIT_MASK) << 2);
}

/** Adds four to a word, and returns what it was. */
// @inline
function advance(word: usize): usize {
  const before = load<u32>(word);
  store<u32>(word, before + 4);
  return before;
}

/** Radix-sorts the keys of the `count` rows listed at `rows` into `keys`. `spare` is as long. */
export function sortScores(
  scratch: usize,
  scores: usize,
  rows: usize,
  count: usize,
  keys: usize,
  spare: usize,
): void {
  const bytes = count << 2;
  for (let at: usize = 0; at < 3 * TABLE_BYTES; at += 16) v128.store(scratch + at, i32x4.splat(0));
  for (let at: usize = 0; at < bytes; at += 4) {
    const stored = load<i32>(scores + (load<u32>(rows + at) << 2));
    // −0 ties with 0.
    const bits = stored === SIGN ? 0 : stored;
    const key = u32(bits ^ ((bits >> 31) | SIGN));
    store<u32>(spare + at, key);
    advance(placeOf(scratch, key, 0));
    advance(placeOf(scratch, key, 1));
    advance(placeOf(scratch, key, 2));
  }
  sortByDigit(scratch, spare, bytes, keys, 0);
  sortByDigit(scratch, keys, bytes, spare, 1);
  sortByDigit(scratch, spare, bytes, keys, 2);
}

// @inline
function sortByDigit(scratch: usize, from: usize, bytes: usize, to: usize, digit: u32): void {
  const table = scratch + usize(digit) * TABLE_BYTES;
  for (let at = table, place = to; at < table + TABLE_BYTES; at += 4) {
    const size = load<u32>(at);
    store<u32>(at, place);
    place += size;
  }
  for (let at = from; at < from + bytes; at += 4) {
    const key = load<u32>(at);
    store<u32>(advance(placeOf(scratch, key, digit)), key);
  }
}

/** Of the pairs of a key from each sorted list, counts those whose first is higher, as a float64. */
export function countHigher(
  _scratch: usize,
  keys: usize,
  count: usize,
  others: usize,
  otherCount: usize,
  out: usize,
): void {
  let pairs: u64 = 0;
  let passed: usize = 0;
  let own: usize = 0;
  // A merge with no branch on the keys.
  while (own < count && passed < otherCount) {
    const higher = usize(load<u32>(keys + (own << 2)) > load<u32>(others + (passed << 2)));
    pairs += u64((count - own) & -higher);
    passed += higher;
    own += 1 - higher;
  }
  store<f64>(out, f64(pairs));
}
