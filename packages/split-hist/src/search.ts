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
import { allCount } from "@gbt/core/internal";
import type { BinnedRows } from "./binned-rows.js";
import { type Build, HistogramBuilder } from "./histogram-builder.js";
import { HistogramPool } from "./histogram-pool.js";
import type { HistSettings } from "./parameters.js";
import { RowPartition } from "./row-partition.js";
import { type Found, type Scan, SplitScanner } from "./split-scanner.js";

const MEBIBYTE = 1024 * 1024;

/** Two siblings to search, the one with fewer rows first. */
interface Family {
  readonly parent: number;
  readonly smaller: NodeQuery;
  readonly larger: NodeQuery;
}

/** Searches one data set: decides which histograms to build, derive and keep. */
export class HistSearch implements SplitSearch {
  readonly #context: FinderContext;
  readonly #rows: RowPartition;
  readonly #pool: HistogramPool;
  readonly #builder: HistogramBuilder;
  readonly #scanner: SplitScanner;
  readonly #found = new Map<number, Found>();
  #expanded: Expansion[] = [];

  constructor(data: BinnedRows, settings: HistSettings, context: FinderContext) {
    const { executor } = context;
    this.#context = context;
    this.#rows = new RowPartition(data, executor);
    this.#pool = new HistogramPool(
      executor.arena,
      data.histogramBytes,
      settings.histogramMemory * MEBIBYTE,
    );
    this.#builder = new HistogramBuilder(data, this.#pool, context);
    this.#scanner = new SplitScanner(data, settings, context);
  }

  async startTree(gradients: TreeGradients, features: readonly number[]): Promise<GradientSum> {
    this.#pool.releaseKept();
    this.#found.clear();
    this.#expanded = [];
    this.#builder.startTree(gradients, features);
    this.#scanner.startTree(gradients, features);
    await this.#rows.reset();
    const root = this.#newBuild(0);
    await this.#builder.build([root]);
    this.#pool.keep(0, root.histogram);
    return this.#scanner.total(root.histogram);
  }

  async findSplits(nodes: readonly NodeQuery[]): Promise<(Split | null)[]> {
    if (nodes[0].node === 0) {
      await this.#scan([
        { query: nodes[0], histogram: this.#pool.reclaim(0) as BigInt64Array, sibling: undefined },
      ]);
    } else {
      await this.#rows.settle();
      const families = await this.#familiesOf(nodes);
      for (let done = 0; done < families.length; ) done = await this.#searchSome(families, done);
    }
    return nodes.map(({ node }) => this.#found.get(node)?.split ?? null);
  }

  async applySplits(expansions: readonly Expansion[]): Promise<void> {
    for (const expansion of expansions) {
      this.#expanded.push(expansion);
      this.#rows.split(expansion, (this.#found.get(expansion.node) as Found).inBins);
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

  async #familiesOf(nodes: readonly NodeQuery[]): Promise<Family[]> {
    const queries = new Map(nodes.map((query) => [query.node, query]));
    const expanded = this.#expanded.filter(({ left }) => queries.has(left));
    this.#expanded = [];
    // Counted over all processes, so that all build the same sibling.
    const excess = await allCount(
      this.#context.collective,
      expanded.map(({ left, right }) => this.#rows.count(left) - this.#rows.count(right)),
    );
    return expanded.map(({ node, left, right }, i) => ({
      parent: node,
      smaller: queries.get(excess[i] > 0 ? right : left) as NodeQuery,
      larger: queries.get(excess[i] > 0 ? left : right) as NodeQuery,
    }));
  }

  /** Searches as many families, from `first`, as there are histograms for. Returns where it stopped. */
  async #searchSome(families: readonly Family[], first: number): Promise<number> {
    const builds: Build[] = [];
    const scans: Scan[] = [];
    const build = (query: NodeQuery): BigInt64Array => {
      const { histogram } = builds[builds.push(this.#newBuild(query.node)) - 1];
      scans.push({ query, histogram, sibling: undefined });
      return histogram;
    };
    let next = first;
    for (; next < families.length; next++) {
      const { parent, smaller, larger } = families[next];
      if (this.#pool.available < (this.#pool.has(parent) ? 1 : 2)) break;
      const sibling = build(smaller);
      const histogram = this.#pool.reclaim(parent);
      if (histogram) scans.push({ query: larger, histogram, sibling });
      else build(larger);
    }
    await this.#builder.build(builds);
    await this.#scan(scans);
    return next;
  }

  #newBuild(node: number): Build {
    return {
      ranges: this.#rows.address(node),
      rows: this.#rows.count(node),
      histogram: this.#pool.take(),
    };
  }

  async #scan(scans: readonly Scan[]): Promise<void> {
    const results = await this.#scanner.scan(scans);
    scans.forEach(({ query: { node, last }, histogram }, i) => {
      const found = results[i];
      if (found) this.#found.set(node, found);
      if (found && !last) this.#pool.keep(node, histogram);
      else this.#pool.release(histogram);
    });
  }
}
