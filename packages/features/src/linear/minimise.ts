// Limited-memory BFGS (Nocedal 1980), with steps halved until the loss falls enough.

/** So many of the latest steps stand for the curvature. */
const REMEMBERED = 6;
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
  readonly turn: Float64Array;
  readonly curvature: number;
}

/** The gradient times the estimate of the inverse hessian. */
function newtonStep(
  gradient: Float64Array,
  changes: readonly Change[],
  scales: Float64Array,
): Float64Array {
  const direction = gradient.slice();
  const factors = changes.map(({ step, turn, curvature }) => {
    const factor = dot(step, direction) / curvature;
    addTimes(direction, -factor, turn);
    return factor;
  });
  let scaledTurn = 0;
  for (let at = 0; changes.length > 0 && at < scales.length; at++)
    scaledTurn += changes[0].turn[at] * changes[0].turn[at] * scales[at];
  const size = changes.length > 0 ? changes[0].curvature / scaledTurn : 1;
  for (let at = 0; at < scales.length; at++) direction[at] *= size * scales[at];
  for (let i = changes.length - 1; i >= 0; i--) {
    const { step, turn, curvature } = changes[i];
    addTimes(direction, factors[i] - dot(turn, direction) / curvature, step);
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
    const [next, turned] = [point.slice(), gradient.slice()];
    let reached = NaN;
    for (let size = 1, halvings = 0; ; size /= 2, halvings++) {
      if (halvings > MOST_HALVINGS || !(slope > 0)) return point;
      next.set(point);
      addTimes(next, -size, direction);
      reached = yield { point: next, gradient: turned };
      if (reached <= loss - ENOUGH_FALL * size * slope) break;
    }
    if (loss - reached < tolerance * reached) return next;
    for (let at = 0; at < point.length; at++) {
      point[at] = next[at] - point[at];
      gradient[at] = turned[at] - gradient[at];
    }
    const curvature = dot(point, gradient);
    if (curvature > 0) changes.unshift({ step: point, turn: gradient, curvature });
    changes.length = Math.min(changes.length, REMEMBERED);
    [point, gradient, loss] = [next, turned, reached];
  }
  return point;
}
