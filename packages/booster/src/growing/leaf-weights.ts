// What a node's rows are worth, from the sums of their derivatives.
import type { Regularisation } from "@gbt/core";

const { fround } = Math;

/** −G / (H + λ), with G first shrunk by α, clamped to max_delta_step, as a float32. */
export function leafWeight(
  grad: number,
  hess: number,
  { lambda, alpha, maxDeltaStep }: Regularisation,
): number {
  if (hess <= 0) return 0;
  const size = Math.max(Math.abs(grad) - alpha, 0) / (hess + lambda);
  return fround(-Math.sign(grad) * Math.min(size, maxDeltaStep || size));
}

/** A node of a tree with several outputs under monotone constraints. */
export interface BoundedVector {
  readonly weights: readonly number[];
  /** Each output's lower and upper bound, for the weights below it. */
  readonly bounds: readonly number[];
}

export function unbounded(outputs: number): number[] {
  return Array.from({ length: 2 * outputs }, (_, at) => (at % 2 ? Infinity : -Infinity));
}

/**
 * The children of a split on a feature of this monotone direction, or 0. `sums` has each one's gradient
 * and hessian, output after output. An output whose weights would be in the wrong order gives both
 * the one weight that is best for the two leaves together.
 */
export function boundedChildren(
  sums: Readonly<Record<"left" | "right", ArrayLike<number>>>,
  bounds: readonly number[],
  direction: number,
  regularisation: Regularisation,
): [left: BoundedVector, right: BoundedVector] {
  const { lambda, alpha } = regularisation;
  const forBoth = { ...regularisation, lambda: 2 * lambda, alpha: 2 * alpha };
  const [left, right] = [0, 1].map(() => ({ weights: [] as number[], bounds: [...bounds] }));
  const [lighter, heavier] = direction > 0 ? [left, right] : [right, left];
  for (let at = 0; at < bounds.length; at += 2) {
    const weightOf = (grad: number, hess: number, penalties: Regularisation): number =>
      Math.min(bounds[at + 1], Math.max(bounds[at], leafWeight(grad, hess, penalties)));
    let ofLeft = weightOf(sums.left[at], sums.left[at + 1], regularisation);
    let ofRight = weightOf(sums.right[at], sums.right[at + 1], regularisation);
    if (direction * (ofRight - ofLeft) < 0) {
      ofLeft = weightOf(
        sums.left[at] + sums.right[at],
        sums.left[at + 1] + sums.right[at + 1],
        forBoth,
      );
      ofRight = ofLeft;
    }
    left.weights.push(ofLeft);
    right.weights.push(ofRight);
    if (direction !== 0)
      lighter.bounds[at + 1] = heavier.bounds[at] = fround((ofLeft + ofRight) / 2);
  }
  return [left, right];
}
