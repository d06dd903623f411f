// Limited-memory BFGS (Nocedal 1980), with steps halved until the loss falls enough.

/** So many of the latest steps stand for the curvature. */
const HISTORY = 6;
const ENOUGH_FALL = 1e-4;
const MOST_HALVINGS = 20;

/** Yields each point whose gradient is to be written, is given the loss there, and returns the best. */
export type Search = Generator<
  { point: Float64Array; gradient: Float64Array },
  Float64Array,
  number
>;

export interface SearchOptions {
  /** A guess at the inverse of each coordinate's curvature. */
  readonly scales: Float64Array;
  /** It ends after so many steps, or once one gains less than this share of the loss. */
  readonly steps: number;
  readonly tolerance: number;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function addTimes(target: Float64Array, factor: number, source: Float64Array): void {
  for (let at = 0; at < target.length; at++) target[at] += factor * source[at];
}

interface Change {
  readonly step: Float64Array;
  readonly gradientStep: Float64Array;
  readonly curvature: number;
}

/** The gradient times the estimate of the inverse hessian. */
function newtonStep(
  gradient: Float64Array,
  changes: readonly Change[],
  scales: Float64Array,
): Float64Array {
  const direction = gradient.slice();
  const factors = changes.map(({ step, gradientStep, curvature }) => {
    const factor = dot(step, direction) / curvature;
    addTimes(direction, -factor, gradientStep);
    return factor;
  });
  let scaledSquares = 0;
  for (let at = 0; changes.length > 0 && at < scales.length; at++)
    scaledSquares += changes[0].gradientStep[at] * changes[0].gradientStep[at] * scales[at];
  const size = changes.length > 0 ? changes[0].curvature / scaledSquares : 1;
  for (let at = 0; at < scales.length; at++) direction[at] *= size * scales[at];
  for (let i = changes.length - 1; i >= 0; i--) {
    const { step, gradientStep, curvature } = changes[i];
    addTimes(direction, factors[i] - dot(gradientStep, direction) / curvature, step);
  }
  return direction;
}

/** From zero. */
export function* minimise({ scales, steps, tolerance }: SearchOptions): Search {
  let point = new Float64Array(scales.length);
  let gradient = point.slice();
  let loss = yield { point, gradient };
  /** The latest first. */
  const changes: Change[] = [];
  for (let taken = 0; taken < steps; taken++) {
    const direction = newtonStep(gradient, changes, scales);
    const slope = dot(direction, gradient);
    const [next, nextGradient] = [point.slice(), gradient.slice()];
    let reached = NaN;
    for (let size = 1, halvings = 0; ; size /= 2, halvings++) {
      if (halvings > MOST_HALVINGS || !(slope > 0)) return point;
      next.set(point);
      addTimes(next, -size, direction);
      reached = yield { point: next, gradient: nextGradient };
      if (reached <= loss - ENOUGH_FALL * size * slope) break;
    }
    if (loss - reached < tolerance * reached) return next;
    for (let at = 0; at < point.length; at++) {
      point[at] = next[at] - point[at];
      gradient[at] = nextGradient[at] - gradient[at];
    }
    const curvature = dot(point, gradient);
    if (curvature > 0) changes.unshift({ step: point, gradientStep: gradient, curvature });
    changes.length = Math.min(changes.length, HISTORY);
    [point, gradient, loss] = [next, nextGradient, reached];
  }
  return point;
}
