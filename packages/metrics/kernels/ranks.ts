// `rankOrder` of ../src/definitions/dcg.ts, by counting: a row's rank is the number of rows that score
// higher, or the same and come before it. That is quadratic, but has no branch to mispredict.

/** Rows whose ranks are counted in one sweep: four vectors. */
export const SWEEP_BYTES: usize = 64;

/**
 * Writes the rank of each float32 score as a word, best first. Even with NaN, each rank occurs once.
 * `ranks` and `spare` need a word a row, and may be overrun by up to SWEEP_BYTES.
 */
export function findRanks(scores: usize, rows: usize, ranks: usize, spare: usize): void {
  const bytes = rows << 2;
  for (let at: usize = 0; at < bytes; at += 16) {
    // Integers that order as the scores do. Adding zero turns −0 into 0.
    const bits = f32x4.add(v128.load(scores + at), f32x4.splat(0));
    v128.store(spare + at, v128.xor(bits, i32x4.shr_u(i32x4.shr_s(bits, 31), 1)));
  }
  for (let at: usize = 0; at < bytes; at += SWEEP_BYTES)
    countHigher(spare + at, spare, spare + bytes, ranks + at);

  // Now `spare` counts the rows that have come to each rank.
  for (let at: usize = 0; at < bytes; at += 16) v128.store(spare + at, i32x4.splat(0));
  for (let at = ranks; at < ranks + bytes; at += 4) {
    const higher = load<u32>(at);
    const tied = load<u32>(spare + (higher << 2));
    store<u32>(spare + (higher << 2), tied + 1);
    store<u32>(at, higher + tied);
  }
}

function countHigher(own: usize, first: usize, end: usize, out: usize): void {
  const key0 = v128.load(own);
  const key1 = v128.load(own, 16);
  const key2 = v128.load(own, 32);
  const key3 = v128.load(own, 48);
  let count0 = i32x4.splat(0);
  let count1 = count0;
  let count2 = count0;
  let count3 = count0;
  for (let at = first; at < end; at += 4) {
    const other = v128.load32_splat(at);
    count0 = i32x4.sub(count0, i32x4.gt_s(other, key0));
    count1 = i32x4.sub(count1, i32x4.gt_s(other, key1));
    count2 = i32x4.sub(count2, i32x4.gt_s(other, key2));
    count3 = i32x4.sub(count3, i32x4.gt_s(other, key3));
  }
  v128.store(out, count0);
  v128.store(out, count1, 16);
  v128.store(out, count2, 32);
  v128.store(out, count3, 48);
}
