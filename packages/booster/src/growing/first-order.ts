import {
  allMax,
  type Collective,
  type Executor,
  GbtError,
  isSoftmaxLink,
  ranges,
  type SplitSearch,
  showOption,
  type TreeGradients,
  type TreeRequest,
} from "@gbt/core";
import * as kernels from "../generated/kernels.js";
import type { Gradients } from "../gradients/gradients.js";
import type { Plan } from "../plan/plan.js";
import type { GrowingTree } from "./growing-tree.js";
import type { LeafFitter } from "./leaf-fitter.js";

const BLOCK_ROWS = 16_384;
/** The blocks add to the same sums, so they must not run side by side. */
const ON_ONE_THREAD = 0;
/** Leaves are numbered in float32. */
const MAX_LEAVES = 1 << 24;

/** Turns the objective's hessian into the divisor of a leaf's value. */
export function stepDivisorOf(
  { link, hessianFactor = 1 }: Plan["objective"],
  outputs: number,
): number {
  // Softmax has one margin more than it needs, so the classes' steps together would overshoot.
  return (isSoftmaxLink(link) ? outputs / (outputs - 1) : 1) / hessianFactor;
}

/** Classic GBDT: a tree is grown with row weights in place of hessians, and then each leaf gets its Newton step. */
export class FirstOrderLeaves implements LeafFitter {
  readonly #gradients: Gradients;
  readonly #executor: Executor;
  readonly #collective: Collective;
  readonly #outputs: number;
  readonly #factor: number;
  /** Each row's leaf. */
  readonly #leaves: Float32Array;
  readonly #pairs: Float32Array;
  /** For the hessians that the splits of the present tree ignore. */
  #trueHessScale = 1;
  /** A sum, then a value, for each leaf. */
  #table = new BigInt64Array(0);

  constructor(
    rows: number,
    gradients: Gradients,
    { objective, outputs, collective }: Plan,
    executor: Executor,
  ) {
    this.#factor = stepDivisorOf(objective, outputs);
    this.#gradients = gradients;
    this.#executor = executor;
    this.#collective = collective;
    this.#outputs = outputs;
    this.#leaves = executor.arena.allocate(Float32Array, rows);
    [this.#pairs] = gradients.allocatePlanes(1);
  }

  async gradientsFor(output: number): Promise<TreeGradients> {
    const gradients = this.#gradients;
    const own = gradients.scaled(output);
    const pairs = this.#pairs;
    pairs.set(own.pairs);
    let heaviest = 0;
    for (let row = 0; 2 * row < pairs.length; row++) {
      pairs[2 * row + 1] = gradients.weightOf(row, output);
      heaviest = Math.max(heaviest, pairs[2 * row + 1]);
    }
    this.#trueHessScale = own.hessScale;
    const [weightPeak] = await allMax(this.#collective, [heaviest]);
    return { pairs, gradScale: own.gradScale, hessScale: gradients.scaleFor(weightPeak) };
  }

  async finish(
    tree: GrowingTree,
    search: SplitSearch,
    { output, gradients: { pairs } }: TreeRequest,
  ): Promise<void> {
    const trueHessScale = this.#trueHessScale;
    const nodes = tree.leaves().map(({ node }) => node);
    if (nodes.length > MAX_LEAVES)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `A tree has ${nodes.length} leaves, but the limit is ${MAX_LEAVES}. Set ${showOption("maxDepth")}.`,
      );
    const leaves = this.#leaves.fill(0);
    await search.finishTree(
      nodes.map((node, value) => ({ node, value })),
      leaves,
      0,
      1,
    );

    if (this.#table.length < nodes.length)
      this.#table = this.#executor.arena.allocate(BigInt64Array, 2 * nodes.length);
    const sums = this.#table.subarray(0, nodes.length).fill(0n);
    const blocks = ranges(leaves.length, BLOCK_ROWS);
    const hessians = this.#gradients.pairs(output).byteOffset;
    await this.#executor.run(
      kernels.sumByLeaf,
      blocks.map(([first, end]) => ({
        leaves: leaves.byteOffset + 4 * first,
        rows: end - first,
        pairs: hessians + 8 * first,
        treePairs: pairs.byteOffset + 8 * first,
        scale: trueHessScale,
        sums: sums.byteOffset,
      })),
      ON_ONE_THREAD,
    );
    await this.#collective.allReduce(sums);
    tree.refit(
      new Map(nodes.map((node, i) => [node, (Number(sums[i]) / trueHessScale) * this.#factor])),
    );

    const values = new Float32Array(sums.buffer, sums.byteOffset, nodes.length);
    values.set(tree.leaves().map(({ value }) => value));
    const margins = this.#gradients.margins.byteOffset + 4 * output;
    const stride = 4 * this.#outputs;
    await this.#executor.run(
      kernels.addByLeaf,
      blocks.map(([first, end]) => ({
        leaves: leaves.byteOffset + 4 * first,
        rows: end - first,
        values: values.byteOffset,
        margins: margins + first * stride,
        stride,
      })),
      leaves.length,
    );
  }
}
