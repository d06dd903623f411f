import type { FinderContext, GradientSum, NodeQuery, Split, TreeGradients } from "@gbt/core";
import { type Executor, shares } from "@gbt/core/internal";
import type { BinnedRows } from "./binned-rows.js";
import { COST, kernels } from "./kernels.js";
import * as layout from "./layout.js";
import { Notepad } from "./notepad.js";
import type { HistSettings } from "./parameters.js";
import type { BinRule } from "./row-partition.js";

/** Result records are a whole number of cache lines, since threads write them side by side. */
const FIELDS_PER_LINE = 8;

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
  readonly #data: BinnedRows;
  readonly #executor: Executor;
  readonly #rules: Float64Array;
  readonly #indices: Uint32Array;
  readonly #queries: Notepad;
  readonly #masks: Notepad;
  readonly #results: Notepad;
  readonly #resultFields: number;
  #featureCount = 0;

  constructor(
    data: BinnedRows,
    settings: HistSettings,
    { executor, regularisation, minGain }: FinderContext,
  ) {
    const { arena } = executor;
    this.#data = data;
    this.#executor = executor;
    this.#indices = arena.allocate(Uint32Array, data.features.length);
    this.#queries = new Notepad(arena);
    this.#masks = new Notepad(arena);
    this.#results = new Notepad(arena);
    const levels = data.features.reduce(
      (most, { bins, cuts }) => (cuts ? most : Math.max(most, bins)),
      0,
    );
    const fields = layout.RESULT_CODES + Math.min(levels, settings.maxCatThreshold);
    this.#resultFields = Math.ceil(fields / FIELDS_PER_LINE) * FIELDS_PER_LINE;

    const rules = arena.allocate(Float64Array, layout.RULE_FIELDS);
    rules[layout.RULE_LAMBDA] = regularisation.lambda;
    rules[layout.RULE_ALPHA] = regularisation.alpha;
    rules[layout.RULE_MAX_DELTA_STEP] = regularisation.maxDeltaStep;
    rules[layout.RULE_MIN_CHILD_WEIGHT] = regularisation.minChildWeight;
    rules[layout.RULE_MIN_GAIN] = minGain;
    rules[layout.RULE_MAX_CAT_TO_ONEHOT] = settings.maxCatToOnehot;
    rules[layout.RULE_MAX_CAT_THRESHOLD] = settings.maxCatThreshold;
    this.#rules = rules;
  }

  startTree({ gradScale, hessScale }: TreeGradients, features: readonly number[]): void {
    this.#rules[layout.RULE_GRAD_UNIT] = 1 / gradScale;
    this.#rules[layout.RULE_HESS_UNIT] = 1 / hessScale;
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
    return {
      grad: Number(grad) * this.#rules[layout.RULE_GRAD_UNIT],
      hess: Number(hess) * this.#rules[layout.RULE_HESS_UNIT],
    };
  }

  async scan(scans: readonly Scan[]): Promise<(Found | null)[]> {
    const { featureRecords, histogramBytes } = this.#data;
    const { threads } = this.#executor;
    const queries = this.#writeQueries(scans);
    const parts = shares(this.#featureCount, Math.ceil(threads / scans.length));
    const fields = this.#resultFields;
    const results = this.#results.take(Float64Array, scans.length * parts.length * fields);
    const tasks: number[][] = [];
    for (let index = 0; index < scans.length; index++) {
      const query = queries.byteOffset + 4 * index * layout.QUERY_WORDS;
      for (const [first, end] of parts) {
        const indices = this.#indices.byteOffset + 4 * first;
        const result = results.byteOffset + 8 * tasks.length * fields;
        tasks.push([this.#rules.byteOffset, featureRecords, query, indices, end - first, result]);
      }
    }
    const cost = ((scans.length * histogramBytes) / layout.ENTRY_BYTES) * COST.searchEntry;
    await this.#executor.run(kernels.findSplits, tasks, cost);

    return scans.map((_, index) => {
      // The parts are in feature order, and the first of equals wins.
      let best = -1;
      for (let part = 0; part < parts.length; part++) {
        const at = (index * parts.length + part) * fields;
        if (results[at + layout.RESULT_FEATURE] < 0) continue;
        if (best < 0 || results[at + layout.RESULT_GAIN] > results[best + layout.RESULT_GAIN])
          best = at;
      }
      return best < 0 ? null : this.#readResult(results, best);
    });
  }

  #writeQueries(scans: readonly Scan[]): Uint32Array {
    const columns = this.#data.features.length;
    const queries = this.#queries.take(Uint32Array, scans.length * layout.QUERY_WORDS);
    const masks = this.#masks.take(Uint8Array, scans.length * columns);
    scans.forEach(({ histogram, sibling, query: { features } }, index) => {
      const masked = features.length < this.#featureCount;
      if (masked) {
        masks.fill(0, index * columns, (index + 1) * columns);
        for (const feature of features) masks[index * columns + feature] = 1;
      }
      const at = index * layout.QUERY_WORDS;
      queries[at + layout.QUERY_HISTOGRAM] = histogram.byteOffset;
      queries[at + layout.QUERY_SIBLING] = sibling?.byteOffset ?? 0;
      queries[at + layout.QUERY_MASK] = masked ? masks.byteOffset + index * columns : 0;
    });
    return queries;
  }

  #readResult(results: Float64Array, at: number): Found {
    const index = results[at + layout.RESULT_FEATURE];
    const feature = this.#data.features[index];
    const count = results[at + layout.RESULT_COUNT];
    const missingLeft = results[at + layout.RESULT_MISSING_LEFT] === 1;
    const categories = (): Split["rule"] => ({
      side: results[at + layout.RESULT_LISTED_RIGHT] ? "right" : "left",
      codes: ascending(results, at + layout.RESULT_CODES, count),
    });
    // With no bins on the left, only missing values go there.
    const rule = feature.cuts ? (feature.cuts[count - 1] ?? -Infinity) : categories();
    return {
      inBins: { feature, missingLeft, rule: feature.cuts ? count : rule },
      split: {
        feature: index,
        rule,
        missingLeft,
        gain: results[at + layout.RESULT_GAIN],
        left: {
          grad: results[at + layout.RESULT_LEFT_GRAD],
          hess: results[at + layout.RESULT_LEFT_HESS],
        },
        right: {
          grad: results[at + layout.RESULT_RIGHT_GRAD],
          hess: results[at + layout.RESULT_RIGHT_HESS],
        },
      },
    };
  }
}

function ascending(values: Float64Array, first: number, count: number): number[] {
  const codes: number[] = [];
  for (let i = first; i < first + count; i++) codes.push(values[i] | 0);
  return codes.sort((a, b) => a - b);
}
