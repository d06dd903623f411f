/** A group weighs the mean of its rows' weights. That of equal weights is exact. */
export function groupWeight(weights: Float32Array | undefined, first: number, end: number): number {
  if (!weights) return 1;
  let sum = 0;
  for (let row = first; row < end; row++) sum += weights[row];
  return Math.fround(sum / (end - first));
}
