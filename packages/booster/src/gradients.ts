import { GbtError, randomKey, shortestFloat32, type TreeGradients } from "@gbt/core";
import {
  type Accelerated,
  allMax,
  type Executor,
  exponentOf,
  powerOfTwo,
  ranges,
} from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import { wasm } from "./generated/wasm.js";
import type { Plan } from "./options.js";

/** About how many margins go to one call of an objective or a kernel. */
const BLOCK_MARGINS = 16_384;
/** Kernels take four rows at a time; sixteen keep blocks on their own cache lines. */
const ROW_MULTIPLE = 16;
/** A sum of integers must stay below 2⁶², and each below 2⁵¹ for the kernels' conversion. */
const SUM_BITS = 62;
const ROW_BITS = 51;
const DRAWS = 0x1_0000_0000;
/** Rough nanoseconds per margin. */
const COST = { derive: 3, peak: 0.5, sample: 1 };

const findPeaks = { wasm, name: "findPeaks" };
const sampleRows = { wasm, name: "sampleRows" };

export interface Position {
  /** The global index of this process's first row, and the rows in all processes. */
  readonly offset: number;
  readonly totalRows: number;
}

/** The training rows' margins, and the objective's derivatives at them. Both are in the arena. */
export class Gradients {
  /** Row-major. */
  readonly margins: Float32Array;
  readonly #rows: KeptRows;
  readonly #position: Position;
  readonly #plan: Plan;
  readonly #executor: Executor;
  readonly #labels: Float32Array;
  readonly #weights?: Float32Array;
  /** One plane of (gradient, hessian) pairs per output, each padded to ROW_MULTIPLE rows. */
  readonly #pairs: Float32Array;
  readonly #planeLength: number;
  readonly #blocks: readonly (readonly [number, number])[];
  readonly #peaks: Float32Array;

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
    this.#blocks = ranges(rows.rows, roundUp(BLOCK_MARGINS / plan.outputs));
    this.#peaks = arena.allocate(Float32Array, 2 * Math.ceil(rows.rows / BLOCK_MARGINS));
    this.#labels = arena.allocate(Float32Array, rows.rows);
    this.#labels.set(rows.labels);

    const positive = Math.fround(plan.settings.scalePosWeight);
    if (!rows.weights && positive === 1) return;
    this.#weights = arena.allocate(Float32Array, rows.rows);
    for (let row = 0; row < rows.rows; row++) {
      this.#weights[row] = (rows.weights?.[row] ?? 1) * (rows.labels[row] === 1 ? positive : 1);
    }
  }

  /** One output's weighted (gradient, hessian) pairs, as of the last `derive`. */
  pairs(output: number): Float32Array {
    const first = output * this.#planeLength;
    return this.#pairs.subarray(first, first + 2 * this.#rows.rows);
  }

  /** Evaluates the objective at the current margins. Round 0 is the estimate of the base score. */
  async derive(round: number): Promise<void> {
    const { objective, outputs } = this.#plan;
    const { kernel, severalOutputs } = objective.gradients as Accelerated;
    if (!kernel || (outputs > 1 && !severalOutputs)) return this.#deriveInScript(round);
    const tasks = this.#blocks.map(([first, end]) => [
      this.margins.byteOffset + 4 * first * outputs,
      this.#labels.byteOffset + 4 * first,
      this.#weights ? this.#weights.byteOffset + 4 * first : 0,
      this.#pairs.byteOffset + 8 * first,
      4 * this.#planeLength,
      end - first,
      outputs,
    ]);
    await this.#executor.run(kernel, tasks, this.margins.length * COST.derive);
  }

  /** Checks one output's derivatives, chooses their fixed-point scales, and samples the rows. */
  async forTree(round: number, output: number): Promise<TreeGradients> {
    const { subsample, seed } = this.#plan.settings;
    const { offset, totalRows } = this.#position;
    const { rows } = this.#rows;
    const pairs = this.pairs(output);
    const [gradPeak, hessPeak] = await this.checkedPeaks(round, output);
    if (subsample < 1) {
      const draw = [randomKey(seed, "rows", round, output), Math.ceil(subsample * DRAWS) - 1];
      const tasks = ranges(rows, BLOCK_MARGINS).map(([first, end]) => {
        return [pairs.byteOffset + 8 * first, end - first, offset + first, ...draw];
      });
      await this.#executor.run(sampleRows, tasks, rows * COST.sample);
    }
    return {
      pairs,
      gradScale: scaleFor(gradPeak, totalRows),
      hessScale: scaleFor(hessPeak, totalRows),
    };
  }

  /** The largest |gradient| and |hessian| in all processes. Refuses any that is not finite. */
  async checkedPeaks(round: number, output: number): Promise<number[]> {
    const pairs = this.pairs(output);
    const { rows } = this.#rows;
    const tasks = ranges(rows, BLOCK_MARGINS).map(([first, end], block) => {
      return [pairs.byteOffset + 8 * first, end - first, this.#peaks.byteOffset + 8 * block];
    });
    await this.#executor.run(findPeaks, tasks, rows * COST.peak);
    const local = [0, 0];
    this.#peaks.forEach((peak, i) => {
      local[i % 2] = Math.max(local[i % 2], peak);
    });
    const peaks = await allMax(this.#plan.collective, local);
    if (peaks.every(Number.isFinite)) return peaks;

    const bad = pairs.findIndex((value) => !Number.isFinite(value));
    const { objective, outputs } = this.#plan;
    const row = bad >> 1;
    const detail =
      bad < 0
        ? "a derivative that is not finite in another process"
        : `a ${bad % 2 ? "hessian" : "gradient"} of ${pairs[bad]} at ${this.#rows.place(row)} (label ` +
          `${shortestFloat32(this.#labels[row])}, margin ${shortestFloat32(this.margins[row * outputs + output])})`;
    throw new GbtError(
      "INVALID_GRADIENT",
      `${when(round)}, the objective ${objective.name} gave ${detail}. It must fill every entry ` +
        "with a number that stays finite as a float32 when weighted; rescale very large labels or weights.",
    );
  }

  async #deriveInScript(round: number): Promise<void> {
    const { objective, outputs } = this.#plan;
    const size = (this.#blocks[0]?.[1] ?? 0) * outputs;
    const buffers = { grad: new Float32Array(size), hess: new Float32Array(size) };
    for (const [first, end] of this.#blocks) {
      const margins = this.margins.subarray(first * outputs, end * outputs);
      const labels = this.#labels.subarray(first, end);
      // An entry that the objective forgets is then caught, instead of keeping an old value.
      const grad = buffers.grad.subarray(0, margins.length).fill(NaN);
      const hess = buffers.hess.subarray(0, margins.length).fill(NaN);
      try {
        objective.gradients(
          { margins, labels, outputs, offset: this.#position.offset + first },
          { grad, hess },
        );
      } catch (cause) {
        // It stopped at the first row that it left unfilled.
        const stop = grad.findIndex((value, i) => Number.isNaN(value + hess[i]));
        const row = stop < 0 ? end - 1 : first + Math.floor(stop / outputs);
        throw new GbtError(
          "INVALID_GRADIENT",
          `${when(round)}, the objective ${objective.name} threw at or after ${this.#rows.place(row)}: ${cause}`,
          { cause },
        );
      }
      this.#storeWeighted(first, end, grad, hess);
      await this.#executor.breathe();
    }
  }

  #storeWeighted(first: number, end: number, grad: Float32Array, hess: Float32Array): void {
    const { outputs } = this.#plan;
    const weights = this.#weights;
    for (let output = 0; output < outputs; output++) {
      const pairs = this.pairs(output);
      for (let row = first, from = output; row < end; row++, from += outputs) {
        const weight = weights ? weights[row] : 1;
        pairs[2 * row] = grad[from] * weight;
        pairs[2 * row + 1] = hess[from] * weight;
      }
    }
  }
}

function when(round: number): string {
  return round === 0 ? "Before round 1, while estimating the base score" : `In round ${round}`;
}

/** The power of two that gives the largest value as many bits as a sum over all rows allows. */
export function scaleFor(peak: number, rows: number): number {
  if (peak === 0) return 1;
  const rowBits = rows <= 1 ? 0 : exponentOf(rows - 1) + 1;
  return powerOfTwo(Math.min(ROW_BITS, SUM_BITS - rowBits) - exponentOf(peak) - 1);
}
