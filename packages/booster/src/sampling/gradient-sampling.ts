// Draws each row with a chance in proportion to the size of its derivatives, up to 1, and divides
// them by that chance (Ibragimov and Gusev 2019). docs/method.md derives it.
import { exponentOf, outputsIn, powerOfTwo, type TreeGradients } from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import { type Gradients, rowBitsOf } from "../gradients/gradients.js";
import type { Run } from "../rows/run.js";
import type { RowDraw } from "./row-draw.js";

/** A size below the limit is summed as a whole number of about so many bits. */
const SIZE_BITS = 21;
/** The search for the limit ends when a step moves it by less than this share. Its error is about the square of that. */
const SETTLED = 1 / 256;
const MOST_STEPS = 64;
/** Factors stay within this power of two, as float32 must, and so the limit stays above `LEAST_LIMIT`. */
const LARGEST_EXPONENT = 126;
const LEAST_LIMIT = 1e-30;
/** Rough nanoseconds per row, or per row and output. */
const COST = { measure: 1, sum: 0.3, draw: 1.5 };

export function gradientBasedDraw(
  { rows, position, plan, executor }: Run,
  source: Gradients,
  outputs: number,
): RowDraw {
  const { arena } = executor;
  const { planeBytes } = source;
  const wanted = Math.max(1, Math.floor(position.totalRows * plan.settings.subsample));
  const blocks = source.blocksFor(outputs);
  const sizes = arena.allocate(Float32Array, planeBytes / 8).byteOffset;
  const totals = arena.allocate(BigInt64Array, 2 * blocks.length);
  const peaks = arena.allocate(Float32Array, 2 * outputs * blocks.length);
  const tasks = blocks.map(([first, end], block) => ({
    pairs: 0,
    planeBytes,
    outputs,
    rows: end - first,
    offset: position.offset + first,
    sizes: sizes + 4 * first,
    out: totals.byteOffset + 16 * block,
    peaks: peaks.byteOffset + 8 * outputs * block,
    factor: 0,
    limit: 0,
    scale: 0,
    key: 0,
  }));

  /** Sums the sizes under a limit, by one of the two kernels that do, and gives the next limit. 0 draws every row. */
  async function step(
    kernel: typeof kernels.measureRows,
    limit: number,
    cost: number,
  ): Promise<number> {
    const scale = powerOfTwo(SIZE_BITS - exponentOf(limit));
    for (const task of tasks) [task.limit, task.scale] = [limit, scale];
    await executor.run(kernel, tasks, rows.rows * cost);
    const summed = new BigInt64Array(2);
    for (let at = 0; at < totals.length; at++) summed[at % 2] += totals[at];
    await plan.collective.allReduce(summed);
    const [certain, sum] = [Number(summed[0]), Number(summed[1]) / scale];
    if (sum === 0) return 0;
    const next = certain < wanted ? Math.min(limit, sum / (wanted - certain)) : limit;
    return Math.fround(Math.max(LEAST_LIMIT, next));
  }

  /** The size from which a row is certain to be drawn. From above, each step falls towards it and never past it. */
  async function findLimit(): Promise<number> {
    // No size reaches this, and the mean size divided by the share that is wanted cannot pass it.
    let limit = Math.fround((2 * Math.sqrt(outputs) * position.totalRows) / wanted);
    let next = await step(kernels.measureRows, limit, outputs * COST.measure);
    for (let steps = 1; next > 0 && next < (1 - SETTLED) * limit && steps < MOST_STEPS; steps++) {
      limit = next;
      next = await step(kernels.sumSizes, limit, COST.sum);
    }
    return next;
  }

  return async (gradients, key) => {
    const factor = factorFor(gradients, position.totalRows);
    for (const [block, task] of tasks.entries()) {
      task.pairs = gradients.pairs.byteOffset + 8 * blocks[block][0];
      task.factor = factor;
      task.key = key;
    }
    const limit = await findLimit();
    if (limit === 0) return gradients;
    for (const task of tasks) task.limit = limit;
    await executor.run(kernels.drawBySize, tasks, rows.rows * outputs * COST.draw);
    const planes = outputsIn(gradients).map(({ pairs }) => pairs);
    return source.scaledBy(peaks, planes);
  };
}

/** A power of two that brings every derivative below 1. */
function factorFor(gradients: TreeGradients, rows: number): number {
  const scales = outputsIn(gradients).flatMap(({ gradScale, hessScale }) => [gradScale, hessScale]);
  const exponent = exponentOf(Math.min(...scales)) - rowBitsOf(rows);
  return powerOfTwo(Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, exponent)));
}
