// Samples features as the booster does. A mask has a byte for each feature, which is 0 if it is out.
import { randomBits } from "./random";

const TOP_BIT: i32 = 0x80000000;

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
    const limits = i32x4.splat(i32(limit));
    let sums = i32x4.splat(0);
    for (let at = draws; at < draws + (features << 2); at += 16)
      sums = i32x4.sub(sums, i32x4.gt_s(limits, v128.load(at)));
    sums = i32x4.add(sums, v128.shuffle<u32>(sums, sums, 2, 3, 0, 1));
    below = usize(i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1));
    const tooMany = below > count;
    high = select(limit - 1, high, tooMany);
    belowHigh = select(below, belowHigh, tooMany);
    low = select(low, limit, tooMany);
    belowLow = select(belowLow, below, tooMany);
  }
  return i32(limit);
}
