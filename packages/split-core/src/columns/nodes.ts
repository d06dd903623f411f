import {
  type Executor,
  type Expansion,
  type FinderContext,
  type Leaf,
  ranges,
  SCRATCH_BYTES,
  type Split,
  type TreeGradients,
} from "@gbt/core";
import { ArenaBuffer } from "../arena-buffer.js";
import { writeCategorySides } from "../category-sides.js";
import * as kernels from "../generated/kernels.js";
import { COST, ON_ONE_THREAD } from "./costs.js";
import * as layout from "./layout.js";
import { ITEM_BYTES, type SortedColumns } from "./sorted-columns.js";

const WIDEN_ROWS = 16_384;

interface WaitingSplit extends Expansion {
  readonly split: Split;
}

/**
 * Knows which items each node holds. Splits wait until their children are needed, so the last ones
 * of a tree divide only the rows.
 */
export class ColumnNodes {
  /** The shards that hold any of the tree's features. The others are left as they are. */
  shards: readonly number[] = [];
  readonly #columns: SortedColumns;
  readonly #executor: Executor;
  readonly #counts: boolean;
  readonly #pairs: BigInt64Array;
  readonly #shardOf: Uint32Array;
  /** Each shard's room for partitioning, or 0 where scratch is enough. */
  readonly #spares: readonly number[];
  /** How far the working copy lies beyond the sorted items. */
  readonly #shift: number;
  readonly #buffer: ArenaBuffer;
  readonly #sides: ArenaBuffer;
  readonly #records = new Map<number, Uint32Array>();
  readonly #free: Uint32Array[] = [];
  #waiting: WaitingSplit[] = [];

  constructor(columns: SortedColumns, { executor, counting }: FinderContext) {
    const { arena } = executor;
    const { rows, table, items, shards, levels } = columns;
    this.#columns = columns;
    this.#executor = executor;
    this.#counts = counting !== undefined;
    this.#pairs = arena.allocate(BigInt64Array, 2 * rows);
    table[layout.TABLE_PAIRS] = this.#pairs.byteOffset;
    table[layout.TABLE_SIDES] = arena.allocate(Uint8Array, rows).byteOffset;
    this.#shift = arena.allocate(Uint32Array, items.length).byteOffset - items.byteOffset;
    this.#spares = shards.map(({ from, to }) =>
      to - from < SCRATCH_BYTES ? 0 : arena.allocate(Uint8Array, to - from).byteOffset,
    );
    this.#shardOf = new Uint32Array(levels.length);
    for (const [index, { first, end }] of shards.entries()) this.#shardOf.fill(index, first, end);
    this.#buffer = new ArenaBuffer(arena);
    this.#sides = new ArenaBuffer(arena);
  }

  /** Puts every item in node 0, and returns the integer sums of the rows. */
  async reset(gradients: TreeGradients, features: readonly number[]): Promise<[bigint, bigint]> {
    for (const node of [...this.#records.keys()]) this.#release(node);
    this.#waiting = [];
    this.shards = [...new Set(features.map((feature) => this.#shardOf[feature]))];
    const root = this.#newRecord(0);
    this.#columns.shards.forEach(({ from, to }, shard) => {
      root.set([from, to], layout.NODE_RANGES + shard * layout.RANGE_WORDS);
    });
    const total = await this.#widen(gradients);
    new BigInt64Array(root.buffer, root.byteOffset + 4 * layout.NODE_TOTAL, 2).set(total);
    return total;
  }

  record(node: number): Uint32Array {
    return this.#records.get(node) as Uint32Array;
  }

  /** How many items some nodes hold in some shards. */
  count(nodes: readonly { readonly node: number }[], shards: readonly number[]): number {
    let bytes = 0;
    for (const { node } of nodes) {
      const record = this.record(node);
      for (const shard of shards) {
        const at = layout.NODE_RANGES + shard * layout.RANGE_WORDS;
        bytes += record[at + 1] - record[at];
      }
    }
    return bytes / ITEM_BYTES;
  }

  split(expansion: Expansion, split: Split): void {
    this.#waiting.push({ ...expansion, split });
  }

  /** Moves the rows of every waiting split into its children, with their items in some shards. */
  async applyWaiting(featureShards: readonly number[] = this.shards): Promise<void> {
    const waiting = this.#waiting;
    if (waiting.length === 0) return;
    this.#waiting = [];
    const table = this.#columns.table.byteOffset;
    const routes = this.#writeRoutes(waiting);
    const marks = waiting.map((_, i) => ({ table, route: routes + 4 * i * layout.ROUTE_WORDS }));
    await this.#executor.run(kernels.markSides, marks, ON_ONE_THREAD);

    const shards = [0, ...featureShards];
    const shift = waiting[0].node === 0 ? this.#shift : 0;
    await this.#executor.run(
      kernels.partitionShard,
      shards.map((shard) => ({
        table,
        shard,
        routes,
        count: waiting.length,
        shift,
        spare: this.#spares[shard],
      })),
      this.count(waiting, shards) * COST.partitionItem,
    );
    for (const { node } of waiting) this.#release(node);
  }

  async addLeaves(leaves: readonly Leaf[], margins: number, stride: number): Promise<void> {
    await this.applyWaiting([]);
    const tasks = leaves.map(({ node, value }) => ({
      node: this.record(node).byteOffset,
      value,
      margins,
      stride,
    }));
    await this.#executor.run(kernels.addLeaves, tasks, ON_ONE_THREAD);
  }

  async #widen({ pairs, gradScale, hessScale }: TreeGradients): Promise<[bigint, bigint]> {
    const { rows } = this.#columns;
    const blocks = ranges(rows, WIDEN_ROWS);
    const sums = this.#buffer.take(BigInt64Array, 2 * blocks.length);
    const tasks = blocks.map(([first, end], block) => ({
      pairs: pairs.byteOffset + 8 * first,
      rows: end - first,
      gradScale,
      hessScale,
      counts: this.#counts,
      out: this.#pairs.byteOffset + 16 * first,
      total: sums.byteOffset + 16 * block,
    }));
    await this.#executor.run(kernels.widenRows, tasks, rows * COST.widenRow);
    const total: [bigint, bigint] = [0n, 0n];
    for (const [i, sum] of sums.entries()) total[i % 2] += sum;
    return total;
  }

  /** Returns their address. */
  #writeRoutes(waiting: readonly WaitingSplit[]): number {
    const { levels } = this.#columns;
    const routes = this.#buffer.take(Uint32Array, waiting.length * layout.ROUTE_WORDS);
    const floats = new Float32Array(routes.buffer, routes.byteOffset, routes.length);
    const codes = waiting.reduce((sum, { split }) => sum + levels[split.feature] + 1, 0);
    let sides = this.#sides.take(Uint8Array, codes);
    waiting.forEach(({ node, left, right, split: { feature, rule, missingLeft } }, i) => {
      const at = i * layout.ROUTE_WORDS;
      routes[at + layout.ROUTE_NODE] = this.record(node).byteOffset;
      routes[at + layout.ROUTE_LEFT] = this.#newRecord(left).byteOffset;
      routes[at + layout.ROUTE_RIGHT] = this.#newRecord(right).byteOffset;
      routes[at + layout.ROUTE_FEATURE] = feature;
      routes[at + layout.ROUTE_SHARD] = this.#shardOf[feature];
      routes[at + layout.ROUTE_MISSING_RIGHT] = missingLeft ? 0 : 1;
      routes[at + layout.ROUTE_SIDES] = typeof rule === "number" ? 0 : sides.byteOffset;
      if (typeof rule === "number") floats[at + layout.ROUTE_THRESHOLD] = rule;
      else writeCategorySides(sides, levels[feature], rule, missingLeft);
      sides = sides.subarray(levels[feature] + 1);
    });
    return routes.byteOffset;
  }

  #newRecord(node: number): Uint32Array {
    const words = layout.NODE_RANGES + this.#columns.shards.length * layout.RANGE_WORDS;
    const record = this.#free.pop() ?? this.#executor.arena.allocate(Uint32Array, words);
    this.#records.set(node, record);
    return record;
  }

  #release(node: number): void {
    this.#free.push(this.record(node));
    this.#records.delete(node);
  }
}
