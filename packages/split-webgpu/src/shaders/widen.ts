/**
 * Turns a float32's bits into a 64-bit integer, as (low, high) words: the value × 2^exponent, rounded
 * to nearest even. That must be below 2⁵¹. It gives what the CPU's `widen` does, by integer
 * operations, since a GPU's floats may round otherwise and flush small values to zero. Needs `INTEGERS`.
 */
export const WIDEN = /* wgsl */ `
const FRACTION_BITS = 23u;
const IMPLIED_ONE = 1u << FRACTION_BITS;
const EXPONENT_MASK = 0xffu;
// A float32 is its 24-bit significand × 2^(stored exponent − this).
const BIAS = 150;
// Dropping this many bits of a significand always leaves less than a half.
const ALL_BITS = 25;

fn widen(bits: u32, exponent: i32) -> vec2u {
  let stored = (bits >> FRACTION_BITS) & EXPONENT_MASK;
  let significand = (bits & (IMPLIED_ONE - 1u)) | select(IMPLIED_ONE, 0u, stored == 0u);
  let shift = i32(max(stored, 1u)) - BIAS + exponent;
  var size: vec2u;
  if (shift >= 32) {
    size = vec2u(0u, significand << u32(shift - 32));
  } else if (shift >= 0) {
    // In two steps, because a shift by 32 would be one by 0.
    size = vec2u(significand << u32(shift), (significand >> 1u) >> u32(31 - shift));
  } else {
    let dropped = u32(min(-shift, ALL_BITS));
    let belowHalf = (1u << (dropped - 1u)) - 1u;
    let odd = (significand >> dropped) & 1u;
    size = vec2u((significand + belowHalf + odd) >> dropped, 0u);
  }
  return select(size, subtract64(vec2u(), size), bits >= SIGN);
}

// A positive hessian becomes at least 1, so a side that holds rows never looks empty.
fn widenHessian(bits: u32, exponent: i32) -> vec2u {
  let wide = widen(bits, exponent);
  let vanished = bits > 0u && bits < SIGN && (wide.x | wide.y) == 0u;
  return vec2u(wide.x + u32(vanished), wide.y);
}
`;
