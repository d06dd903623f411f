import { randomKey, type TreeGradients } from "@gbt/core";
import { extendKey, type TaskOf } from "@gbt/core/internal";
import * as kernels from "./generated/kernels.js";
import type { Gradients } from "./gradients.js";
import { BLOCK_MARGINS } from "./objective-calls.js";
import type { Run } from "./rounds.js";

const DRAWS = 0x1_0000_0000;
/** Rough nanoseconds per row. */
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

export function rowSamplerOf(run: Run, gradients: Gradients): RowSampler {
  return run.plan.settings.subsample < 1 ? uniformRows(run, gradients) : { sample: (all) => all };
}

function uniformRows({ rows, position, plan, executor }: Run, source: Gradients): RowSampler {
  const { subsample, seed, numParallelTree } = plan.settings;
  const lastKept = Math.ceil(subsample * DRAWS) - 1;
  // The other trees of a forest need the same gradients again.
  const copy = numParallelTree > 1 ? source.allocatePairs() : undefined;
  const rowsKey = randomKey(seed, "rows");
  return {
    sample(gradients, round, tree) {
      copy?.set(gradients.pairs);
      const pairs = copy ?? gradients.pairs;
      const key = extendKey(extendKey(rowsKey, round), tree);
      const tasks: TaskOf<typeof kernels.sampleRows>[] = [];
      for (let first = 0; first < rows.rows; first += BLOCK_MARGINS) {
        tasks.push({
          pairs: pairs.byteOffset + 8 * first,
          rows: Math.min(BLOCK_MARGINS, rows.rows - first),
          offset: position.offset + first,
          key,
          lastKept,
        });
      }
      return executor
        .run(kernels.sampleRows, tasks, rows.rows * SAMPLE_COST)
        .then(() => (copy ? { ...gradients, pairs } : gradients));
    },
  };
}
