import type { Feature } from "@gbt/core";
import {
  CATEGORICAL,
  DEPTH,
  DETAIL,
  FLAG_BITS,
  LEFT,
  LISTED_RIGHT,
  MISSING_RIGHT,
  NODE_WORDS,
  OUTPUT,
  RIGHT,
  ROOT,
  RULE,
  SET_CODES,
  SET_LENGTH,
  SET_LEVELS,
  TREE_WORDS,
  WIDTH,
  ZERO_BAND,
  ZERO_IS_MISSING,
} from "./forest-layout.js";
import type { Rules, Tree } from "./types.js";

type Numbers = Float32Array | Float64Array;

/** Trees flattened for prediction, as forest-layout.ts describes. */
export class Forest {
  readonly nodes: Int32Array;
  readonly numbers: Float64Array;
  readonly leaves: Float64Array;
  readonly sets: Int32Array;
  readonly trees: Int32Array;
  readonly #unseenIsMissing: boolean;

  constructor(trees: readonly Tree[], features: readonly Feature[], outputs: number, rules: Rules) {
    const size = trees.reduce((sum, tree) => sum + tree.left.length, 0);
    const nodes = new Int32Array(size * NODE_WORDS);
    const round = rules.precision === "float32" ? Math.fround : (value: number): number => value;
    const leaves: number[] = [];
    const sets: number[] = [];
    this.nodes = nodes;
    this.numbers = new Float64Array(size);
    this.trees = new Int32Array(trees.length * TREE_WORDS);
    this.#unseenIsMissing = rules.unseenCategory === "missing";

    let root = 0;
    trees.forEach((tree, index) => {
      const width = tree.output === "all" ? outputs : 1;
      const record = this.trees.subarray(index * TREE_WORDS);
      record[ROOT] = root;
      record[DEPTH] = depthOf(tree);
      record[OUTPUT] = tree.output === "all" ? 0 : tree.output;
      record[WIDTH] = width;
      const wordsOf = (node: number): number => (root + node) * NODE_WORDS;

      tree.left.forEach((left, node) => {
        const at = wordsOf(node);
        nodes[at + LEFT] = root + (left < 0 ? node : left);
        nodes[at + RIGHT] = root + (left < 0 ? node : tree.right[node]);
        if (left >= 0) {
          nodes[at + RULE] =
            (tree.feature[node] << FLAG_BITS) | (tree.missingLeft[node] ? 0 : MISSING_RIGHT);
          this.numbers[root + node] = round(tree.threshold[node]);
          return;
        }
        nodes[at + DETAIL] = leaves.length;
        for (let k = 0; k < width; k++) {
          leaves.push(round(round(tree.value[node * width + k]) * round(tree.weight ?? 1)));
        }
      });
      for (const { node, side, codes } of tree.categories ?? []) {
        nodes[wordsOf(node) + RULE] |= CATEGORICAL | (side === "right" ? LISTED_RIGHT : 0);
        nodes[wordsOf(node) + DETAIL] = sets.length;
        sets.push(features[tree.feature[node]].levels as number, codes.length);
        for (const code of codes) sets.push(code);
      }
      for (const node of tree.zeroIsMissing ?? []) nodes[wordsOf(node) + RULE] |= ZERO_IS_MISSING;
      root += tree.left.length;
    });
    this.leaves = Float64Array.from(leaves);
    this.sets = Int32Array.from(sets);
  }

  /** The leaf, numbered within its tree, for the row that starts at `values[first]`. */
  leafOf(tree: number, values: Numbers, first: number): number {
    return this.#walk(tree, values, first) - this.trees[tree * TREE_WORDS + ROOT];
  }

  /** Adds one tree's leaf to the margins that start at `margins[at]`, in that array's precision. */
  addLeaf(tree: number, values: Numbers, first: number, margins: Numbers, at: number): void {
    const leaf = this.nodes[this.#walk(tree, values, first) * NODE_WORDS + DETAIL];
    const output = at + this.trees[tree * TREE_WORDS + OUTPUT];
    const width = this.trees[tree * TREE_WORDS + WIDTH];
    for (let k = 0; k < width; k++) margins[output + k] += this.leaves[leaf + k];
  }

  #walk(tree: number, values: Numbers, first: number): number {
    const { nodes, numbers } = this;
    let node = this.trees[tree * TREE_WORDS + ROOT];
    for (let steps = this.trees[tree * TREE_WORDS + DEPTH]; steps > 0; steps--) {
      const at = node * NODE_WORDS;
      const rule = nodes[at + RULE];
      const value = values[first + (rule >> FLAG_BITS)];
      const plain = (rule & (CATEGORICAL | ZERO_IS_MISSING)) === 0 && !Number.isNaN(value);
      // An index, not a branch: the way a row goes cannot be predicted.
      node = nodes[at + (plain ? +(value >= numbers[node]) : this.#sideOf(node, value))];
    }
    return node;
  }

  #sideOf(node: number, value: number): number {
    const rule = this.nodes[node * NODE_WORDS + RULE];
    const missingSide = rule & MISSING_RIGHT ? RIGHT : LEFT;
    if (Number.isNaN(value)) return missingSide;
    if (!(rule & CATEGORICAL)) {
      if (Math.abs(value) <= ZERO_BAND) return missingSide;
      return value >= this.numbers[node] ? RIGHT : LEFT;
    }

    const { sets } = this;
    const set = this.nodes[node * NODE_WORDS + DETAIL];
    const code = Math.trunc(value);
    const seen = value >= 0 && code < sets[set + SET_LEVELS] && code === value;
    if (!seen && this.#unseenIsMissing) return missingSide;
    let low = set + SET_CODES;
    const end = low + sets[set + SET_LENGTH];
    for (let high = end; low < high; ) {
      const middle = (low + high) >>> 1;
      if (sets[middle] < code) low = middle + 1;
      else high = middle;
    }
    const listed = value >= 0 && low < end && sets[low] === code;
    return listed === ((rule & LISTED_RIGHT) !== 0) ? RIGHT : LEFT;
  }
}

function depthOf({ left, right }: Tree): number {
  let depth = 0;
  for (let level = [0]; ; depth++) {
    const next: number[] = [];
    for (const node of level) if (left[node] >= 0) next.push(left[node], right[node]);
    if (next.length === 0) return depth;
    level = next;
  }
}
