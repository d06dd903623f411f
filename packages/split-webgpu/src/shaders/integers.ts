/** 64-bit integers, as (low, high) words. `|` and `&` join conditions, since `||` and `&&` branch. */
export const INTEGERS = /* wgsl */ `
const SIGN = 0x80000000u;

fn add64(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn subtract64(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn isZero64(a: vec2u) -> bool {
  return (a.x | a.y) == 0u;
}

// Unsigned.
fn below64(a: vec2u, b: vec2u) -> bool {
  return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

// Signed.
fn less64(a: vec2u, b: vec2u) -> bool {
  return below64(a ^ vec2u(0u, SIGN), b ^ vec2u(0u, SIGN));
}

fn abs64(a: vec2u) -> vec2u {
  return select(a, subtract64(vec2u(), a), a.y >= SIGN);
}

// Bits cross between the words in two steps, because a shift by 32 would be one by 0.
fn shiftLeft64(a: vec2u, count: u32) -> vec2u {
  let by = count & 31u;
  let shifted = vec2u(a.x << by, (a.y << by) | ((a.x >> 1u) >> (31u - by)));
  return select(shifted, vec2u(0u, shifted.x), count >= 32u);
}

// Sets the lowest bit if any that was shifted out was set, which is all that rounding needs of them.
fn shiftRightSticky(a: vec2u, count: u32) -> vec2u {
  let by = min(count, 63u) & 31u;
  let words = select(a, vec2u(a.y, 0u), count >= 32u);
  let lost = select(0u, a.x, count >= 32u) | ((words.x << 1u) << (31u - by));
  return vec2u((words.x >> by) | ((words.y << 1u) << (31u - by)) | u32(lost != 0u), words.y >> by);
}

fn fullProduct(a: u32, b: u32) -> vec2u {
  let first = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
  return vec2u(a * b, (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u));
}
`;
