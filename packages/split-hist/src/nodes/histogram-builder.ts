import {
  type Executor,
  type FinderContext,
  outputsIn,
  shares,
  type TreeGradients,
} from "@gbt/core";
import { ArenaBuffer } from "@gbt/split-core";
import { histogramParts } from "../bins/bin-layout.js";
import type { BinnedRows } from "../bins/binned-rows.js";
import type { PageRun } from "../bins/page-store.js";
import { COST } from "../costs.js";
import * as kernels from "../generated/kernels.js";
import * as layout from "../layout.js";
import type { HistogramPool } from "./histogram-pool.js";
import type { BuildTask, SearchOffer, SearchTask } from "./row-passes.js";

/** A node should bring about this many rows to its histogram each time that is fetched into cache. */
const ROWS_PER_VISIT = 1024;
/** With this many sweeps a thread, data is wide: repeating the gathering costs next to nothing. */
const WIDE_SWEEPS = 16;
/** A private copy of the histograms must cost at most this share of the work that it takes on. */
const COPY_OVERHEAD = 0.1;
/** A task that searches what it builds gets about this much of the histograms, which then stay in cache. */
const CACHED_BYTES = 160 << 10;

/** When to read codes from the row copy instead of the pages. */
export const ROW_COPY = {
  /** When a tile holds less than this share of the rows that it spans, each needs its own cache lines. */
  density: 0.2,
  /** The copy pays only if a row has several groups and the bins outgrow the cache (4 MiB)… */
  minGroups: 3,
  minCells: 1 << 20,
  /** …and it must not crowd the arena (1 GiB). */
  maxCells: 1 << 28,
};

export interface Build {
  /** The address of the node's ranges, and how many rows they hold in the pages to be read. */
  readonly ranges: number;
  readonly rows: number;
  readonly histogram: BigInt64Array;
}

/** Sums nodes' rows into histograms, over all threads. */
export class HistogramBuilder {
  readonly #data: BinnedRows;
  readonly #executor: Executor;
  readonly #pool: HistogramPool;
  readonly #counts: boolean;
  readonly #builds: ArenaBuffer;
  readonly #sweeps: Uint32Array;
  /** Each sweep's features, and all of them divided into a number of parts. */
  #members: (readonly number[])[] = [];
  #parts = new Map<number, number[][]>();
  #featureCount = 0;
  #outputs: readonly TreeGradients[] = [];

  constructor(data: BinnedRows, pool: HistogramPool, { executor, counting }: FinderContext) {
    this.#counts = counting !== undefined;
    this.#data = data;
    this.#pool = pool;
    this.#executor = executor;
    this.#builds = new ArenaBuffer(executor.arena);
    this.#sweeps = executor.arena.allocate(Uint32Array, data.features.length * layout.SWEEP_WORDS);
  }

  /** Only these features' entries are filled until the next tree; the others hold anything. */
  startTree(gradients: TreeGradients, features: readonly number[]): void {
    this.#outputs = outputsIn(gradients);
    this.#featureCount = features.length;
    this.#members = [];
    this.#parts.clear();
    const wanted = new Set(features);
    for (const group of this.#data.groups) {
      const members = group.filter((index) => wanted.has(index));
      if (members.length === layout.WHOLE_GROUP) this.#addSweep(members);
      else for (const index of members) this.#addSweep([index]);
    }
  }

  /** The first run of pages starts the histograms afresh, and later ones add to them. */
  async build(
    builds: readonly Build[],
    [start, stop]: PageRun,
    offer?: SearchOffer,
  ): Promise<void> {
    const executor = this.#executor;
    const { record, histogramBytes, histogramEntries } = this.#data;
    const pages = stop - start;
    const rows = builds.reduce((sum, build) => sum + build.rows, 0);
    const cost = rows * (COST.gatherRow + this.#featureCount * COST.accumulate);
    const copyCost = builds.length * histogramEntries * COST.addEntry;
    const { span, scattered, anyOrder } = this.#readingOrder(builds.length, pages, rows);
    let { rowShares, sweepShares, nodeShares } = this.#divide(builds.length, pages, cost, copyCost);
    const planes = this.#outputs.length;
    const searches = offer && rowShares === 1 && planes === 1;
    if (searches) {
      sweepShares = Math.max(sweepShares, Math.floor(this.#members.length / WIDE_SWEEPS));
      const bytes = (builds.length * histogramBytes) / sweepShares;
      if (anyOrder) nodeShares = Math.max(nodeShares, Math.ceil(bytes / CACHED_BYTES));
    }

    // The records hold every build once per share of the rows, or else once per plane. The first
    // share fills the real histograms, and each other share its own copies.
    const count = planes * rowShares * builds.length;
    const records = this.#builds.take(Uint32Array, count * layout.BUILD_WORDS);
    const recordOf = (index: number): number => records.byteOffset + 4 * index * layout.BUILD_WORDS;
    const copies: BigInt64Array[] = [];
    for (let index = 0; index < count; index++) {
      const build = builds[index % builds.length];
      const layer = Math.floor(index / builds.length);
      const copy = rowShares > 1 && layer > 0 ? this.#pool.take() : undefined;
      if (copy) copies.push(copy);
      records[index * layout.BUILD_WORDS + layout.BUILD_RANGES] = build.ranges;
      records[index * layout.BUILD_WORDS + layout.BUILD_HISTOGRAM] =
        copy?.byteOffset ?? build.histogram.byteOffset + layer * histogramBytes;
    }

    if (scattered) await this.#data.copyRows();
    const sweepRuns = shares(this.#members.length, sweepShares);
    const searchOf = searches ? offer(this.#featuresOf(sweepRuns)) : undefined;
    const tasks: BuildTask[] = [];
    const searching: (BuildTask & SearchTask)[] = [];
    const pageRuns = shares(pages, rowShares);
    for (let layer = 0; layer < planes * rowShares; layer++) {
      const [firstPage, endPage] = pageRuns[layer % rowShares];
      const { pairs, gradScale, hessScale } = this.#outputs[layer % planes];
      const clear = start === 0 || layer % rowShares > 0;
      for (const [firstNode, endNode] of shares(builds.length, nodeShares)) {
        const firstBuild = recordOf(layer * builds.length + firstNode);
        sweepRuns.forEach(([firstSweep, endSweep], part) => {
          const task = {
            data: record,
            pairs: pairs.byteOffset,
            gradScale,
            hessScale,
            counts: this.#counts && layer % planes === 0,
            firstBuild,
            builds: endNode - firstNode,
            firstPage: start + firstPage,
            endPage: start + endPage,
            span,
            scattered,
            firstSweep: this.#sweeps.byteOffset + 4 * firstSweep * layout.SWEEP_WORDS,
            sweeps: endSweep - firstSweep,
            clear,
          };
          if (searchOf) searching.push(Object.assign(task, searchOf(firstNode, endNode, part)));
          else tasks.push(task);
        });
      }
    }
    if (searchOf)
      return executor.run(
        kernels.buildAndSearch,
        searching,
        cost + 2 * COST.searchEntry * copyCost,
      );
    await executor.run(kernels.buildHistograms, tasks, planes * (cost + copyCost));

    if (rowShares > 1) {
      const parts = histogramParts(this.#data, Math.ceil(executor.threads / builds.length));
      const merges = builds.flatMap((_, index) =>
        parts.map(([from, to]) => ({
          build: recordOf(index),
          copyStride: builds.length,
          copies: rowShares - 1,
          from,
          to,
        })),
      );
      await executor.run(kernels.addHistograms, merges, (rowShares - 1) * copyCost);
      for (const copy of copies) this.#pool.release(copy);
    }
  }

  #featuresOf(sweepRuns: readonly (readonly [number, number])[]): number[][] {
    const parts =
      this.#parts.get(sweepRuns.length) ??
      sweepRuns.map(([first, end]) =>
        this.#members
          .slice(first, end)
          .flat()
          .sort((a, b) => a - b),
      );
    this.#parts.set(sweepRuns.length, parts);
    return parts;
  }

  /**
   * How many pages to take at a time, and whether the rows lie so far apart that the copy is better.
   * Then, or if all bins fit the cache, nodes need not be read together.
   */
  #readingOrder(
    nodes: number,
    pages: number,
    rows: number,
  ): { span: number; scattered: boolean; anyOrder: boolean } {
    const { pageRows, groups, mayCopy } = this.#data;
    const span = Math.min(pages, Math.ceil((ROWS_PER_VISIT * nodes * pages) / Math.max(1, rows)));
    const density = Math.min(rows / pages, layout.TILE_ROWS / span) / pageRows;
    const cells = pages * pageRows * groups.length;
    const worthCopying =
      mayCopy &&
      groups.length >= ROW_COPY.minGroups &&
      cells >= ROW_COPY.minCells &&
      cells <= ROW_COPY.maxCells;
    const scattered = worthCopying && density < ROW_COPY.density;
    return {
      span: scattered ? pages : span,
      scattered,
      anyOrder: scattered || cells < ROW_COPY.minCells,
    };
  }

  /** Tall nodes are divided by rows, wide ones by features, and many small ones by node. Outputs divide the work by themselves. */
  #divide(
    nodes: number,
    pages: number,
    cost: number,
    copyCost: number,
  ): Record<"rowShares" | "sweepShares" | "nodeShares", number> {
    const { threads } = this.#executor;
    const planes = this.#outputs.length;
    if (planes > 1)
      return { rowShares: 1, sweepShares: Math.ceil((2 * threads) / planes), nodeShares: 1 };
    const wide = this.#members.length >= WIDE_SWEEPS * threads;
    const affordable = Math.min(
      Math.floor((cost * COPY_OVERHEAD) / copyCost),
      1 + Math.floor(this.#pool.available / nodes),
    );
    const most = wide ? 1 : Math.max(1, Math.min(threads, pages, affordable));
    // Each share of the rows gets the same number of threads.
    const threadsEach = Math.ceil(threads / most);
    const rowShares = Math.floor(threads / threadsEach);
    if (threadsEach === 1) return { rowShares, sweepShares: 1, nodeShares: 1 };
    return wide || nodes < 2 * threadsEach
      ? { rowShares, sweepShares: threadsEach, nodeShares: 1 }
      : { rowShares, sweepShares: 1, nodeShares: 4 * threadsEach };
  }

  #addSweep(members: readonly number[]): void {
    const features = members.map((index) => this.#data.features[index]);
    const at = (this.#members.push(members) - 1) * layout.SWEEP_WORDS;
    this.#sweeps[at + layout.SWEEP_KIND] = features.length * features[0].codeBytes;
    this.#sweeps[at + layout.SWEEP_COLUMN] = features[0].column;
    this.#sweeps[at + layout.SWEEP_IN_ROW] = features[0].inRow;
    features.forEach(({ entries, entriesEnd }, lane) => {
      this.#sweeps[at + layout.SWEEP_ENTRIES + lane] = entries;
      this.#sweeps[at + layout.SWEEP_END] = entriesEnd;
    });
  }
}
