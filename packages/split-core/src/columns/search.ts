import {
  type Executor,
  type Expansion,
  type FinderContext,
  type GradientSum,
  type Kernel,
  type Leaf,
  type NodeQuery,
  ranges,
  type Split,
  type SplitSearch,
  type TreeGradients,
} from "@gbt/core";
import { ArenaBuffer } from "../arena-buffer.js";
import { FeatureMasks } from "../feature-masks.js";
import type { CategorySettings } from "../parameters.js";
import { type BestSplit, Scoring } from "../scoring/scoring.js";
import { COST } from "./costs.js";
import * as layout from "./layout.js";
import { ColumnNodes } from "./nodes.js";
import type { SortedColumns } from "./sorted-columns.js";

/** Nodes are searched in batches whose results and masks take about this many bytes. */
const BATCH_BYTES = 1 << 24;

/** Has some nodes searched in one shard. Node i's result goes to `results + i × stride`. */
export type ShardTask = Record<
  "rules" | "table" | "shard" | "nodes" | "count" | "results" | "stride",
  number
>;

/** What sets one finder's search of sorted columns apart from another's. */
export interface ColumnMethod {
  readonly kernel: Kernel<ShardTask>;
  /** A threshold above the value `below` and at most `above`. */
  threshold(best: BestSplit): number;
}

/** Searches sorted columns. A node costs in proportion to the values that its rows store. */
export class ColumnSearch implements SplitSearch {
  readonly #columns: SortedColumns;
  readonly #method: ColumnMethod;
  readonly #executor: Executor;
  readonly #nodes: ColumnNodes;
  readonly #scoring: Scoring;
  readonly #masks: FeatureMasks;
  readonly #addresses: ArenaBuffer;
  readonly #found = new Map<number, Split>();

  constructor(
    columns: SortedColumns,
    method: ColumnMethod,
    settings: CategorySettings,
    context: FinderContext,
  ) {
    const { executor } = context;
    this.#columns = columns;
    this.#method = method;
    this.#executor = executor;
    this.#nodes = new ColumnNodes(columns, context);
    this.#scoring = new Scoring(columns.levels, settings, context);
    this.#masks = new FeatureMasks(executor, columns.levels.length);
    this.#addresses = new ArenaBuffer(executor.arena);
  }

  async startTree(gradients: TreeGradients, features: readonly number[]): Promise<GradientSum> {
    this.#found.clear();
    this.#scoring.startTree(gradients);
    return this.#scoring.sumOf(...(await this.#nodes.reset(gradients, features)));
  }

  async findSplits(nodes: readonly NodeQuery[]): Promise<(Split | null)[]> {
    await this.#nodes.applyWaiting();
    const bytes =
      this.#nodes.shards.length * this.#scoring.resultBytes + this.#columns.levels.length;
    for (const [first, end] of ranges(nodes.length, Math.ceil(BATCH_BYTES / bytes)))
      await this.#search(nodes.slice(first, end));
    return nodes.map(({ node }) => this.#found.get(node) ?? null);
  }

  async applySplits(expansions: readonly Expansion[]): Promise<void> {
    for (const expansion of expansions)
      this.#nodes.split(expansion, this.#found.get(expansion.node) as Split);
  }

  finishTree(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void> {
    return this.#nodes.addLeaves(leaves, margins.byteOffset + 4 * output, 4 * outputs);
  }

  async #search(queries: readonly NodeQuery[]): Promise<void> {
    const { shards } = this.#nodes;
    const { kernel } = this.#method;
    const scoring = this.#scoring;
    const nodes = this.#writeQueries(queries, await this.#masks.draw(queries));
    const results = scoring.takeResults(queries.length * shards.length);
    const tasks = shards.map((shard, i) => ({
      rules: scoring.rules,
      table: this.#columns.table.byteOffset,
      shard,
      nodes,
      count: queries.length,
      results: results + i * scoring.resultBytes,
      stride: shards.length * scoring.resultBytes,
    }));
    await this.#executor.run(kernel, tasks, this.#nodes.count(queries, shards) * COST.searchItem);

    queries.forEach(({ node }, index) => {
      const best = scoring.best(index * shards.length, shards.length);
      if (!best) return;
      this.#found.set(node, {
        ...best.split,
        rule: best.categories ?? this.#method.threshold(best),
      });
    });
  }

  /** Returns the address of a list of the nodes' records. */
  #writeQueries(queries: readonly NodeQuery[], masks: readonly number[]): number {
    const addresses = this.#addresses.take(Uint32Array, queries.length);
    queries.forEach(({ node, bounds, key = 0 }, index) => {
      const record = this.#nodes.record(node);
      const view = new DataView(record.buffer, record.byteOffset);
      view.setFloat64(4 * layout.NODE_BAR, -Infinity, true);
      view.setFloat32(4 * layout.NODE_LOWER, bounds[0], true);
      view.setFloat32(4 * layout.NODE_UPPER, bounds[1], true);
      record[layout.NODE_MASK] = masks[index];
      record[layout.NODE_KEY] = key;
      addresses[index] = record.byteOffset;
    });
    return addresses.byteOffset;
  }
}
