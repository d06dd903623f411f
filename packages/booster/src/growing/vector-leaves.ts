// Fits a value for every output to each node of a tree whose splits are settled.

import {
  type FinderContext,
  GbtError,
  type GrownNodes,
  outputsIn,
  ranges,
  showOption,
  type TreeGradients,
} from "@gbt/core";
import { evenPart } from "@gbt/core/internal";
import * as kernels from "../generated/kernels.js";
import type { Gradients } from "../gradients/gradients.js";
import { boundedChildren, leafWeight, unbounded } from "./leaf-weights.js";

const { fround } = Math;

/** A row's leaf is added to this float32, and so stands in its mantissa. It is also the most nodes. */
const LEAF_CARRIER = 1 << 23;
/** A task sums at most so many pairs, into a table of its own. */
const TASK_PAIRS = 1 << 22;
/** Threads get tables of their own only while each has this many rows for each node. */
const ROWS_PER_NODE = 16;
const HIGH_WORD = 0x1_0000_0000;
/** Rough nanoseconds per row and output. */
const COST = { sum: 0.7, add: 0.3 };

type Shape = Pick<GrownNodes, "left" | "right" | "feature">;

export class VectorLeaves {
  /** Each row's leaf, once a grower has added their numbers to it. */
  readonly rowLeaves: Float32Array;
  readonly #gradients: Gradients;
  readonly #outputs: number;
  readonly #context: Pick<FinderContext, "executor" | "collective" | "regularisation" | "monotone">;
  /** Each output's two. */
  readonly #scales: Float64Array;
  /** Tables of two integer sums for each node and output; and then one of their float32 values. */
  #tables = new BigInt64Array(0);
  /** What those sums stand for. */
  #sums = new Float64Array(0);

  constructor(rows: number, outputs: number, gradients: Gradients, context: FinderContext) {
    const { arena } = context.executor;
    this.rowLeaves = arena.allocate(Float32Array, rows);
    this.#gradients = gradients;
    this.#outputs = outputs;
    this.#context = context;
    this.#scales = arena.allocate(Float64Array, 2 * outputs);
  }

  /** Before a tree is grown. */
  clear(): void {
    this.rowLeaves.fill(LEAF_CARRIER);
  }

  /** In place of a grower: each row's leaf. */
  place(nodes: Float64Array): void {
    for (let row = 0; row < nodes.length; row++) this.rowLeaves[row] = LEAF_CARRIER + nodes[row];
  }

  /** The tree with its values and covers. Its leaves are added to the training margins. */
  async fit(shape: GrownNodes, drawn: TreeGradients, eta: number): Promise<GrownNodes> {
    const sums = await this.sumsOf(shape, drawn);
    const value = this.weightsOf(shape, sums);
    // Adding zero turns −0, which a file cannot hold, into 0.
    for (let at = 0; at < value.length; at++) value[at] = fround(value[at] * eta) + 0;
    const values = new Float32Array(this.#tables.buffer, this.#tables.byteOffset, value.length);
    values.set(value);
    await this.#addLeaves(values);
    return { ...shape, value, cover: coversOf(sums, shape.left.length) };
  }

  /** A gradient and a hessian for each node and output. They are valid until the next call. */
  async sumsOf(shape: Shape, drawn: TreeGradients): Promise<Float64Array> {
    const nodes = shape.left.length;
    if (nodes > LEAF_CARRIER)
      throw new GbtError(
        "LIMIT_EXCEEDED",
        `A tree has ${nodes} nodes, but the limit with vector leaves is ${LEAF_CARRIER}. Set ${showOption("maxDepth")}.`,
      );
    const table = await this.#sumLeaves(nodes, drawn);
    if (this.#sums.length < table.length) this.#sums = new Float64Array(2 * table.length);
    const sums = this.#sums.subarray(0, table.length);
    sumNodes(
      shape,
      new Int32Array(table.buffer, table.byteOffset, 2 * table.length),
      this.#scales,
      sums,
    );
    return sums;
  }

  /** Over all processes. The other nodes' sums are zero. */
  async #sumLeaves(nodes: number, drawn: TreeGradients): Promise<BigInt64Array> {
    const { executor, collective } = this.#context;
    const [outputs, rows] = [this.#outputs, this.rowLeaves.length];
    for (const [output, { gradScale, hessScale }] of outputsIn(drawn).entries()) {
      this.#scales[2 * output] = gradScale;
      this.#scales[2 * output + 1] = hessScale;
    }
    const length = 2 * nodes * outputs;
    const copies = Math.max(
      1,
      Math.min(executor.threads, Math.floor(rows / (ROWS_PER_NODE * nodes))),
    );
    if (this.#tables.length < copies * length)
      this.#tables = executor.arena.allocate(BigInt64Array, 2 * copies * length);
    const tables = this.#tables.fill(0n, 0, copies * length);
    const blocks = ranges(rows, evenPart(rows, TASK_PAIRS / outputs, copies));
    for (const [start, stop] of ranges(blocks.length, copies)) {
      const tasks = blocks.slice(start, stop).map(([first, end], copy) => ({
        leaves: this.rowLeaves.byteOffset + 4 * first,
        rows: end - first,
        pairs: drawn.pairs.byteOffset + 8 * first,
        planeBytes: this.#gradients.planeBytes,
        outputs,
        scales: this.#scales.byteOffset,
        sums: tables.byteOffset + 8 * copy * length,
      }));
      await executor.run(
        kernels.sumVectors,
        tasks,
        tasks.length * tasks[0].rows * outputs * COST.sum,
      );
    }
    for (let at = length; at < copies * length; at++) tables[at % length] += tables[at];
    const table = tables.subarray(0, length);
    await collective.allReduce(table);
    return table;
  }

  /** Node after node. */
  weightsOf({ left, right, feature }: Shape, sums: Float64Array): number[] {
    const { regularisation, monotone } = this.#context;
    const outputs = this.#outputs;
    const weights = new Array<number>(sums.length / 2);
    for (let at = 0; at < weights.length; at++)
      weights[at] = leafWeight(sums[2 * at], sums[2 * at + 1], regularisation);
    if (!monotone) return weights;

    const bounds: (readonly number[])[] = [unbounded(outputs)];
    const sumsOf = (node: number): Float64Array => sums.subarray(2 * node * outputs);
    for (let node = 0; node < left.length; node++) {
      if (left[node] < 0) continue;
      const sides = { left: sumsOf(left[node]), right: sumsOf(right[node]) };
      const children = boundedChildren(
        sides,
        bounds[node],
        monotone[feature[node]],
        regularisation,
      );
      for (const [side, child] of [left[node], right[node]].entries()) {
        bounds[child] = children[side].bounds;
        for (let k = 0; k < outputs; k++) weights[child * outputs + k] = children[side].weights[k];
      }
    }
    return weights;
  }

  #addLeaves(values: Float32Array): Promise<void> {
    const outputs = this.#outputs;
    const { margins } = this.#gradients;
    const tasks = this.#gradients.blocksFor(outputs).map(([first, end]) => ({
      leaves: this.rowLeaves.byteOffset + 4 * first,
      rows: end - first,
      values: values.byteOffset,
      outputs,
      margins: margins.byteOffset + 4 * first * outputs,
    }));
    return this.#context.executor.run(kernels.addVectors, tasks, margins.length * COST.add);
  }
}

/** Reads the leaves' i64 from their two words, and adds them up the tree. A child comes after its parent. */
function sumNodes(
  { left, right }: Shape,
  words: Int32Array,
  scales: Float64Array,
  sums: Float64Array,
): void {
  const width = scales.length;
  for (let node = left.length - 1; node >= 0; node--) {
    const [at, first, second] = [node * width, left[node] * width, right[node] * width];
    if (first >= 0)
      for (let k = 0; k < width; k++) sums[at + k] = sums[first + k] + sums[second + k];
    else
      for (let k = 0, word = 2 * at; k < width; k++, word += 2)
        sums[at + k] = (words[word + 1] * HIGH_WORD + (words[word] >>> 0)) / scales[k];
  }
}

/** Each node's hessians, summed over the outputs. */
export function coversOf(sums: Float64Array, nodes: number): number[] {
  const width = sums.length / nodes;
  const covers = new Array<number>(nodes);
  for (let node = 0; node < nodes; node++) {
    let cover = 0;
    for (let at = node * width + 1; at < (node + 1) * width; at += 2) cover += sums[at];
    covers[node] = cover;
  }
  return covers;
}
