// Splits are searched on a few random mixtures of the outputs' gradients, each with the outputs'
// mean hessian (Iosipoi and Vakhrushev 2022). docs/method.md derives it.

import { random, type TreeGradients } from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import type { Gradients } from "../gradients/gradients.js";
import type { Run } from "../rows/run.js";
import { keysByTree } from "./tree-keys.js";

/** Rough nanoseconds per row, output and mixture. */
const PROJECTION_COST = 0.4;

/** Gives what a tree's splits are fitted to. `tree` counts from 0 within the round. */
export type Sketch = (
  gradients: TreeGradients,
  round: number,
  tree: number,
) => TreeGradients | Promise<TreeGradients>;

export function sketchOf({ rows, plan, executor }: Run, source: Gradients): Sketch {
  const { outputs, searchedOutputs: size } = plan;
  if (size === outputs) return (all) => all;
  const { arena } = executor;
  const { planeBytes } = source;
  const blocks = source.blocksFor(outputs);
  const planes = source.allocatePlanes(size);
  const weights = arena.allocate(Float32Array, 2 * size * outputs).fill(1 / outputs);
  const peaks = arena.allocate(Float32Array, 2 * size * blocks.length);
  // Even draws within this of zero have a variance of 1 ÷ size.
  const widest = Math.sqrt(3 / size);
  const keyOf = keysByTree(plan.settings.seed, "sketch");

  return async ({ pairs }, round, tree) => {
    const key = keyOf(round, tree);
    for (let at = 0; at < size * outputs; at++)
      weights[2 * at] = widest * (2 * random(key, at) - 1);
    const tasks = blocks.map(([first, end], block) => ({
      pairs: pairs.byteOffset + 8 * first,
      planeBytes,
      outputs,
      rows: end - first,
      weights: weights.byteOffset,
      size,
      out: planes[0].byteOffset + 8 * first,
      peaks: peaks.byteOffset + 8 * size * block,
    }));
    await executor.run(kernels.projectOutputs, tasks, rows.rows * outputs * size * PROJECTION_COST);
    return source.scaledBy(peaks, planes);
  };
}
