import type {
  Expansion,
  FinderContext,
  GradientSum,
  Leaf,
  NodeQuery,
  Split,
  SplitSearch,
  TreeGradients,
} from "@gbt/core";
import type { BinLayout } from "../bins/bin-layout.js";
import { type HistSettings, MEBIBYTE } from "../parameters.js";
import { HistogramPool } from "./histogram-pool.js";
import type { NodeHistogram, RowPasses, SearchOffer } from "./row-passes.js";
import { type FoundSplit, type Scan, SplitScanner } from "./split-scanner.js";

/** Two siblings to search, the one with fewer rows first. */
interface Siblings {
  readonly parent: number;
  readonly smaller: NodeQuery;
  readonly larger: NodeQuery;
}

/** Searches one data set: decides which histograms to build, derive and keep. */
export class HistSearch implements SplitSearch {
  readonly #context: FinderContext;
  readonly #rows: RowPasses;
  readonly #pool: HistogramPool;
  readonly #scanner: SplitScanner;
  readonly #found = new Map<number, FoundSplit>();
  #expanded: Expansion[] = [];

  constructor(
    data: BinLayout,
    rowsWith: (pool: HistogramPool) => RowPasses,
    settings: HistSettings,
    context: FinderContext,
  ) {
    const { executor, outputs = 1 } = context;
    this.#context = context;
    this.#pool = new HistogramPool(
      executor.arena,
      data.histogramBytes * outputs,
      settings.histogramMemory * MEBIBYTE,
    );
    this.#rows = rowsWith(this.#pool);
    this.#scanner = new SplitScanner(data, settings, context);
  }

  async startTree(gradients: TreeGradients, features: readonly number[]): Promise<GradientSum> {
    this.#pool.releaseKept();
    this.#found.clear();
    this.#expanded = [];
    this.#scanner.startTree(gradients, features);
    await this.#rows.startTree(gradients, features);
    const root = { node: 0, histogram: this.#pool.take() };
    await this.#build([root]);
    this.#pool.keep(0, root.histogram);
    return this.#scanner.total(root.histogram);
  }

  async findSplits(nodes: readonly NodeQuery[]): Promise<(Split | null)[]> {
    if (nodes[0].node === 0) {
      await this.#scan([
        { query: nodes[0], histogram: this.#pool.reclaim(0) as BigInt64Array, sibling: undefined },
      ]);
    } else {
      const siblings = await this.#siblingsOf(nodes);
      for (let done = 0; done < siblings.length; ) done = await this.#searchSome(siblings, done);
    }
    return nodes.map(({ node }) => this.#found.get(node)?.split ?? null);
  }

  async applySplits(expansions: readonly Expansion[]): Promise<void> {
    for (const expansion of expansions) {
      this.#expanded.push(expansion);
      this.#rows.split(expansion, (this.#found.get(expansion.node) as FoundSplit).inBins);
    }
  }

  finishTree(
    leaves: readonly Leaf[],
    margins: Float32Array,
    output: number,
    outputs: number,
  ): Promise<void> {
    return this.#rows.addLeaves(leaves, margins, output, outputs);
  }

  async close(): Promise<void> {
    await this.#rows.close?.();
  }

  async #siblingsOf(nodes: readonly NodeQuery[]): Promise<Siblings[]> {
    const queries = new Map(nodes.map((query) => [query.node, query]));
    const expanded = this.#expanded.filter(({ left }) => queries.has(left));
    this.#expanded = [];
    const excess = await this.#leftExcess(expanded);
    return expanded.map(({ node, left, right }, i) => ({
      parent: node,
      smaller: queries.get(excess[i] > 0 ? right : left) as NodeQuery,
      larger: queries.get(excess[i] > 0 ? left : right) as NodeQuery,
    }));
  }

  /** Searches as many pairs of siblings, from `first`, as there are histograms for. Returns where it stopped. */
  async #searchSome(siblings: readonly Siblings[], first: number): Promise<number> {
    const builds: NodeHistogram[] = [];
    const scans: Scan[] = [];
    const build = (query: NodeQuery): BigInt64Array => {
      const histogram = this.#pool.take();
      builds.push({ node: query.node, histogram });
      scans.push({ query, histogram, sibling: undefined });
      return histogram;
    };
    let next = first;
    for (; next < siblings.length; next++) {
      const { parent, smaller, larger } = siblings[next];
      if (this.#pool.available < (this.#pool.has(parent) ? 1 : 2)) break;
      const sibling = build(smaller);
      const histogram = this.#pool.reclaim(parent);
      if (histogram) scans.push({ query: larger, histogram, sibling });
      else build(larger);
    }
    await this.#scan(scans, (offer) => this.#build(builds, offer));
    return next;
  }

  async #build(nodes: readonly NodeHistogram[], offer?: SearchOffer): Promise<void> {
    const { collective } = this.#context;
    await this.#rows.build(nodes, collective.size === 1 ? offer : undefined);
    if (collective.size > 1)
      for (const { histogram } of nodes) await collective.allReduce(histogram);
  }

  /** For each expansion, by how much its left child is the larger. All processes agree on it. */
  async #leftExcess(expanded: readonly Expansion[]): Promise<readonly number[]> {
    const counts = await this.#rows.count?.(expanded.flatMap(({ left, right }) => [left, right]));
    if (counts) return expanded.map((_, i) => counts[2 * i] - counts[2 * i + 1]);
    return expanded.map(({ node }) => {
      const { left, right } = (this.#found.get(node) as FoundSplit).split;
      return left.hess - right.hess;
    });
  }

  async #scan(
    scans: readonly Scan[],
    build?: (offer: SearchOffer) => Promise<void>,
  ): Promise<void> {
    const results = await this.#scanner.scan(scans, build);
    scans.forEach(({ query: { node, last }, histogram }, i) => {
      const found = results[i];
      if (found) this.#found.set(node, found);
      if (found && !last) this.#pool.keep(node, histogram);
      else this.#pool.release(histogram);
    });
  }
}
