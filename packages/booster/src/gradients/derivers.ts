// The two ways to evaluate an objective: by its kernel, or by its own functions.

import { type Derivatives, type Executor, type Kernel, ranges } from "@gbt/core";
import type { Accelerated, DeriveTask } from "@gbt/core/internal";
import { evenPart } from "@gbt/core/internal";
import * as kernels from "../generated/kernels.js";
import type { Plan } from "../plan/plan.js";
import type { Position } from "../rows/all-rows.js";
import type { KeptRows } from "../rows/kept-rows.js";
import { BLOCK_MARGINS, ObjectiveCalls } from "./objective-calls.js";

/** Kernels take four rows at a time; sixteen keep blocks on their own cache lines. */
const ROW_MULTIPLE = 16;
const PEAK_ROWS = 1 << 16;
const STAGED_ROWS = 1 << 18;
/** Rough nanoseconds per margin. */
const COST = { derive: 3.5, peak: 0.5 };

export interface Deriver {
  /** Fills the pairs and the peaks from the current margins. */
  derive(round: number): Promise<void>;
  /** For each block of rows: each output's largest |gradient| and |hessian|. */
  readonly peaks: Float32Array;
}

interface DeriverInputs {
  readonly rows: KeptRows;
  readonly position: Position;
  readonly plan: Plan;
  readonly executor: Executor;
  /** In the arena. The pairs have a plane of `paddedRows` for each output. */
  readonly margins: Float32Array;
  readonly pairs: Float32Array;
  /** Absent if every weight is 1. */
  readonly weightOf?: (row: number, output: number) => number;
}

export function paddedRows(rows: number): number {
  return Math.ceil(rows / ROW_MULTIPLE) * ROW_MULTIPLE;
}

export function deriverOf(inputs: DeriverInputs): Deriver {
  const { objective, outputs } = inputs.plan;
  const { kernel, severalOutputs } = objective.gradients as Accelerated;
  return kernel && (outputs === 1 || severalOutputs) ? byKernel(kernel, inputs) : byCalls(inputs);
}

function byKernel(
  kernel: Kernel<DeriveTask>,
  { rows, plan: { outputs, storage, settings }, executor, margins, pairs, weightOf }: DeriverInputs,
): Deriver {
  const { arena, threads } = executor;
  // Under a limit on memory, labels and weights pass through the arena instead of being held twice.
  const limited = (storage?.limit ?? Infinity) < Infinity;
  const staged = limited ? Math.min(rows.rows, STAGED_ROWS) : rows.rows;
  const labels = arena.allocate(Float32Array, staged);
  const weights = weightOf && arena.allocate(Float32Array, staged);
  const blockRows = paddedRows(evenPart(staged, BLOCK_MARGINS / outputs, threads));
  const stageBlocks = ranges(staged, blockRows).length;
  const spans = ranges(rows.rows, staged);
  const peaks = arena.allocate(Float32Array, 2 * outputs * stageBlocks * spans.length);
  const stages = spans.map(([start, stop], stage) => {
    const tasks = ranges(stop - start, blockRows).map(([first, end], block) => ({
      margins: margins.byteOffset + 4 * (start + first) * outputs,
      labels: labels.byteOffset + 4 * first,
      weights: weights ? weights.byteOffset + 4 * first : 0,
      pairs: pairs.byteOffset + 8 * (start + first),
      planeBytes: pairs.byteLength / outputs,
      rows: end - first,
      outputs,
      peaks: peaks.byteOffset + 8 * outputs * (stage * stageBlocks + block),
    }));
    const cost = (stop - start) * outputs * COST.derive;
    return {
      fill(): void {
        labels.set(rows.labels.subarray(start, stop));
        if (settings.scalePosWeight === 1) weights?.set(rows.weights?.subarray(start, stop) ?? []);
        else
          for (let row = start; weights && row < stop; row++)
            weights[row - start] = weightOf(row, 0);
      },
      run: () => executor.run(kernel, tasks, cost),
    };
  });
  if (stages.length === 1) {
    stages[0].fill();
    return { derive: stages[0].run, peaks };
  }
  return {
    async derive() {
      for (const { fill, run } of stages) {
        fill();
        await run();
      }
    },
    peaks,
  };
}

function byCalls({
  rows,
  position,
  plan,
  executor,
  margins,
  pairs,
  weightOf,
}: DeriverInputs): Deriver {
  const { outputs, objective } = plan;
  const blocks = ranges(rows.rows, evenPart(rows.rows, PEAK_ROWS, executor.threads));
  const peaks = executor.arena.allocate(Float32Array, 2 * outputs * blocks.length);
  const tasks = blocks.map(([first, end], block) => ({
    pairs: pairs.byteOffset + 8 * first,
    planeBytes: pairs.byteLength / outputs,
    rows: end - first,
    outputs,
    out: peaks.byteOffset + 8 * outputs * block,
  }));
  const calls = new ObjectiveCalls(rows, { margins, pairs }, position, plan, executor);
  const weigh = objective.appliesWeights ? undefined : weightOf;

  function store(first: number, end: number, { grad, hess }: Derivatives): void {
    for (let output = 0; output < outputs; output++) {
      const plane = pairs.subarray((output * pairs.length) / outputs);
      for (let row = first, from = output; row < end; row++, from += outputs) {
        const weight = weigh ? weigh(row, output) : 1;
        plane[2 * row] = grad[from] * weight;
        plane[2 * row + 1] = hess[from] * weight;
      }
    }
  }

  return {
    async derive(round) {
      await calls.derive(round, store);
      await executor.run(kernels.findPeaks, tasks, margins.length * COST.peak);
    },
    peaks,
  };
}
