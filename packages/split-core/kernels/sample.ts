// Samples features as the booster does. A mask has a byte for each feature, which is 0 if it is out.
import { logLanes } from "../node_modules/@gbt/core/kernels/log";
import { extendKey, randomBits } from "../node_modules/@gbt/core/kernels/random";

const TOP_BIT: i32 = 0x80000000;
const DRAWS: f64 = 4294967296;

/**
 * Writes the mask of the `count` features with the lowest draws, which must be fewer than there are
 * in `from`. That is 0 for all of them. `index` extends `key`. `draws` is room for a word a feature.
 * All arrays run to a multiple of four features.
 */
export function keepLowestDraws(
  from: usize,
  to: usize,
  features: usize,
  count: usize,
  key: u32,
  index: u32,
  draws: usize,
): void {
  const keys = randomBits(i32x4.splat(key), i32x4.splat(index));
  const bytes = features << 2;
  const all = i32x4.splat(i32(features));
  let indices = i32x4(0, 1, 2, 3);
  let at: usize = 0;
  // The draws are made signed, and those of features that are out the highest possible.
  do {
    let present = i32x4.gt_s(all, indices);
    if (from) present = v128.andnot(present, areOut(from + (at >> 2)));
    const bits = v128.or(randomBits(keys, indices), v128.not(present));
    v128.store(draws + at, v128.xor(bits, i32x4.splat(TOP_BIT)));
    indices = i32x4.add(indices, i32x4.splat(4));
    at += 16;
  } while (at < bytes);

  const limits = i32x4.splat(limitFor(draws, features, count));
  for (at = 0; at < bytes; at += 16) {
    const kept = i32x4.gt_s(limits, v128.load(draws + at));
    const halves = i16x8.narrow_i32x4_s(kept, kept);
    v128.store32_lane(to + (at >> 2), i8x16.narrow_i16x8_s(halves, halves), 0);
  }
}

/** The same for draws that count as −ln u ÷ the feature's float64 weight, as float32. Of equals, the first are kept. */
export function keepLowestWeighted(
  from: usize,
  to: usize,
  features: usize,
  count: usize,
  key: u32,
  index: u32,
  draws: usize,
  weights: usize,
): void {
  const own = extendKey(key, index);
  const padded = (features + 3) & ~3;
  for (let feature: usize = 0; feature < padded; feature++) {
    const at = draws + (feature << 2);
    store<i32>(at, i32.MAX_VALUE);
    if (feature >= features || (from && !load<u8>(from + feature))) continue;
    const bits = extendKey(own, feature);
    const logarithm = f64x2.extract_lane(logLanes(f64x2.splat((f64(bits) + 0.5) / DRAWS)), 0);
    store<f32>(at, f32(-logarithm / load<f64>(weights + (feature << 3))));
  }

  // Positive floats order as their bits do, so the last one to keep is found bit by bit.
  let last = 0;
  for (let bit = 1 << 30; bit > 0; bit >>= 1)
    if (countBelow(draws, features, last | bit) < count) last |= bit;
  let equals = count - countBelow(draws, features, last);
  for (let feature: usize = 0; feature < padded; feature++) {
    const draw = load<i32>(draws + (feature << 2));
    const ties = draw === last && equals > 0;
    equals -= usize(ties);
    store<u8>(to + feature, draw < last || ties ? 0xff : 0);
  }
}

// @inline
function countBelow(draws: usize, features: usize, limit: i32): usize {
  const limits = i32x4.splat(limit);
  let sums = i32x4.splat(0);
  for (let at = draws; at < draws + (features << 2); at += 16)
    sums = i32x4.sub(sums, i32x4.gt_s(limits, v128.load(at)));
  sums = i32x4.add(sums, v128.shuffle<u32>(sums, sums, 2, 3, 0, 1));
  return usize(i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1));
}

/** For four features of a mask. */
// @inline
function areOut(mask: usize): v128 {
  const words = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(mask)));
  return i32x4.eq(words, i32x4.splat(0));
}

/** The value that exactly `count` draws are below. They are distinct and even, so interpolating soon finds one. */
function limitFor(draws: usize, features: usize, count: usize): i32 {
  let low = i64(i32.MIN_VALUE);
  let high = i64(i32.MAX_VALUE);
  let belowLow: usize = 0;
  let belowHigh = features;
  let limit = low;
  for (let below: usize = 0; below !== count; ) {
    const share = f32(count - belowLow) / f32(belowHigh - belowLow);
    limit = min(high, low + 1 + i64(share * f32(high - low)));
    below = countBelow(draws, features, i32(limit));
    const tooMany = below > count;
    high = select(limit - 1, high, tooMany);
    belowHigh = select(below, belowHigh, tooMany);
    low = select(low, limit, tooMany);
    belowLow = select(belowLow, below, tooMany);
  }
  return i32(limit);
}
