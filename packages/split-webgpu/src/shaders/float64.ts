// IEEE 754's float64 arithmetic, rounded to nearest even, from integer operations. WGSL has no
// float64, and lets a float32 round either way and lose its subnormals.
//
// A Float is ±digits × 2^(exponent − 63). The digits have their top bit set and the low eleven clear,
// or are zero. The exponent has no limit, so results are IEEE's wherever those are normal numbers,
// as all that derive from float32 values and 64-bit sums are. Infinity is a very large number.

export const FLOAT_WORDS = 4;
const ZERO_EXPONENT = -(1 << 20);
const INFINITE_EXPONENT = 1 << 12;
const BIAS = 1023;

const bits = new DataView(new ArrayBuffer(8));

/** The words of a Float, for a number that is not NaN or subnormal. */
export function floatWords(value: number): number[] {
  bits.setFloat64(0, value);
  const [high, low] = [bits.getUint32(0), bits.getUint32(4)];
  const negative = high >>> 31;
  if (value === 0) return [0, 0, ZERO_EXPONENT, negative];
  const exponent = Number.isFinite(value) ? ((high >>> 20) & 0x7ff) - BIAS : INFINITE_EXPONENT;
  return [(low << 11) >>> 0, ((1 << 31) | (high << 11) | (low >>> 21)) >>> 0, exponent, negative];
}

export function floatLiteral(value: number): string {
  const [low, high, exponent, negative] = floatWords(value);
  return `Float(vec2u(${low}u, ${high}u), ${exponent}, ${negative}u)`;
}

/** Needs `INTEGERS`. */
export const FLOAT64 = /* wgsl */ `
struct Float {
  digits: vec2u,
  exponent: i32,
  negative: u32,
}
const ZERO = ${floatLiteral(0)};
const ZERO_EXPONENT = ${ZERO_EXPONENT};
const INFINITY32 = 0x7f800000u;
// The bits of a quotient that settle its rounding to a float64, and to a float32.
const QUOTIENT_BITS = 55u;
const QUOTIENT_BITS32 = 26u;

// After rounding up, which leaves digits of zero if it carried out of the top.
fn carried(digits: vec2u, exponent: i32, negative: u32, wasZero: bool) -> Float {
  let carry = u32((digits.y == 0u) & !wasZero);
  let raised = select(exponent + i32(carry), ZERO_EXPONENT, wasZero);
  return Float(vec2u(digits.x, digits.y | (carry << 31u)), raised, negative);
}

// The nearest Float to ±digits × 2^(exponent − 63), for any digits.
fn rounded(digits: vec2u, exponent: i32, negative: u32) -> Float {
  let short = digits.y == 0u;
  let zeros = countLeadingZeros(select(digits.y, digits.x, short)) + select(0u, 32u, short);
  let full = shiftLeft64(digits, zeros);
  let raised = add64(full, vec2u(0x3ffu + ((full.x >> 11u) & 1u), 0u));
  return carried(vec2u(raised.x & ~0x7ffu, raised.y), exponent - i32(zeros), negative, full.y == 0u);
}

// To a float32's 24 bits, but with no limit on the exponent.
fn round24(a: Float) -> Float {
  let high = a.digits.y | u32(a.digits.x != 0u);
  let raised = (high + 0x7fu + ((high >> 8u) & 1u)) & ~0xffu;
  return carried(vec2u(0u, raised), a.exponent, a.negative, high == 0u);
}

fn isZero(a: Float) -> bool {
  return a.digits.y == 0u;
}

fn isPositive(a: Float) -> bool {
  return !isZero(a) & (a.negative == 0u);
}

fn negated(a: Float) -> Float {
  return Float(a.digits, a.exponent, a.negative ^ 1u);
}

fn magnitude(a: Float) -> Float {
  return Float(a.digits, a.exponent, 0u);
}

// a × 2^power.
fn scaled(a: Float, power: i32) -> Float {
  return Float(a.digits, select(a.exponent + power, ZERO_EXPONENT, isZero(a)), a.negative);
}

// As select, which takes no struct.
fn either(a: Float, b: Float, second: bool) -> Float {
  return Float(
    select(a.digits, b.digits, second),
    select(a.exponent, b.exponent, second),
    select(a.negative, b.negative, second),
  );
}

// |a| < |b|.
fn isSmaller(a: Float, b: Float) -> bool {
  return (a.exponent < b.exponent) | ((a.exponent == b.exponent) & below64(a.digits, b.digits));
}

fn isLess(a: Float, b: Float) -> bool {
  return select(isPositive(b) & isSmaller(a, b), (b.negative == 0u) | isSmaller(b, a), isPositive(negated(a)));
}

fn add(a: Float, b: Float) -> Float {
  let swap = isSmaller(a, b);
  let large = either(a, b, swap);
  let small = either(b, a, swap);
  // Both lose a bit at the bottom, to make room for a carry.
  let first = shiftRightSticky(large.digits, 1u);
  let second = shiftRightSticky(small.digits, u32(large.exponent - small.exponent) + 1u);
  let sum = select(subtract64(first, second), add64(first, second), a.negative == b.negative);
  return rounded(sum, large.exponent + 1, select(large.negative, a.negative & b.negative, isZero64(sum)));
}

fn multiply(a: Float, b: Float) -> Float {
  let low = fullProduct(a.digits.x, b.digits.x);
  let first = add64(fullProduct(a.digits.y, b.digits.x), vec2u(low.y, 0u));
  let second = add64(fullProduct(a.digits.x, b.digits.y), vec2u(first.x, 0u));
  let carries = add64(vec2u(first.y, 0u), vec2u(second.y, 0u));
  let high = add64(fullProduct(a.digits.y, b.digits.y), carries);
  let sticky = vec2u(u32((low.x | second.x) != 0u), 0u);
  return rounded(high | sticky, a.exponent + b.exponent + 1, a.negative ^ b.negative);
}

// Long division, for so many bits. b is not zero.
fn divide(a: Float, b: Float, bits: u32) -> Float {
  var rest = shiftRightSticky(a.digits, 1u);
  let divisor = shiftRightSticky(b.digits, 1u);
  var quotient = vec2u();
  for (var bit = 0u; bit < bits; bit++) {
    let fits = !below64(rest, divisor);
    rest = select(rest, subtract64(rest, divisor), fits);
    rest = add64(rest, rest);
    quotient.x |= u32(fits);
    quotient = add64(quotient, quotient);
  }
  quotient.x |= u32(!isZero64(rest));
  return rounded(quotient, a.exponent - b.exponent - i32(bits) + 63, a.negative ^ b.negative);
}

// A signed 64-bit integer × 2^power.
fn fromInteger(a: vec2u, power: i32) -> Float {
  return rounded(abs64(a), 63 + power, a.y >> 31u);
}

// From a float32's bits, which are not NaN's.
fn fromFloat32(bits: u32) -> Float {
  let stored = (bits >> 23u) & 0xffu;
  let significand = (bits & 0x7fffffu) | (u32(stored != 0u) << 23u);
  let zeros = countLeadingZeros(significand);
  let exponent = select(i32(max(stored, 1u)) - 127 + 8 - i32(zeros), ${INFINITE_EXPONENT}, stored == 0xffu);
  return Float(vec2u(0u, significand << (zeros & 31u)), select(exponent, ZERO_EXPONENT, zeros == 32u), bits >> 31u);
}

// The bits of the nearest float32.
fn toFloat32(a: Float) -> u32 {
  let stored = clamp(a.exponent + 127, -32, 255);
  // One bit less leaves room to round up. A subnormal loses more.
  let digits = shiftRightSticky(a.digits, 33u + u32(max(1 - stored, 0))).x;
  let significand = (digits + 0x3fu + ((digits >> 7u) & 1u)) >> 7u;
  // The significand's leading 1, or its carry, adds to the exponent.
  return min((u32(max(stored, 1) - 1) << 23u) + significand, INFINITY32) | (a.negative << 31u);
}

// The bits of |a| as a float64, whose range it is within.
fn magnitudeBits(a: Float) -> vec2u {
  let high = (u32(a.exponent + ${BIAS}) << 20u) | ((a.digits.y << 1u) >> 12u);
  return select(vec2u((a.digits.x >> 11u) | (a.digits.y << 21u), high), vec2u(), isZero(a));
}
`;
