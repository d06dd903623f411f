export const MIN_HESSIAN: f32 = 1e-16;

/** Weights four rows' derivatives and stores them as pairs. `at` is four bytes a row. */
// @inline
export function storePairs(pairs: usize, weights: usize, at: usize, grad: v128, hess: v128): void {
  const weight = weights ? v128.load(weights + at) : f32x4.splat(1);
  const g = f32x4.mul(grad, weight);
  const h = f32x4.mul(hess, weight);
  v128.store(pairs + at * 2, v128.shuffle<u32>(g, h, 0, 4, 1, 5));
  v128.store(pairs + at * 2, v128.shuffle<u32>(g, h, 2, 6, 3, 7), 16);
}
