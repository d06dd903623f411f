import {
  allMax,
  type Executor,
  exponentOf,
  GbtError,
  powerOfTwo,
  ranges,
  shortestFloat32,
  type TreeGradients,
} from "@gbt/core";
import { evenPart } from "@gbt/core/internal";
import type { Plan } from "../plan/plan.js";
import type { Position } from "../rows/all-rows.js";
import type { KeptRows } from "../rows/kept-rows.js";
import { type Deriver, deriverOf, paddedRows } from "./derivers.js";
import { BLOCK_MARGINS, describeRound } from "./objective-calls.js";

/** A sum of integers must stay below 2⁶², and each below 2⁵¹ for the kernels' conversion. */
const SUM_BITS = 62;
const ROW_BITS = 51;

/** The training rows' margins, and the objective's derivatives at them. Both are in the arena. */
export class Gradients {
  /** Row-major. */
  readonly margins: Float32Array;
  readonly #rows: KeptRows;
  readonly #position: Position;
  readonly #plan: Plan;
  readonly #executor: Executor;
  readonly #positiveLabel: number;
  readonly #positive: number;
  readonly #deriver: Deriver;
  /** One plane of (gradient, hessian) pairs per output, each of `paddedRows`. */
  readonly #pairs: Float32Array;
  readonly #planeLength: number;
  readonly #planes: readonly Float32Array[];
  /** Each output's largest |gradient| and |hessian|, in all processes. */
  #largest: number[] = [];

  constructor(
    rows: KeptRows,
    positiveLabel: number,
    position: Position,
    plan: Plan,
    executor: Executor,
  ) {
    const { arena } = executor;
    this.#rows = rows;
    this.#position = position;
    this.#plan = plan;
    this.#executor = executor;
    this.#planeLength = 2 * paddedRows(rows.rows);
    this.#pairs = arena.allocate(Float32Array, plan.outputs * this.#planeLength);
    this.#planes = this.#planesOf(this.#pairs);
    this.margins = arena.allocate(Float32Array, rows.rows * plan.outputs);
    this.#positiveLabel = positiveLabel;
    this.#positive = Math.fround(plan.settings.scalePosWeight);
    const weighted = rows.weights !== undefined || this.#positive !== 1;
    const weightOf = weighted ? this.weightOf.bind(this) : undefined;
    const arrays = { margins: this.margins, pairs: this.#pairs };
    this.#deriver = deriverOf({ rows, position, plan, executor, weightOf, ...arrays });
  }

  /** One output's weighted (gradient, hessian) pairs, as of the last `derive`. */
  pairs(output: number): Float32Array {
    return this.#planes[output];
  }

  /** How far one output's pairs lie from the next one's. */
  get planeBytes(): number {
    return 4 * this.#planeLength;
  }

  /** The rows, in blocks for tasks that read so many planes. */
  blocksFor(planes: number): [first: number, end: number][] {
    const { rows } = this.#rows;
    return ranges(rows, paddedRows(evenPart(rows, BLOCK_MARGINS / planes, this.#executor.threads)));
  }

  /** Evaluates the objective at the current margins, and refuses what is not finite. Round 0 is the estimate of the base score. */
  derive(round: number): Promise<void> {
    const { collective, outputs } = this.#plan;
    return this.#deriver.derive(round).then(() => {
      const own = largestOfEach(this.#deriver.peaks, 2 * outputs);
      if (collective.size === 1) return this.#accept(own, round);
      return allMax(collective, own).then((all) => this.#accept(all, round));
    });
  }

  #accept(largest: number[], round: number): void {
    this.#largest = largest;
    if (!largest.every(Number.isFinite))
      this.#refuse(round, largest.findIndex((peak) => !Number.isFinite(peak)) >> 1);
  }

  /** One output's derivatives with their fixed-point scales. */
  scaled(output: number): TreeGradients {
    return {
      pairs: this.pairs(output),
      gradScale: this.scaleFor(this.#largest[2 * output]),
      hessScale: this.scaleFor(this.#largest[2 * output + 1]),
    };
  }

  /** Every output's, for a tree that is fitted to all of them. */
  allScaled(): TreeGradients {
    return this.#scaledAll(this.#planes, this.#largest);
  }

  /** The same for planes that were worked out from those. `peaks` has `findPeaks`' results for this process's blocks. */
  async scaledBy(peaks: Float32Array, planes: readonly Float32Array[]): Promise<TreeGradients> {
    const largest = await allMax(this.#plan.collective, largestOfEach(peaks, 2 * planes.length));
    if (largest.every(Number.isFinite)) return this.#scaledAll(planes, largest);
    throw new GbtError(
      "INVALID_GRADIENT",
      `The derivatives of ${this.#plan.objective.name} overflow a float32 when sampled or mixed. Rescale very large labels or weights.`,
    );
  }

  #scaledAll(planes: readonly Float32Array[], largest: readonly number[]): TreeGradients {
    const [first, ...others] = planes.map((pairs, plane) => ({
      pairs,
      gradScale: this.scaleFor(largest[2 * plane]),
      hessScale: this.scaleFor(largest[2 * plane + 1]),
    }));
    return others.length > 0 ? { ...first, others } : first;
  }

  /** The power of two that gives the largest value as many bits as a sum over all rows allows. */
  scaleFor(peak: number): number {
    return scaleFor(peak, this.#position.totalRows);
  }

  /** Room for so many outputs' pairs. */
  allocatePlanes(count: number): Float32Array[] {
    const length = count * this.#planeLength;
    return this.#planesOf(this.#executor.arena.allocate(Float32Array, length), count);
  }

  #planesOf(all: Float32Array, count = this.#plan.outputs): Float32Array[] {
    return Array.from({ length: count }, (_, plane) =>
      all.subarray(plane * this.#planeLength, plane * this.#planeLength + 2 * this.#rows.rows),
    );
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
      `${describeRound(round)}, the objective ${objective.name} gave ${detail}. It must fill every entry ` +
        "with a number that stays finite as a float32 when weighted; rescale very large labels or weights.",
    );
  }

  weightOf(row: number, output: number): number {
    const { targets, labels, weights } = this.#rows;
    const weight = weights ? weights[row] : 1;
    return labels[row * targets + (output % targets)] === this.#positiveLabel
      ? Math.fround(weight * this.#positive)
      : weight;
  }
}

/** Over records of so many fields. NaN wins. */
function largestOfEach(records: Float32Array, fields: number): number[] {
  const largest = new Array<number>(fields).fill(0);
  for (let at = 0; at < records.length; at++)
    largest[at % fields] = Math.max(largest[at % fields], records[at]);
  return largest;
}

/** No row's derivative, as an integer, is above 2 to this power. */
export function rowBitsOf(rows: number): number {
  return Math.min(ROW_BITS, SUM_BITS - (rows <= 1 ? 0 : exponentOf(rows - 1) + 1));
}

export function scaleFor(peak: number, rows: number): number {
  return peak === 0 ? 1 : powerOfTwo(rowBitsOf(rows) - exponentOf(peak) - 1);
}
