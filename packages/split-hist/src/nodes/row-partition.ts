import {
  type Executor,
  type Expansion,
  type Leaf,
  outputsIn,
  shares,
  type TaskOf,
  type TreeGradients,
} from "@gbt/core";
import { ArenaBuffer } from "@gbt/split-core";
import { writeCategorySides } from "@gbt/split-core/internal";
import type { BinnedRows } from "../bins/binned-rows.js";
import type { PageRun } from "../bins/page-store.js";
import { COST } from "../costs.js";
import * as kernels from "../generated/kernels.js";
import * as layout from "../layout.js";
import type { BinRule } from "./row-passes.js";

type RouteTask = TaskOf<typeof kernels.partitionRows>;

interface BinSplit {
  readonly nodes: Expansion;
  readonly how: BinRule;
}

/**
 * Knows which rows each node holds. Splits wait until their children's rows are needed: the last
 * ones of a tree never are, and go straight to adding their two leaves' values.
 */
export class RowPartition {
  readonly #data: BinnedRows;
  readonly #executor: Executor;
  readonly #routes: ArenaBuffer;
  readonly #sides: ArenaBuffer;
  /** Every set of ranges ever allocated; each tree takes them again from the first. */
  readonly #allRanges: Uint32Array[] = [];
  readonly #rangesOf = new Map<number, Uint32Array>();
  #waiting: BinSplit[] = [];

  constructor(data: BinnedRows, executor: Executor) {
    this.#data = data;
    this.#executor = executor;
    this.#routes = new ArenaBuffer(executor.arena);
    this.#sides = new ArenaBuffer(executor.arena);
  }

  /** Puts every row in node 0. */
  async reset(gradients: TreeGradients): Promise<void> {
    const { record, rows, pages, pageRows } = this.#data;
    this.#rangesOf.clear();
    this.#waiting = [];
    const root = this.#newRanges(0).byteOffset;
    const all = outputsIn(gradients);
    const planes = this.#routes.take(Uint32Array, all.length);
    planes.set(all.map(({ pairs }) => pairs.byteOffset));
    const tasks = Array.from({ length: pages }, (_, page) => ({
      data: record,
      page,
      rows: Math.min(pageRows, rows - page * pageRows),
      ranges: root,
      planes: planes.byteOffset,
      outputs: all.length,
    }));
    await this.#executor.run(kernels.resetRows, tasks, rows * all.length * COST.resetRow);
  }

  /** The address of a node's ranges. */
  address(node: number): number {
    return this.#ranges(node).byteOffset;
  }

  /** A node's drawn rows in some pages. */
  count(node: number, pages?: PageRun): number {
    return this.#rowsUpTo(layout.RANGE_DRAWN_END, node, pages);
  }

  #rowsUpTo(field: number, node: number, [first, end]: PageRun = [0, this.#data.pages]): number {
    const ranges = this.#ranges(node);
    let count = 0;
    for (
      let at = first * layout.RANGE_WORDS;
      at < end * layout.RANGE_WORDS;
      at += layout.RANGE_WORDS
    )
      count += ranges[at + field] - ranges[at + layout.RANGE_START];
    return count;
  }

  /** Notes a split of a node whose rows are in place. */
  split(nodes: Expansion, how: BinRule): void {
    this.#waiting.push({ nodes, how });
  }

  /** Moves the rows of every waiting split into its children. `then` gets each run of pages once that is done in it. */
  async applyWaiting(then?: (pages: PageRun) => Promise<void>): Promise<void> {
    const { store, pages } = this.#data;
    const splits = this.#waiting;
    if (splits.length === 0) return then && store.visit(then);
    this.#waiting = [];
    const rows = splits.reduce(
      (sum, { nodes }) => sum + this.#rowsUpTo(layout.RANGE_END, nodes.node),
      0,
    );
    const routes = this.#writeRoutes(splits, 0);
    splits.forEach(({ nodes: { node, left, right } }, i) => {
      routes[i * layout.ROUTE_WORDS + layout.ROUTE_RIGHT_RANGES] =
        this.#newRanges(right).byteOffset;
      this.#rangesOf.set(left, this.#ranges(node));
      this.#rangesOf.delete(node);
    });
    await store.visit(async (run) => {
      const cost = (rows * COST.routeRow * (run[1] - run[0])) / pages;
      await this.#executor.run(kernels.partitionRows, this.#tasks(routes, run), cost);
      await then?.(run);
    });
  }

  async addLeaves(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void> {
    const splits = this.#waiting;
    const leafValues = new Map(leaves.map(({ node, value }) => [node, value]));
    const settled = leaves.filter(({ node }) => this.#rangesOf.has(node));
    const routes = this.#writeRoutes(splits, settled.length);
    const values = new Float32Array(routes.buffer, routes.byteOffset, routes.length);
    splits.forEach(({ nodes: { left, right } }, i) => {
      values[i * layout.ROUTE_WORDS + layout.ROUTE_LEFT_VALUE] = leafValues.get(left) as number;
      values[i * layout.ROUTE_WORDS + layout.ROUTE_RIGHT_VALUE] = leafValues.get(right) as number;
    });
    settled.forEach(({ node, value }, i) => {
      const at = (splits.length + i) * layout.ROUTE_WORDS;
      routes[at + layout.ROUTE_RANGES] = this.address(node);
      routes[at + layout.ROUTE_FEATURE] = 0;
      values[at + layout.ROUTE_LEFT_VALUE] = value;
    });
    await this.#data.store.visit((run) => {
      const tasks = this.#tasks(routes, run).map((task) => ({
        ...task,
        margins: margins.byteOffset + 4 * output,
        stride: 4 * outputs,
      }));
      const cost = (run[1] - run[0]) * this.#data.pageRows * COST.routeRow;
      return this.#executor.run(kernels.addLeaves, tasks, cost);
    });
  }

  #ranges(node: number): Uint32Array {
    return this.#rangesOf.get(node) as Uint32Array;
  }

  /** There is one set of ranges per leaf so far, so the next unused one is at that count. */
  #newRanges(node: number): Uint32Array {
    const index = this.#rangesOf.size;
    this.#allRanges[index] ??= this.#executor.arena.allocate(
      Uint32Array,
      this.#data.pages * layout.RANGE_WORDS,
    );
    this.#rangesOf.set(node, this.#allRanges[index]);
    return this.#allRanges[index];
  }

  /** A route record for each split, then room for `extra` more. */
  #writeRoutes(splits: readonly BinSplit[], extra: number): Uint32Array {
    const routes = this.#routes.take(Uint32Array, (splits.length + extra) * layout.ROUTE_WORDS);
    const codes = splits.reduce(
      (sum, { how }) => sum + (how.feature.cuts ? 0 : how.feature.bins + 1),
      0,
    );
    const sides = this.#sides.take(Uint8Array, codes);
    let first = 0;
    splits.forEach(({ nodes, how: { feature, rule, missingLeft } }, i) => {
      const at = i * layout.ROUTE_WORDS;
      routes[at + layout.ROUTE_RANGES] = this.address(nodes.node);
      routes[at + layout.ROUTE_FEATURE] = feature.record;
      if (typeof rule === "number") {
        routes[at + layout.ROUTE_FIRST_RIGHT] = rule;
        routes[at + layout.ROUTE_RIGHT_COUNT] = feature.bins - rule + (missingLeft ? 0 : 1);
        routes[at + layout.ROUTE_SIDES] = 0;
        return;
      }
      writeCategorySides(sides.subarray(first), feature.bins, rule, missingLeft);
      routes[at + layout.ROUTE_SIDES] = sides.byteOffset + first;
      first += feature.bins + 1;
    });
    return routes;
  }

  /** A task per page; with fewer pages than threads, the routes are shared out too. */
  #tasks(routes: Uint32Array, [start, stop]: PageRun): RouteTask[] {
    const { record } = this.#data;
    const parts = shares(
      routes.length / layout.ROUTE_WORDS,
      Math.ceil(this.#executor.threads / (stop - start)),
    );
    const tasks: RouteTask[] = [];
    for (let page = start; page < stop; page++) {
      for (const [first, end] of parts) {
        tasks.push({
          data: record,
          page,
          routes: routes.byteOffset + 4 * first * layout.ROUTE_WORDS,
          count: end - first,
        });
      }
    }
    return tasks;
  }
}
