import {
  type Executor,
  type FinderContext,
  type GradientSum,
  type NodeQuery,
  type Split,
  shares,
  type TaskOf,
  type TreeGradients,
} from "@gbt/core";
import { ArenaBuffer } from "@gbt/split-core";
import { FeatureMasks, Scoring } from "@gbt/split-core/internal";
import type { BinLayout } from "../bins/bin-layout.js";
import { COST } from "../costs.js";
import { levelsOf } from "../cuts/cuts.js";
import * as kernels from "../generated/kernels.js";
import * as layout from "../layout.js";
import type { HistSettings } from "../parameters.js";
import type { BinRule, SearchOffer } from "./row-passes.js";

export interface Scan {
  readonly query: NodeQuery;
  readonly histogram: BigInt64Array;
  /** If given, `histogram` holds the parent's sums, and this is subtracted from it first. */
  readonly sibling: BigInt64Array | undefined;
}

export interface FoundSplit {
  readonly split: Split;
  readonly inBins: BinRule;
}

/** Finds the best split in each of some histograms. */
export class SplitScanner {
  readonly #data: BinLayout;
  readonly #executor: Executor;
  readonly #scoring: Scoring;
  readonly #indices: Uint32Array;
  readonly #queries: ArenaBuffer;
  readonly #bounds: ArenaBuffer;
  readonly #masks: FeatureMasks;
  readonly #outputs: number;
  #features: readonly number[] = [];

  constructor(data: BinLayout, settings: HistSettings, context: FinderContext) {
    const { arena } = context.executor;
    this.#data = data;
    this.#executor = context.executor;
    this.#scoring = new Scoring(levelsOf(data.features), settings, context);
    this.#indices = arena.allocate(Uint32Array, data.features.length);
    this.#queries = new ArenaBuffer(arena);
    this.#bounds = new ArenaBuffer(arena);
    this.#outputs = context.outputs ?? 1;
    this.#masks = new FeatureMasks(context.executor, data.features.length);
  }

  startTree(gradients: TreeGradients, features: readonly number[]): void {
    this.#scoring.startTree(gradients);
    this.#features = features;
  }

  /** The sum of a node's rows, which is that of any one feature's entries, over all outputs. */
  total(histogram: BigInt64Array): GradientSum {
    const { entries, entriesEnd } = this.#data.features[this.#features[0]];
    const total = { grad: 0, hess: 0 };
    for (let output = 0; output < this.#outputs; output++) {
      const plane = histogram.subarray((output * this.#data.histogramBytes) / 8);
      let grad = 0n;
      let hess = 0n;
      for (let at = entries / 8; at < entriesEnd / 8; at += 2) {
        grad += plane[at];
        hess += plane[at + 1];
      }
      const own = this.#scoring.sumOf(grad, hess, output);
      total.grad += own.grad;
      total.hess += own.hess;
    }
    return total;
  }

  /** `build` makes the histograms, and may search them as it goes. Each scan with a sibling follows that sibling's. */
  async scan(
    scans: readonly Scan[],
    build?: (offer: SearchOffer) => Promise<void>,
  ): Promise<(FoundSplit | null)[]> {
    const { featureRecords, histogramBytes, histogramEntries } = this.#data;
    const scoring = this.#scoring;
    const queries = this.#writeQueries(scans);
    let parts = 0;
    /** Gives the address of each part's features and their count, and of the first scan's result there. */
    const divide = (lists: readonly (readonly number[])[]): number[][] => {
      parts = lists.length;
      const results = scoring.takeResults(scans.length * parts);
      let at = 0;
      return lists.map((features, part) => {
        this.#indices.set(features, at);
        at += features.length;
        return [
          this.#indices.byteOffset + 4 * (at - features.length),
          features.length,
          results + part * scoring.resultBytes,
        ];
      });
    };
    const queryAt = (index: number): number => queries.byteOffset + 4 * index * layout.QUERY_WORDS;

    await build?.((lists) => {
      const places = divide(lists);
      const stride = parts * scoring.resultBytes;
      const firsts = [...scans.keys()]
        .filter((index) => !scans[index].sibling)
        .concat(scans.length);
      return (firstNode, endNode, part) => {
        const [indices, count, results] = places[part];
        const first = firsts[firstNode];
        return {
          rules: scoring.rules,
          features: featureRecords,
          firstQuery: queryAt(first),
          queries: firsts[endNode] - first,
          indices,
          count,
          results: results + first * stride,
          stride,
        };
      };
    });
    if (parts === 0) {
      const edges = shares(this.#features.length, Math.ceil(this.#executor.threads / scans.length));
      const places = divide(edges.map(([first, end]) => this.#features.slice(first, end)));
      const tasks: TaskOf<typeof kernels.findSplits>[] = [];
      for (let index = 0; index < scans.length; index++) {
        for (const [indices, count, results] of places)
          tasks.push({
            rules: scoring.rules,
            features: featureRecords,
            planeBytes: histogramBytes,
            query: queryAt(index),
            indices,
            count,
            result: results + index * parts * scoring.resultBytes,
          });
      }
      const cost = scans.length * this.#outputs * histogramEntries * COST.searchEntry;
      await this.#executor.run(kernels.findSplits, tasks, cost);
    }

    return scans.map((_, index) => {
      const best = scoring.best(index * parts, parts);
      if (!best) return null;
      const { count, categories, split } = best;
      const feature = this.#data.features[split.feature];
      // With no bins on the left, only missing values go there.
      const rule = categories ?? feature.cuts?.[count - 1] ?? -Infinity;
      return {
        inBins: { feature, missingLeft: split.missingLeft, rule: categories ?? count },
        split: {
          feature: split.feature,
          missingLeft: split.missingLeft,
          gain: split.gain,
          left: split.left,
          right: split.right,
          extraLambda: split.extraLambda,
          outputSums: split.outputSums,
          rule,
        },
      };
    });
  }

  #writeQueries(scans: readonly Scan[]): Uint32Array {
    const queries = this.#queries.take(Uint32Array, scans.length * layout.QUERY_WORDS);
    const floats = new Float32Array(queries.buffer, queries.byteOffset, queries.length);
    const masks = this.#masks.write(
      scans.map(({ query }) => query.features),
      this.#features.length,
    );
    const width = scans[0].query.outputBounds?.length ?? 0;
    const allBounds = this.#bounds.take(Float32Array, scans.length * width);
    scans.forEach(({ histogram, sibling, query: { bounds, outputBounds, key = 0 } }, index) => {
      const at = index * layout.QUERY_WORDS;
      queries[at + layout.QUERY_HISTOGRAM] = histogram.byteOffset;
      queries[at + layout.QUERY_SIBLING] = sibling?.byteOffset ?? 0;
      queries[at + layout.QUERY_MASK] = masks[index];
      floats[at + layout.QUERY_LOWER] = bounds[0];
      floats[at + layout.QUERY_UPPER] = bounds[1];
      queries[at + layout.QUERY_KEY] = key;
      queries[at + layout.QUERY_OUTPUT_BOUNDS] = width && allBounds.byteOffset + 4 * index * width;
      if (outputBounds) allBounds.set(outputBounds, index * width);
    });
    return queries;
  }
}
