// A small histogram finder for numeric features. Threads sum the histograms, and script searches them.
import { ArenaBuffer } from "@gbt/split-core";
import { sumRows } from "./compile.mjs";

const BINS = 32;
/** The code after the last bin's. */
const MISSING = BINS;
/** A gradient and a hessian for each code. */
const HISTOGRAM_LENGTH = 2 * (BINS + 1);
/** Rough nanoseconds to add one row to one histogram. By this the executor knows whether threads will pay. */
const ROW_COST = 4;

/** `onThread` is told, for each task, a number that stands for the thread that ran it. */
export function evenBins({ onThread } = {}) {
  return {
    name: "even-bins",
    parameters: { maxBin: BINS },
    // So `boost` refuses categories, sparse rows and constraints.
    supports: {},
    async prepare(data, context) {
      return new Search(await binFeatures(data, context.executor), context, onThread);
    },
  };
}

/** For each feature, the first value of each bin, and each row's code in the arena. */
async function binFeatures(data, executor) {
  const columns = data.features.map(() => new Float32Array(data.rows));
  let row = 0;
  for await (const batch of data.batches(4096)) {
    for (let cell = 0; cell < batch.length; row++)
      for (const column of columns) column[row] = batch[cell++];
  }
  const features = [];
  for (const column of columns) {
    const values = [...new Set(column.filter((value) => !Number.isNaN(value)).sort())];
    const step = Math.ceil(values.length / BINS);
    const starts = values.filter((_, index) => index % step === 0);
    const codes = executor.arena.allocate(Uint8Array, data.rows);
    column.forEach((value, row) => {
      codes[row] = Number.isNaN(value) ? MISSING : starts.findLastIndex((start) => start <= value);
    });
    features.push({ starts, codes });
    await executor.yieldIfDue();
  }
  return features;
}

class Search {
  #features;
  #context;
  #onThread;
  /** Row numbers, arranged so that each node's are one part of it. */
  #order;
  #histograms;
  #threads;
  #gradients;
  #rowsOf = new Map();
  #splitOf = new Map();

  constructor(features, context, onThread) {
    const { arena } = context.executor;
    this.#features = features;
    this.#context = context;
    this.#onThread = onThread;
    this.#order = arena.allocate(Uint32Array, features[0].codes.length);
    this.#histograms = new ArenaBuffer(arena);
    this.#threads = new ArenaBuffer(arena);
  }

  async startTree(gradients, features) {
    this.#gradients = gradients;
    for (let row = 0; row < this.#order.length; row++) this.#order[row] = row;
    this.#rowsOf = new Map([[0, this.#order]]);
    const [histogram] = await this.#sum([{ node: 0, feature: features[0] }]);
    return this.#inUnits(totalOf(histogram));
  }

  async findSplits(queries) {
    const histograms = await this.#sum(
      queries.flatMap(({ node, features }) => features.map((feature) => ({ node, feature }))),
    );
    let next = 0;
    return queries.map(({ node, features }) => {
      let best = null;
      for (const feature of features) best = this.#improve(best, feature, histograms[next++]);
      this.#splitOf.set(node, best);
      return best;
    });
  }

  async applySplits(expansions) {
    for (const { node, left, right } of expansions) {
      const { feature, rule, missingLeft } = this.#splitOf.get(node);
      const { starts, codes } = this.#features[feature];
      const firstRight = starts.indexOf(rule);
      const rows = this.#rowsOf.get(node);
      let middle = 0;
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at];
        if (codes[row] === MISSING ? !missingLeft : codes[row] >= firstRight) continue;
        rows[at] = rows[middle];
        rows[middle++] = row;
      }
      this.#rowsOf.set(left, rows.subarray(0, middle)).set(right, rows.subarray(middle));
    }
  }

  async finishTree(leaves, margins, output, outputs) {
    for (const { node, value } of leaves)
      for (const row of this.#rowsOf.get(node)) margins[row * outputs + output] += value;
  }

  /** A histogram for each node and feature. Each is one task, and no two tasks write the same bytes. */
  async #sum(wanted) {
    const { pairs, gradScale, hessScale } = this.#gradients;
    const all = this.#histograms.take(BigInt64Array, wanted.length * HISTOGRAM_LENGTH).fill(0n);
    const threads = this.#threads.take(Uint32Array, wanted.length);
    const histograms = wanted.map((_, index) =>
      all.subarray(index * HISTOGRAM_LENGTH, (index + 1) * HISTOGRAM_LENGTH),
    );
    const tasks = wanted.map(({ node, feature }, index) => ({
      rows: this.#rowsOf.get(node).byteOffset,
      count: this.#rowsOf.get(node).length,
      codes: this.#features[feature].codes.byteOffset,
      pairs: pairs.byteOffset,
      gradScale,
      hessScale,
      histogram: histograms[index].byteOffset,
      thread: threads.subarray(index).byteOffset,
    }));
    const cost = tasks.reduce((sum, { count }) => sum + count * ROW_COST, 0);
    await this.#context.executor.run(sumRows, tasks, cost);
    for (const thread of threads) this.#onThread?.(thread);
    return histograms;
  }

  /** The first of a feature's best splits if it beats `best`, and otherwise `best`. */
  #improve(best, feature, histogram) {
    const { regularisation, minGain } = this.#context;
    const total = totalOf(histogram);
    const parentScore = score(this.#inUnits(total), regularisation);
    const isHeavy = ({ hess }) => hess > 0 && hess >= regularisation.minChildWeight;
    let found = best;
    let below = [0n, 0n];
    for (const [bin, rule] of this.#features[feature].starts.entries()) {
      for (const missingLeft of [false, true]) {
        const sums = missingLeft ? add(below, histogram, MISSING) : below;
        const left = this.#inUnits(sums);
        const right = this.#inUnits([total[0] - sums[0], total[1] - sums[1]]);
        const gain = score(left, regularisation) + score(right, regularisation) - parentScore;
        if (isHeavy(left) && isHeavy(right) && gain > (found?.gain ?? minGain))
          found = { feature, rule, missingLeft, gain, left, right };
      }
      below = add(below, histogram, bin);
    }
    return found;
  }

  #inUnits([grad, hess]) {
    const { gradScale, hessScale } = this.#gradients;
    return { grad: Number(grad) / gradScale, hess: Number(hess) / hessScale };
  }
}

function add([grad, hess], histogram, code) {
  return [grad + histogram[2 * code], hess + histogram[2 * code + 1]];
}

function totalOf(histogram) {
  let total = [0n, 0n];
  for (let code = 0; code <= MISSING; code++) total = add(total, histogram, code);
  return total;
}

/** Twice the loss that a leaf with these sums removes. */
function score({ grad, hess }, { lambda, alpha, maxDeltaStep }) {
  if (hess <= 0) return 0;
  const shrunk = Math.max(0, Math.abs(grad) - alpha);
  const step = Math.min(shrunk / (hess + lambda), maxDeltaStep || Infinity);
  return 2 * shrunk * step - (hess + lambda) * step * step;
}
