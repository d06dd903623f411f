import { RESULT_CODES } from "../src/scoring/layout";

// @inline
export function word(record: usize, field: i32): usize {
  return load<u32>(record + ((field as usize) << 2));
}

// @inline
export function wordAddress(record: usize, field: i32): usize {
  return record + ((field as usize) << 2);
}

// @inline
export function floatWord(record: usize, field: i32): f32 {
  return load<f32>(wordAddress(record, field));
}

// @inline
export function setWord(record: usize, field: i32, value: usize): void {
  store<u32>(wordAddress(record, field), value);
}

/** The address of one record in an array of them. */
// @inline
export function recordAt(records: usize, index: usize, words: i32): usize {
  return records + index * ((words as usize) << 2);
}

// @inline
export function getFloat(record: usize, field: i32): f64 {
  return load<f64>(record + ((field as usize) << 3));
}

// @inline
export function setFloat(record: usize, field: i32, value: f64): void {
  store<f64>(record + ((field as usize) << 3), value);
}

/** Lists a category in a result record. */
// @inline
export function setCode(result: usize, index: usize, code: usize): void {
  store<u16>(result + (index << 1), code, RESULT_CODES * 8);
}

const SIGN_BIT: u32 = 0x80000000;
const INFINITY_BITS: u32 = 0x7f800000;

/** The float's bits, with −0 and +0 as one value. */
// @inline
export function bitsOf(value: f32): u32 {
  const bits = reinterpret<u32>(value);
  return select<u32>(0, bits, bits === SIGN_BIT);
}

/** An unsigned integer that orders as the float does. */
// @inline
export function sortKey(value: f32): u32 {
  const bits = bitsOf(value);
  return bits ^ ((((bits as i32) >> 31) as u32) | SIGN_BIT);
}

// @inline
export function fromSortKey(key: u32): f32 {
  return reinterpret<f32>(key & SIGN_BIT ? key ^ SIGN_BIT : ~key);
}

// @inline
export function isMissing(value: f32): bool {
  return reinterpret<u32>(value) << 1 > INFINITY_BITS << 1;
}
