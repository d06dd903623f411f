// A regression's rows in the arena, and its loss over them. layout.ts gives the memory layout.
import type { Executor } from "@gbt/core";
import type { Examples } from "../examples.js";
import * as kernels from "../generated/kernels.js";
import { LANES, LOGISTIC, SOFTMAX, SQUARED } from "./layout.js";
import type { Terms } from "./terms.js";

export interface RowLosses {
  /** Interleaved by lane. The first two are to be filled in, and `add` adds to the others. */
  readonly rowWeights: Float64Array;
  readonly weights: Float64Array;
  readonly gradient: Float64Array;
  readonly loss: Float64Array;
  add(): Promise<void>;
}

export function rowLosses(
  {
    width,
    targets,
    means,
    areChances,
  }: Pick<Examples, "width" | "targets" | "means" | "areChances">,
  { keys, offsets, indices, factors }: Omit<Terms, "emphases">,
  rows: Uint32Array,
  executor: Executor,
): RowLosses {
  const { arena } = executor;
  const starts = arena.allocate(Uint32Array, rows.length + 1);
  for (let at = 0; at < rows.length; at++)
    starts[at + 1] = starts[at] + offsets[rows[at] + 1] - offsets[rows[at]];
  const terms = arena.allocate(Uint32Array, 2 * starts[rows.length]);
  const factorBits = new Uint32Array(factors.buffer);
  const labels = arena.allocate(Float64Array, rows.length * width);
  for (let at = 0, to = 0; at < rows.length; at++) {
    const row = rows[at];
    for (let term = offsets[row]; term < offsets[row + 1]; term++) {
      terms[to++] = indices[term];
      terms[to++] = factorBits[term];
    }
    for (let k = 0; k < width; k++)
      labels[at * width + k] = targets[row * width + k] + (areChances ? means[k] : 0);
  }
  const size = (keys.length + 1) * width;
  const [rowWeights, weights, gradient, loss] = [rows.length, size, size, 1].map((count) =>
    arena.allocate(Float64Array, LANES * count),
  );
  const task = {
    kind: !areChances ? SQUARED : width === 1 ? LOGISTIC : SOFTMAX,
    rows: rows.length,
    width,
    termCount: keys.length,
    offsets: starts.byteOffset,
    terms: terms.byteOffset,
    labels: labels.byteOffset,
    rowWeights: rowWeights.byteOffset,
    weights: weights.byteOffset,
    gradient: gradient.byteOffset,
    loss: loss.byteOffset,
  };
  return {
    rowWeights,
    weights,
    gradient,
    loss,
    add: () => executor.run(kernels.addLosses, [task], 0),
  };
}
