import { outputsIn, type TreeGradients } from "@gbt/core";
import type { UniformDraw } from "@gbt/core/internal";
import * as kernels from "../generated/kernels.js";
import type { Gradients } from "../gradients/gradients.js";
import type { Run } from "../rows/run.js";
import type { BoosterSettings } from "../settings/parameters.js";
import { gradientBasedDraw } from "./gradient-sampling.js";
import type { RowDraw } from "./row-draw.js";
import { keysByTree } from "./tree-keys.js";

const DRAWS = 0x1_0000_0000;
/** Rough nanoseconds per row and output. */
const SAMPLE_COST = 1;

/** Chooses the rows that a tree is fitted to. */
export interface RowSampler {
  /** The gradients with zeros for the rows that are not drawn. `tree` counts from 0 within the round. */
  sample(
    gradients: TreeGradients,
    round: number,
    tree: number,
  ): TreeGradients | Promise<TreeGradients>;
}

const METHODS = { uniform: uniformDraw, gradient_based: gradientBasedDraw };

/** For trees that are fitted to so many `outputs` at once. */
export function rowSamplerOf(run: Run, source: Gradients, outputs: number): RowSampler {
  const { subsample, samplingMethod, seed, numParallelTree } = run.plan.settings;
  if (subsample === 1) return { sample: (all) => all };
  const draw = METHODS[samplingMethod](run, source, outputs);
  // The other trees of a forest need the same gradients again.
  const copies = numParallelTree > 1 ? source.allocatePlanes(outputs) : undefined;
  const keyOf = keysByTree(seed, "rows");
  return {
    sample: (gradients, round, tree) =>
      draw(copies ? copyInto(gradients, copies) : gradients, keyOf(round, tree)),
  };
}

/** The same choice for a device to make, unless it depends on the gradients. */
export function uniformDrawsOf({
  subsample,
  samplingMethod,
  seed,
}: BoosterSettings): ((round: number, tree: number) => UniformDraw) | undefined {
  if (subsample < 1 && METHODS[samplingMethod] !== uniformDraw) return undefined;
  const keyOf = keysByTree(seed, "rows");
  return (round, tree) => ({ key: keyOf(round, tree), lastKept: lastKeptOf(subsample) });
}

function lastKeptOf(subsample: number): number {
  return Math.ceil(subsample * DRAWS) - 1;
}

function copyInto(gradients: TreeGradients, planes: readonly Float32Array[]): TreeGradients {
  const [first, ...others] = outputsIn(gradients).map(({ pairs, gradScale, hessScale }, output) => {
    planes[output].set(pairs);
    return { pairs: planes[output], gradScale, hessScale };
  });
  return { ...first, others };
}

function uniformDraw(
  { rows, position, plan, executor }: Run,
  source: Gradients,
  outputs: number,
): RowDraw {
  const lastKept = lastKeptOf(plan.settings.subsample);
  const { planeBytes } = source;
  const blocks = source.blocksFor(outputs);
  return (gradients, key) => {
    const tasks = blocks.map(([first, end]) => ({
      pairs: gradients.pairs.byteOffset + 8 * first,
      planeBytes,
      outputs,
      rows: end - first,
      offset: position.offset + first,
      key,
      lastKept,
    }));
    return executor
      .run(kernels.sampleRows, tasks, rows.rows * outputs * SAMPLE_COST)
      .then(() => gradients);
  };
}
