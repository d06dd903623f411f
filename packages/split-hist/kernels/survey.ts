import {
  HASH_MULTIPLIER_A,
  HASH_MULTIPLIER_B,
  SURVEY_CEILING,
  SURVEY_DISTINCT,
  SURVEY_LARGEST,
  SURVEY_MISSING,
  SURVEY_WORDS,
} from "../src/layout";
import { bitsOf, isMissing, recordAt, word, wordAddress } from "./records";

/** Rows are taken in blocks that stay in cache while each feature is read from them. */
const BLOCK_ROWS: usize = 256;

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
      const end = first + count * stride;
      noteExtremes(survey, first, end, stride);
      noteDistinct(
        scratch,
        survey,
        first,
        end,
        stride,
        sets + (feature << (slotBits + 2)),
        mask,
        capacity,
      );
    }
  }
}

function noteExtremes(survey: usize, first: usize, end: usize, stride: usize): void {
  const before = load<f32>(wordAddress(survey, SURVEY_LARGEST));
  let largest = before;
  let missing = 0;
  for (let cell = first; cell < end; cell += stride) {
    const value = load<f32>(cell);
    if (value > largest) largest = value;
    missing |= i32(isMissing(value));
  }
  // Written only on a change: neighbouring records belong to other threads.
  if (largest > before) store<f32>(wordAddress(survey, SURVEY_LARGEST), largest);
  if (missing && !word(survey, SURVEY_MISSING)) store<u32>(wordAddress(survey, SURVEY_MISSING), 1);
}

// @inline
function hashOf(bits: u32): u32 {
  const once = (bits ^ (bits >>> 16)) * HASH_MULTIPLIER_A;
  const twice = (once ^ (once >>> 15)) * HASH_MULTIPLIER_B;
  return twice ^ (twice >>> 16);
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
  scratch: usize,
  survey: usize,
  first: usize,
  end: usize,
  stride: usize,
  set: usize,
  mask: u32,
  capacity: u32,
): void {
  let ceiling = u32(word(survey, SURVEY_CEILING));
  let distinct = u32(word(survey, SURVEY_DISTINCT));
  if (ceiling === 0) return;
  for (let cell = first; cell < end; cell += stride) {
    const value = load<f32>(cell);
    const hash = hashOf(bitsOf(value));
    if (hash > ceiling || isMissing(value) || !insert(set, mask, bitsOf(value), hash)) continue;
    for (distinct++; distinct > capacity; distinct = thin(scratch, set, mask, ceiling))
      ceiling >>>= 1;
    store<u32>(wordAddress(survey, SURVEY_DISTINCT), distinct);
    store<u32>(wordAddress(survey, SURVEY_CEILING), ceiling);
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
