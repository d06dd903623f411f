import type { FinderContext, GradientSum, NodeQuery, Split, TreeGradients } from "@gbt/core";
import { type Executor, shares } from "@gbt/core/internal";
import { ENTRY_BYTES, FeatureMasks, Notepad, Scoring } from "@gbt/split-core/internal";
import type { BinLayout } from "./bin-layout.js";
import { COST, kernels } from "./kernels.js";
import * as layout from "./layout.js";
import type { HistSettings } from "./parameters.js";
import type { BinRule } from "./row-passes.js";

export interface Scan {
  readonly query: NodeQuery;
  readonly histogram: BigInt64Array;
  /** If given, `histogram` holds the parent's sums, and this is subtracted from it first. */
  readonly sibling: BigInt64Array | undefined;
}

export interface Found {
  readonly split: Split;
  readonly inBins: BinRule;
}

/** Finds the best split in each of some histograms. */
export class SplitScanner {
  readonly #data: BinLayout;
  readonly #executor: Executor;
  readonly #scoring: Scoring;
  readonly #indices: Uint32Array;
  readonly #queries: Notepad;
  readonly #masks: FeatureMasks;
  #featureCount = 0;

  constructor(data: BinLayout, settings: HistSettings, context: FinderContext) {
    const { arena } = context.executor;
    const levels = data.features.map(({ bins, cuts }) => (cuts ? 0 : bins));
    this.#data = data;
    this.#executor = context.executor;
    this.#scoring = new Scoring(levels, settings, context);
    this.#indices = arena.allocate(Uint32Array, data.features.length);
    this.#queries = new Notepad(arena);
    this.#masks = new FeatureMasks(arena, data.features.length);
  }

  startTree(gradients: TreeGradients, features: readonly number[]): void {
    this.#scoring.startTree(gradients);
    this.#indices.set(features);
    this.#featureCount = features.length;
  }

  /** The sum of a node's rows, which is that of any one feature's entries. */
  total(histogram: BigInt64Array): GradientSum {
    const { entries, entriesEnd } = this.#data.features[this.#indices[0]];
    let grad = 0n;
    let hess = 0n;
    for (let at = entries / 8; at < entriesEnd / 8; at += 2) {
      grad += histogram[at];
      hess += histogram[at + 1];
    }
    return this.#scoring.sumOf(grad, hess);
  }

  async scan(scans: readonly Scan[]): Promise<(Found | null)[]> {
    const { featureRecords, histogramBytes } = this.#data;
    const scoring = this.#scoring;
    const queries = this.#writeQueries(scans);
    const parts = shares(this.#featureCount, Math.ceil(this.#executor.threads / scans.length));
    const results = scoring.takeResults(scans.length * parts.length);
    const tasks: number[][] = [];
    for (let index = 0; index < scans.length; index++) {
      const query = queries.byteOffset + 4 * index * layout.QUERY_WORDS;
      for (const [first, end] of parts) {
        const indices = this.#indices.byteOffset + 4 * first;
        const result = results + tasks.length * scoring.resultBytes;
        tasks.push([scoring.rules, featureRecords, query, indices, end - first, result]);
      }
    }
    const cost = ((scans.length * histogramBytes) / ENTRY_BYTES) * COST.searchEntry;
    await this.#executor.run(kernels.findSplits, tasks, cost);

    return scans.map((_, index) => {
      const best = scoring.best(index * parts.length, parts.length);
      if (!best) return null;
      const { count, categories, split } = best;
      const feature = this.#data.features[split.feature];
      // With no bins on the left, only missing values go there.
      const rule = categories ?? feature.cuts?.[count - 1] ?? -Infinity;
      return {
        inBins: { feature, missingLeft: split.missingLeft, rule: categories ?? count },
        split: { ...split, rule },
      };
    });
  }

  #writeQueries(scans: readonly Scan[]): Uint32Array {
    const queries = this.#queries.take(Uint32Array, scans.length * layout.QUERY_WORDS);
    const floats = new Float32Array(queries.buffer, queries.byteOffset, queries.length);
    const masks = this.#masks.write(
      scans.map(({ query }) => query.features),
      this.#featureCount,
    );
    scans.forEach(({ histogram, sibling, query: { bounds } }, index) => {
      const at = index * layout.QUERY_WORDS;
      queries[at + layout.QUERY_HISTOGRAM] = histogram.byteOffset;
      queries[at + layout.QUERY_SIBLING] = sibling?.byteOffset ?? 0;
      queries[at + layout.QUERY_MASK] = masks[index];
      floats[at + layout.QUERY_LOWER] = bounds[0];
      floats[at + layout.QUERY_UPPER] = bounds[1];
    });
    return queries;
  }
}
