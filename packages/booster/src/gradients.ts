import {
  type Derivatives,
  GbtError,
  type Objective,
  shortestFloat32,
  type TreeGradients,
} from "@gbt/core";
import {
  type Accelerated,
  allMax,
  type DeriveTask,
  type Executor,
  evenPart,
  exponentOf,
  powerOfTwo,
  ranges,
  type TaskOf,
} from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import type { Position } from "./all-rows.js";
import * as kernels from "./generated/kernels.js";
import { BLOCK_MARGINS, ObjectiveCalls, when } from "./objective-calls.js";
import type { Plan } from "./options.js";

/** Kernels take four rows at a time; sixteen keep blocks on their own cache lines. */
const ROW_MULTIPLE = 16;
/** A sum of integers must stay below 2⁶², and each below 2⁵¹ for the kernels' conversion. */
const SUM_BITS = 62;
const ROW_BITS = 51;
const PEAK_ROWS = 1 << 16;
const STAGED_ROWS = 1 << 18;
/** Rough nanoseconds per margin. */
const COST = { derive: 3, peak: 0.5 };

/** The training rows' margins, and the objective's derivatives at them. Both are in the arena. */
export class Gradients {
  /** Row-major. */
  readonly margins: Float32Array;
  readonly #rows: KeptRows;
  readonly #position: Position;
  readonly #plan: Plan;
  readonly #executor: Executor;
  readonly #positive: number;
  /** An objective runs as script, or else as a kernel on these runs of the rows. */
  readonly #calls?: ObjectiveCalls;
  readonly #stages: readonly { fill(): void; readonly tasks: readonly DeriveTask[] }[] = [];
  /** One plane of (gradient, hessian) pairs per output, each padded to ROW_MULTIPLE rows. */
  readonly #pairs: Float32Array;
  readonly #planeLength: number;
  /** The largest |gradient| and |hessian|: of each block and output, and then of each output in all processes. */
  readonly #peaks: Float32Array;
  readonly #peakTasks: readonly TaskOf<typeof kernels.findPeaks>[];
  #largest: number[] = [];

  constructor(rows: KeptRows, position: Position, plan: Plan, executor: Executor) {
    const { arena } = executor;
    const roundUp = (count: number): number => Math.ceil(count / ROW_MULTIPLE) * ROW_MULTIPLE;
    this.#rows = rows;
    this.#position = position;
    this.#plan = plan;
    this.#executor = executor;
    this.#planeLength = 2 * roundUp(rows.rows);
    this.#pairs = arena.allocate(Float32Array, plan.outputs * this.#planeLength);
    this.margins = arena.allocate(Float32Array, rows.rows * plan.outputs);
    const blocks = ranges(rows.rows, evenPart(rows.rows, PEAK_ROWS, executor.threads));
    this.#peaks = arena.allocate(Float32Array, 2 * plan.outputs * blocks.length);
    this.#peakTasks = blocks.map(([first, end], block) => ({
      pairs: this.#pairs.byteOffset + 8 * first,
      planeBytes: 4 * this.#planeLength,
      rows: end - first,
      outputs: plan.outputs,
      out: this.#peaks.byteOffset + 8 * plan.outputs * block,
    }));
    this.#positive = Math.fround(plan.settings.scalePosWeight);

    const { kernel, severalOutputs } = plan.objective.gradients as Accelerated;
    if (!kernel || (plan.outputs > 1 && !severalOutputs)) {
      const arrays = { margins: this.margins, pairs: this.#pairs };
      this.#calls = new ObjectiveCalls(rows, arrays, position, plan, executor);
      return;
    }
    // Under a limit on memory, labels and weights pass through the arena instead of being held twice.
    const limited = (plan.storage?.limit ?? Infinity) < Infinity;
    const staged = limited ? Math.min(rows.rows, STAGED_ROWS) : rows.rows;
    const labels = arena.allocate(Float32Array, staged);
    const weights =
      rows.weights || this.#positive !== 1 ? arena.allocate(Float32Array, staged) : undefined;
    this.#stages = ranges(rows.rows, staged).map(([start, stop]) => ({
      fill: () => {
        labels.set(rows.labels.subarray(start, stop));
        for (let row = start; weights && row < stop; row++)
          weights[row - start] = this.weightOf(row, 0);
      },
      tasks: ranges(
        stop - start,
        roundUp(evenPart(stop - start, BLOCK_MARGINS / plan.outputs, executor.threads)),
      ).map(([first, end]) => ({
        margins: this.margins.byteOffset + 4 * (start + first) * plan.outputs,
        labels: labels.byteOffset + 4 * first,
        weights: weights ? weights.byteOffset + 4 * first : 0,
        pairs: this.#pairs.byteOffset + 8 * (start + first),
        planeBytes: 4 * this.#planeLength,
        rows: end - first,
        outputs: plan.outputs,
      })),
    }));
    if (this.#stages.length === 1) this.#stages[0].fill();
  }

  /** One output's weighted (gradient, hessian) pairs, as of the last `derive`. */
  pairs(output: number): Float32Array {
    const first = output * this.#planeLength;
    return this.#pairs.subarray(first, first + 2 * this.#rows.rows);
  }

  /** Evaluates the objective at the current margins, and refuses what is not finite. Round 0 is the estimate of the base score. */
  async derive(round: number): Promise<void> {
    const { collective } = this.#plan;
    await (this.#calls?.derive(round, this.#store) ?? this.#runKernel());
    await this.#executor.run(kernels.findPeaks, this.#peakTasks, this.margins.length * COST.peak);
    this.#largest = largestOfEach(this.#peaks, 2 * this.#plan.outputs);
    if (collective.size > 1) this.#largest = await allMax(collective, this.#largest);
    const bad = this.#largest.findIndex((peak) => !Number.isFinite(peak));
    if (bad >= 0) this.#refuse(round, bad >> 1);
  }

  async #runKernel(): Promise<void> {
    const { kernel } = this.#plan.objective.gradients as Required<Accelerated> &
      Objective["gradients"];
    const stages = this.#stages;
    for (const { fill, tasks } of stages) {
      if (stages.length > 1) fill();
      await this.#executor.run(kernel, tasks, (this.margins.length * COST.derive) / stages.length);
    }
  }

  /** One output's derivatives with their fixed-point scales. */
  scaled(output: number): TreeGradients {
    return {
      pairs: this.pairs(output),
      gradScale: this.scaleFor(this.#largest[2 * output]),
      hessScale: this.scaleFor(this.#largest[2 * output + 1]),
    };
  }

  /** The power of two that gives the largest value as many bits as a sum over all rows allows. */
  scaleFor(peak: number): number {
    return scaleFor(peak, this.#position.totalRows);
  }

  /** Room for a copy of one output's pairs. */
  allocatePairs(): Float32Array {
    return this.#executor.arena
      .allocate(Float32Array, this.#planeLength)
      .subarray(0, 2 * this.#rows.rows);
  }

  #refuse(round: number, output: number): never {
    const pairs = this.pairs(output);
    const bad = pairs.findIndex((value) => !Number.isFinite(value));
    const { objective, outputs } = this.#plan;
    const { labels, targets } = this.#rows;
    const row = bad >> 1;
    const detail =
      bad < 0
        ? "a derivative that is not finite in another process"
        : `a ${bad % 2 ? "hessian" : "gradient"} of ${pairs[bad]} at ${this.#rows.place(row)} (label ` +
          `${shortestFloat32(labels[row * targets + (output % targets)])}, margin ${shortestFloat32(this.margins[row * outputs + output])})`;
    throw new GbtError(
      "INVALID_GRADIENT",
      `${when(round)}, the objective ${objective.name} gave ${detail}. It must fill every entry ` +
        "with a number that stays finite as a float32 when weighted; rescale very large labels or weights.",
    );
  }

  weightOf(row: number, output: number): number {
    const { targets, labels, weights } = this.#rows;
    const weight = weights ? weights[row] : 1;
    return labels[row * targets + (output % targets)] === 1
      ? Math.fround(weight * this.#positive)
      : weight;
  }

  readonly #store = (first: number, end: number, { grad, hess }: Derivatives): void => {
    const { outputs, objective } = this.#plan;
    const weighted = !objective.appliesWeights && (this.#rows.weights || this.#positive !== 1);
    for (let output = 0; output < outputs; output++) {
      const pairs = this.pairs(output);
      for (let row = first, from = output; row < end; row++, from += outputs) {
        const weight = weighted ? this.weightOf(row, output) : 1;
        pairs[2 * row] = grad[from] * weight;
        pairs[2 * row + 1] = hess[from] * weight;
      }
    }
  };
}

/** Over records of so many fields. NaN wins. */
function largestOfEach(records: Float32Array, fields: number): number[] {
  const largest = new Array<number>(fields).fill(0);
  for (let at = 0; at < records.length; at++)
    largest[at % fields] = Math.max(largest[at % fields], records[at]);
  return largest;
}

export function scaleFor(peak: number, rows: number): number {
  if (peak === 0) return 1;
  const rowBits = rows <= 1 ? 0 : exponentOf(rows - 1) + 1;
  return powerOfTwo(Math.min(ROW_BITS, SUM_BITS - rowBits) - exponentOf(peak) - 1);
}
