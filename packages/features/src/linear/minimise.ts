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

/** Adds a multiple of `source` to `target`, and in the same pass takes the result's dot product with `other`. */
function addThenDot(
  target: Float64Array,
  factor: number,
  source: Float64Array,
  other: Float64Array,
): number {
  let sum = 0;
  for (let at = 0; at < target.length; at++) {
    target[at] += factor * source[at];
    sum += other[at] * target[at];
  }
  return sum;
}

interface Change {
  readonly step: Float64Array;
  readonly gradientStep: Float64Array;
  readonly curvature: number;
}

/** Writes the gradient times the estimate of the inverse hessian to `direction`, and returns its dot product with the gradient. */
function newtonStep(
  direction: Float64Array,
  gradient: Float64Array,
  changes: readonly Change[],
  scales: Float64Array,
): number {
  direction.set(gradient);
  let product = changes.length > 0 ? dot(changes[0].step, direction) : 0;
  const factors = changes.map(({ step, gradientStep, curvature }, i) => {
    const factor = product / curvature;
    product = addThenDot(direction, -factor, gradientStep, changes[i + 1]?.step ?? step);
    return factor;
  });
  const size = changes.length > 0 ? sizeFrom(changes[0], scales) : 1;
  product = scaleThenDot(direction, size, scales, changes.at(-1)?.gradientStep ?? gradient);
  for (let i = changes.length - 1; i >= 0; i--) {
    const { step, curvature } = changes[i];
    const other = i > 0 ? changes[i - 1].gradientStep : gradient;
    product = addThenDot(direction, factors[i] - product / curvature, step, other);
  }
  return product;
}

/** What the scales must be multiplied by to agree with a change. */
function sizeFrom({ gradientStep, curvature }: Change, scales: Float64Array): number {
  let scaledSquares = 0;
  for (let at = 0; at < scales.length; at++)
    scaledSquares += gradientStep[at] * gradientStep[at] * scales[at];
  return curvature / scaledSquares;
}

function scaleThenDot(
  target: Float64Array,
  size: number,
  scales: Float64Array,
  other: Float64Array,
): number {
  let sum = 0;
  for (let at = 0; at < target.length; at++) {
    target[at] *= size * scales[at];
    sum += other[at] * target[at];
  }
  return sum;
}

/** `target` may be one of the others. */
function writeSum(
  target: Float64Array,
  first: Float64Array,
  factor: number,
  second: Float64Array,
): void {
  for (let at = 0; at < target.length; at++) target[at] = first[at] + factor * second[at];
}

/** From zero. */
export function* minimise({ scales, steps, tolerance }: SearchOptions): Search {
  /** Those of changes that have been forgotten. */
  const spare: Float64Array[] = [];
  const vector = (): Float64Array => spare.pop() ?? new Float64Array(scales.length);
  const direction = vector();
  let [point, gradient] = [vector(), vector()];
  let loss = yield { point, gradient };
  /** The latest first. */
  const changes: Change[] = [];
  for (let taken = 0; taken < steps; taken++) {
    const slope = newtonStep(direction, gradient, changes, scales);
    const [next, nextGradient] = [vector(), vector()];
    let reached = NaN;
    for (let size = 1, halvings = 0; ; size /= 2, halvings++) {
      if (halvings > MOST_HALVINGS || !(slope > 0)) return point;
      writeSum(next, point, -size, direction);
      reached = yield { point: next, gradient: nextGradient };
      if (reached <= loss - ENOUGH_FALL * size * slope) break;
    }
    if (loss - reached < tolerance * reached) return next;
    writeSum(point, next, -1, point);
    writeSum(gradient, nextGradient, -1, gradient);
    const curvature = dot(point, gradient);
    if (curvature > 0) changes.unshift({ step: point, gradientStep: gradient, curvature });
    for (const { step, gradientStep } of changes.splice(HISTORY)) spare.push(step, gradientStep);
    [point, gradient, loss] = [next, nextGradient, reached];
  }
  return point;
}
