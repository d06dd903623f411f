import { SURVEY_DISTINCT, SURVEY_LARGEST, SURVEY_MISSING, SURVEY_WORDS } from "../src/layout";
import { bitsOf, isMissing, recordAt, word, wordAddress } from "./records";

/** Rows are taken in blocks that stay in cache while each feature is read from them. */
const BLOCK_ROWS: usize = 256;
const HASH_MULTIPLIER: u32 = 0x9e3779b1;

/**
 * Notes, for some features of a row-major batch, the largest value, whether any is missing, and the
 * distinct values until there are more than `limit`.
 *
 * Each feature has an open-addressed set of 2^`slotBits` words at `sets`. A word holds a value's
 * bits inverted, so that zero (a NaN) marks an empty slot.
 */
export function surveyRows(
  _scratch: usize,
  values: usize,
  rows: usize,
  columns: usize,
  firstFeature: usize,
  endFeature: usize,
  surveys: usize,
  sets: usize,
  slotBits: u32,
  limit: usize,
): void {
  const stride = columns << 2;
  for (let block: usize = 0; block < rows; block += BLOCK_ROWS) {
    const count = min(BLOCK_ROWS, rows - block);
    for (let feature = firstFeature; feature < endFeature; feature++) {
      const survey = recordAt(surveys, feature, SURVEY_WORDS);
      const first = values + block * stride + (feature << 2);
      const end = first + count * stride;
      noteExtremes(survey, first, end, stride);
      noteDistinct(survey, first, end, stride, sets + (feature << (slotBits + 2)), slotBits, limit);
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

function noteDistinct(
  survey: usize,
  first: usize,
  end: usize,
  stride: usize,
  set: usize,
  slotBits: u32,
  limit: usize,
): void {
  const mask = ((1 as u32) << slotBits) - 1;
  let distinct = word(survey, SURVEY_DISTINCT);
  for (let cell = first; cell < end && distinct <= limit; cell += stride) {
    const value = load<f32>(cell);
    if (isMissing(value)) continue;
    const key = ~bitsOf(value);
    let slot = (key * HASH_MULTIPLIER) >>> (32 - slotBits);
    let held = load<u32>(set + (slot << 2));
    while (held !== key && held !== 0) {
      slot = (slot + 1) & mask;
      held = load<u32>(set + (slot << 2));
    }
    if (held === key) continue;
    store<u32>(set + (slot << 2), key);
    store<u32>(wordAddress(survey, SURVEY_DISTINCT), ++distinct);
  }
}
