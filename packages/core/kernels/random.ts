// The same hash as ../src/arithmetic/random.ts, in four lanes.
const GOLDEN: u32 = 0x9e3779b9;

// @inline
function shiftMultiply(x: v128, shift: i32, multiplier: u32): v128 {
  return i32x4.mul(v128.xor(x, i32x4.shr_u(x, shift)), i32x4.splat(multiplier));
}

// @inline
function mix(value: v128): v128 {
  const x = shiftMultiply(shiftMultiply(value, 16, 0x7feb352d), 15, 0x846ca68b);
  return v128.xor(x, i32x4.shr_u(x, 16));
}

/** One draw, as `randomBits` gives four. */
// @inline
export function extendKey(key: u32, index: usize): u32 {
  return i32x4.extract_lane(randomBits(i32x4.splat(key), i32x4.splat(i32(index))), 0);
}

/** The draws for these indices, as whole numbers of 32 bits. A draw is also the key of a longer path. */
// @inline
export function randomBits(keys: v128, indices: v128): v128 {
  return mix(v128.xor(mix(i32x4.add(indices, i32x4.splat(GOLDEN))), keys));
}
