import {
  allCount,
  type Derivatives,
  ExactSum,
  type Executor,
  GbtError,
  type Objective,
  type RowBlock,
  randomKey,
  ranges,
} from "@gbt/core";
import { type Accelerated, checkFilled, type DeriveGroups, mapSide } from "@gbt/core/internal";
import type { Plan } from "../plan/plan.js";
import { meanGroupWeight, type Position, totalWeight } from "../rows/all-rows.js";
import type { KeptRows } from "../rows/kept-rows.js";

/** About how many margins go to one call of an objective or a kernel. */
export const BLOCK_MARGINS = 16_384;

interface Span {
  readonly first: number;
  readonly end: number;
  readonly groups?: Uint32Array;
}

export function describeRound(round: number): string {
  return round === 0 ? "Before round 1, while estimating the base score" : `In round ${round}`;
}

/** Calls an objective's own functions, on blocks of rows as its scope allows, or its kernel for groups. */
export class ObjectiveCalls {
  readonly #rows: KeptRows;
  readonly #margins: Float32Array;
  readonly #position: Position;
  readonly #plan: Plan;
  readonly #executor: Executor;
  readonly #spans: readonly Span[];
  /** The most margins in a block. */
  readonly #size: number;
  readonly #deriveGroups?: DeriveGroups;
  #totalWeight?: number;
  #meanGroupWeight?: number;

  constructor(
    rows: KeptRows,
    { margins, pairs }: Record<"margins" | "pairs", Float32Array>,
    position: Position,
    plan: Plan,
    executor: Executor,
  ) {
    const { objective, outputs } = plan;
    const blockRows = objective.scope === "all" ? rows.rows : Math.ceil(BLOCK_MARGINS / outputs);
    this.#rows = rows;
    this.#margins = margins;
    this.#position = position;
    this.#plan = plan;
    this.#executor = executor;
    this.#spans =
      objective.scope === "group"
        ? wholeGroups(rows.groups as Uint32Array, blockRows)
        : ranges(rows.rows, blockRows).map(([first, end]) => ({ first, end }));
    this.#size = this.#spans.reduce(
      (most, { first, end }) => Math.max(most, (end - first) * outputs),
      0,
    );
    const { overGroups } = objective.gradients as Accelerated;
    const { labels, targets, weights, groups, side } = rows;
    if (groups && objective.scope === "group" && objective.appliesWeights && outputs === 1)
      this.#deriveGroups = overGroups?.(
        { labels, targets, weights, groups, side, margins, pairs },
        executor,
      );
  }

  /** Gives `store` each block's derivatives at the current margins. A kernel stores its own. */
  async derive(
    round: number,
    store: (first: number, end: number, derivatives: Derivatives) => void,
  ): Promise<void> {
    const { objective, collective } = this.#plan;
    if (objective.scope === "group") {
      this.#meanGroupWeight ??= await meanGroupWeight(this.#rows, collective);
      if (this.#deriveGroups) return this.#deriveGroups(this.#meanGroupWeight);
    }
    const means = objective.averaged && (await this.#means(round));
    const counts = objective.tally && (await this.#counts(round, objective.tally));
    const buffers = { grad: new Float32Array(this.#size), hess: new Float32Array(this.#size) };
    for (const span of this.#spans) {
      const block = { ...this.#blockOf(span, round), means, counts };
      // An entry that the objective forgets is then caught, instead of keeping an old value.
      const grad = buffers.grad.subarray(0, block.margins.length).fill(NaN);
      const hess = buffers.hess.subarray(0, block.margins.length).fill(NaN);
      try {
        checkFilled(objective.gradients(block, { grad, hess }), { grad, hess });
      } catch (cause) {
        throw this.#failure(
          round,
          span,
          grad.findIndex((value, i) => Number.isNaN(value + hess[i])),
          cause,
        );
      }
      store(span.first, span.end, { grad, hess });
      await this.#executor.yieldIfDue();
    }
  }

  async #means(round: number): Promise<number[]> {
    const { objective, outputs, collective } = this.#plan;
    const { weights } = this.#rows;
    const sums = Array.from({ length: outputs }, () => new ExactSum());
    const buffer = new Float64Array(this.#size);
    for (const span of this.#spans) {
      const { first, end } = span;
      const terms = buffer.subarray(0, (end - first) * outputs).fill(NaN);
      try {
        objective.averaged?.(this.#blockOf(span, round), terms);
      } catch (cause) {
        throw this.#failure(round, span, terms.findIndex(Number.isNaN), cause);
      }
      for (const [output, sum] of sums.entries())
        sum.addAll(
          end - first,
          (i) => (weights ? weights[first + i] : 1) * terms[i * outputs + output],
        );
      await this.#executor.yieldIfDue();
    }
    this.#totalWeight ??= await totalWeight(this.#rows, collective);
    const means: number[] = [];
    for (const sum of sums) means.push((await sum.total(collective)) / this.#totalWeight);
    return means;
  }

  async #counts(round: number, tally: NonNullable<Objective["tally"]>): Promise<readonly number[]> {
    const { objective, outputs, collective } = this.#plan;
    const counts = new Float64Array(tally.length * outputs);
    for (const span of this.#spans) {
      try {
        tally.add(this.#blockOf(span, round), counts);
      } catch (cause) {
        throw this.#failure(round, span, 0, cause);
      }
      await this.#executor.yieldIfDue();
    }
    const bad = counts.find((count) => !Number.isInteger(count));
    if (bad !== undefined)
      throw new GbtError(
        "INVALID_GRADIENT",
        `${describeRound(round)}, the tally of ${objective.name} came to ${bad}. It must add whole numbers.`,
      );
    const sums = await allCount(collective, Array.from(counts));
    return tally.finish ? tally.finish(sums) : sums;
  }

  #blockOf({ first, end, groups }: Span, round: number): RowBlock {
    const { outputs, settings } = this.#plan;
    const { labels, targets, weights, side } = this.#rows;
    return {
      margins: this.#margins.subarray(first * outputs, end * outputs),
      labels: labels.subarray(first * targets, end * targets),
      weights: weights?.subarray(first, end),
      side: mapSide(side, (column) => column.subarray(first, end)) ?? {},
      offset: this.#position.offset + first,
      totalRows: this.#position.totalRows,
      key: randomKey(settings.seed, "objective", round),
      outputs,
      targets,
      groups,
      meanGroupWeight: this.#meanGroupWeight,
    };
  }

  /** The call stopped at `unfilled`, the first entry that it did not write, if there is one. */
  #failure(round: number, { first, end }: Span, unfilled: number, cause: unknown): GbtError {
    const { objective, outputs } = this.#plan;
    const row = unfilled < 0 ? end - 1 : first + Math.floor(unfilled / outputs);
    return new GbtError(
      "INVALID_GRADIENT",
      `${describeRound(round)}, the objective ${objective.name} threw at or after ${this.#rows.place(row)}: ${cause}`,
      { cause },
    );
  }
}

function wholeGroups(bounds: Uint32Array, blockRows: number): Span[] {
  const spans: Span[] = [];
  for (let start = 0, stop = 1; stop < bounds.length; stop++) {
    const first = bounds[start];
    if (stop + 1 < bounds.length && bounds[stop] - first < blockRows) continue;
    spans.push({
      first,
      end: bounds[stop],
      groups: bounds.subarray(start, stop + 1).map((bound) => bound - first),
    });
    start = stop;
  }
  return spans;
}
