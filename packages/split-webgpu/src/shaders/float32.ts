import { FLOAT64, floatLiteral } from "./float64.js";
import { INTEGERS } from "./integers.js";

/**
 * IEEE 754's float32 arithmetic, on the values' bits. A float64 has over twice a float32's digits,
 * so rounding a sum, product or quotient to the one and then to the other is the same as rounding once.
 */
export const FLOAT32 = /* wgsl */ `
${INTEGERS}
${FLOAT64}
const ONE32 = 0x3f800000u;
const NAN32 = 0x7fc00000u;

fn isNan32(a: u32) -> bool {
  return (a & ~SIGN) > INFINITY32;
}

// Neither is NaN.
fn isEqual32(a: u32, b: u32) -> bool {
  return (a == b) | (((a | b) & ~SIGN) == 0u);
}

// Neither is NaN.
fn max32(a: u32, b: u32) -> u32 {
  return select(max(a, b), min(a, b), (a | b) >= SIGN);
}

fn add32(a: u32, b: u32) -> u32 {
  let invalid = isNan32(a) | isNan32(b) | (((a & ~SIGN) == INFINITY32) & ((a ^ b) == SIGN));
  return select(toFloat32(add(fromFloat32(a), fromFloat32(b))), NAN32, invalid);
}

fn subtract32(a: u32, b: u32) -> u32 {
  return add32(a, b ^ SIGN);
}

fn multiply32(a: u32, b: u32) -> u32 {
  let larger = max(a & ~SIGN, b & ~SIGN);
  let invalid = (larger > INFINITY32) | ((larger == INFINITY32) & (min(a & ~SIGN, b & ~SIGN) == 0u));
  return select(toFloat32(multiply(fromFloat32(a), fromFloat32(b))), NAN32, invalid);
}

// a is not infinite, and b is not zero.
fn divide32(a: u32, b: u32) -> u32 {
  let quotient = toFloat32(divide(fromFloat32(a), fromFloat32(b), QUOTIENT_BITS32));
  return select(quotient, NAN32, isNan32(a) | isNan32(b));
}
`;

const LN2_PARTS = [0.6931471803691238, 1.9082149292705877e-10];
/** Of Taylor's series, from the highest power down: the even terms, then the odd ones. */
const FACTORIALS = [3628800, 40320, 720, 24, 2, 1, 39916800, 362880, 5040, 120, 6, 1];

/** core's `exp`, step for step, from a float32 to a float32. Needs `FLOAT32`. */
export const EXP32 = /* wgsl */ `
// 200. Beyond it, eˣ is zero or infinite as a float32 anyway.
const EXP_LIMIT32 = 0x43480000u;
// 1.5 × 2⁵². Added to a smaller number, it leaves the nearest integer in the last digits.
const ROUNDER = ${floatLiteral(6755399441055744)};
const LOG2E = ${floatLiteral(Math.LOG2E)};
const CHAIN_TERMS = ${FACTORIALS.length / 2}u;
var<private> ln2Parts = array(${LN2_PARTS.map(floatLiteral)});
var<private> coefficients = array(${FACTORIALS.map((factorial) => floatLiteral(1 / factorial))});

fn exp32(bits: u32) -> u32 {
  var r = fromFloat32(min(bits & ~SIGN, EXP_LIMIT32) | (bits & SIGN));
  let power = bitcast<i32>(add(ROUNDER, multiply(r, LOG2E)).digits.x) >> 11u;
  let minusPower = rounded(vec2u(u32(abs(power)), 0u), 63, u32(power > 0));
  for (var part = 0u; part < 2u; part++) {
    r = add(r, multiply(minusPower, ln2Parts[part]));
  }
  let square = multiply(r, r);
  var even = ZERO;
  var odd = ZERO;
  for (var chain = 0u; chain < 2u; chain++) {
    even = odd;
    odd = coefficients[chain * CHAIN_TERMS];
    for (var term = 1u; term < CHAIN_TERMS; term++) {
      odd = add(coefficients[chain * CHAIN_TERMS + term], multiply(square, odd));
    }
  }
  return select(toFloat32(scaled(add(even, multiply(r, odd)), power)), NAN32, isNan32(bits));
}
`;
