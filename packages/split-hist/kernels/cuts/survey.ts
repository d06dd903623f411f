import {
  bitsOf,
  isMissing,
  recordAt,
  word,
  wordAddress,
} from "../../node_modules/@gbt/split-core/kernels/records";
import {
  HASH_MULTIPLIER_A,
  HASH_MULTIPLIER_B,
  SURVEY_CEILING,
  SURVEY_DISTINCT,
  SURVEY_LARGEST,
  SURVEY_MISSING,
  SURVEY_WORDS,
} from "../../src/layout";

/** Rows are taken in blocks that stay in cache while each feature is read from them. */
const BLOCK_ROWS: usize = 256;
// Scratch: [one feature of a block][four hashes][room to thin a set]
const HASHES: usize = BLOCK_ROWS * 4;
const SPARE: usize = HASHES + 16;

/**
 * Notes, for some features of a row-major batch, the largest value, whether any is missing, and a
 * sketch of at most `capacity` distinct values.
 *
 * Each feature has an open-addressed set of 2^`slotBits` words at `sets`. A word holds a value's
 * bits inverted, so that zero (a NaN) marks an empty slot.
 */
export function surveyRows(
  scratch: usize,
  values: usize,
  rows: usize,
  columns: usize,
  firstFeature: usize,
  endFeature: usize,
  surveys: usize,
  sets: usize,
  slotBits: u32,
  capacity: u32,
): void {
  const mask = (u32(1) << slotBits) - 1;
  const stride = columns << 2;
  for (let block: usize = 0; block < rows; block += BLOCK_ROWS) {
    const count = min(BLOCK_ROWS, rows - block);
    for (let feature = firstFeature; feature < endFeature; feature++) {
      const survey = recordAt(surveys, feature, SURVEY_WORDS);
      const first = values + block * stride + (feature << 2);
      // Padded to whole vectors with a value that it already holds.
      const end = scratch + (((count + 3) & ~3) << 2);
      v128.store(end - 16, v128.load32_splat(first));
      for (let row: usize = 0; row < count; row++)
        store<u32>(scratch + (row << 2), load<u32>(first + row * stride));
      noteExtremes(survey, scratch, end);
      noteDistinct(survey, scratch, end, sets + (feature << (slotBits + 2)), mask, capacity);
    }
  }
}

/** Copies the rows whose numbers are `listed` to `out`, from a batch that starts with `firstRow`. May run over by 12 bytes. */
export function takeRows(
  _scratch: usize,
  values: usize,
  rowBytes: usize,
  firstRow: usize,
  listed: usize,
  count: i32,
  out: usize,
): void {
  for (let index = 0, to = out; index < count; index++, to += rowBytes) {
    const from = values + (word(listed, index) - firstRow) * rowBytes;
    for (let at: usize = 0; at < rowBytes; at += 16) v128.store(to + at, v128.load(from + at));
  }
}

function noteExtremes(survey: usize, first: usize, end: usize): void {
  const before = v128.load32_splat(wordAddress(survey, SURVEY_LARGEST));
  let largest = before;
  let missing = i32x4.splat(0);
  for (let at = first; at < end; at += 16) {
    const values = v128.load(at);
    // This maximum keeps its first operand when the second is NaN.
    largest = f32x4.pmax(largest, values);
    missing = v128.or(missing, f32x4.ne(values, values));
  }
  largest = f32x4.pmax(largest, v128.shuffle<u32>(largest, largest, 2, 3, 0, 1));
  largest = f32x4.pmax(largest, v128.shuffle<u32>(largest, largest, 1, 0, 3, 2));
  // Written only on a change: neighbouring records belong to other threads.
  if (v128.any_true(f32x4.gt(largest, before)))
    v128.store32_lane(wordAddress(survey, SURVEY_LARGEST), largest, 0);
  if (v128.any_true(missing) && !word(survey, SURVEY_MISSING))
    store<u32>(wordAddress(survey, SURVEY_MISSING), 1);
}

/** Four values' hashes. −0 hashes as +0 does. */
// @inline
function hashesOf(values: v128): v128 {
  const bits = v128.andnot(values, f32x4.eq(values, f32x4.splat(0)));
  const once = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(HASH_MULTIPLIER_A));
  const twice = i32x4.mul(v128.xor(once, i32x4.shr_u(once, 15)), i32x4.splat(HASH_MULTIPLIER_B));
  return v128.xor(twice, i32x4.shr_u(twice, 16));
}

// @inline
function hashOf(bits: u32): u32 {
  return i32x4.extract_lane(hashesOf(i32x4.splat(bits)), 0);
}

/** Returns 1 if the value was new. */
// @inline
function insert(set: usize, mask: u32, bits: u32, hash: u32): u32 {
  let slot = hash & mask;
  let held = load<u32>(set + (slot << 2));
  while (held !== ~bits && held !== 0) {
    slot = (slot + 1) & mask;
    held = load<u32>(set + (slot << 2));
  }
  store<u32>(set + (slot << 2), ~bits);
  return u32(held === 0);
}

function noteDistinct(
  survey: usize,
  first: usize,
  end: usize,
  set: usize,
  mask: u32,
  capacity: u32,
): void {
  let ceiling = u32(word(survey, SURVEY_CEILING));
  let distinct = u32(word(survey, SURVEY_DISTINCT));
  if (ceiling === 0) return;
  for (let at = first; at < end; at += 16) {
    const hashes = hashesOf(v128.load(at));
    // Once a feature has shown many values, few pass.
    if (!v128.any_true(i32x4.le_u(hashes, i32x4.splat(ceiling)))) continue;
    v128.store(first + HASHES, hashes);
    for (let lane: usize = 0; lane < 16; lane += 4) {
      const value = load<f32>(at + lane);
      const hash = load<u32>(first + HASHES + lane);
      if (hash > ceiling || isMissing(value) || !insert(set, mask, bitsOf(value), hash)) continue;
      for (distinct++; distinct > capacity; distinct = thin(first + SPARE, set, mask, ceiling))
        ceiling >>>= 1;
      store<u32>(wordAddress(survey, SURVEY_DISTINCT), distinct);
      store<u32>(wordAddress(survey, SURVEY_CEILING), ceiling);
    }
  }
}

/** Drops the values whose hash is above the ceiling, and counts the rest. */
function thin(spare: usize, set: usize, mask: u32, ceiling: u32): u32 {
  let kept: u32 = 0;
  for (let slot: u32 = 0; slot <= mask; slot++) {
    const held = load<u32>(set + (slot << 2));
    store<u32>(set + (slot << 2), 0);
    if (held !== 0 && hashOf(~held) <= ceiling) store<u32>(spare + (kept++ << 2), ~held);
  }
  for (let i: u32 = 0; i < kept; i++) {
    const bits = load<u32>(spare + (i << 2));
    insert(set, mask, bits, hashOf(bits));
  }
  return kept;
}
