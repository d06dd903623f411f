import type { Feature } from "@gbt/core";
import type { Rules, Tree } from "../types.js";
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
} from "./layout.js";

type Numbers = Float32Array | Float64Array;

/** Trees flattened for prediction, as layout.ts describes. */
export class Forest {
  declare readonly nodes: Int32Array;
  declare readonly numbers: Float64Array;
  declare readonly leaves: Float64Array;
  declare readonly sets: Int32Array;
  declare readonly trees: Int32Array;
  /** Whether every split is a plain threshold. */
  declare readonly plain: boolean;
  /** Arrays for encoding a row, kept because a new one costs a tenth of a prediction. */
  readonly spareRows: Numbers[] = [];
  /** Each tree's node, during a walk. */
  readonly #reached: Int32Array;
  /** Each of a row's values twice: as it is, and with infinity for missing, which then goes right. */
  readonly #sided: Float64Array;
  readonly #unseen: Rules["unseenCategory"];

  constructor(trees: readonly Tree[], features: readonly Feature[], outputs: number, rules: Rules) {
    const size = trees.reduce((sum, tree) => sum + tree.left.length, 0);
    const nodes = new Int32Array(size * NODE_WORDS);
    const round = rules.precision === "float32" ? Math.fround : Number;
    const leaves: number[] = [];
    const sets: number[] = [];
    this.nodes = nodes;
    this.numbers = new Float64Array(size);
    this.trees = new Int32Array(trees.length * TREE_WORDS);
    this.#reached = new Int32Array(trees.length);
    this.#sided = new Float64Array(2 * features.length);
    this.plain = trees.every((tree) => !tree.categories && !tree.zeroIsMissing);
    this.#unseen = rules.unseenCategory;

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
    this.leaves = new Float64Array(leaves);
    this.sets = new Int32Array(sets);
  }

  /** The leaf that a row reaches in each of the first `count` trees, numbered within its tree. */
  leavesOf(values: Numbers, count: number): number[] {
    const reached = this.#walk(values, count);
    return Array.from(
      { length: count },
      (_, tree) => reached[tree] - this.trees[tree * TREE_WORDS + ROOT],
    );
  }

  /** Adds those leaves to the margins, in order, in that array's precision. */
  addLeaves(values: Numbers, count: number, margins: Numbers): void {
    const { nodes, trees, leaves } = this;
    const reached = this.#walk(values, count);
    for (let tree = 0; tree < count; tree++) {
      const leaf = nodes[reached[tree] * NODE_WORDS + DETAIL];
      const output = trees[tree * TREE_WORDS + OUTPUT];
      for (let k = trees[tree * TREE_WORDS + WIDTH] - 1; k >= 0; k--)
        margins[output + k] += leaves[leaf + k];
    }
  }

  /** Whether a row goes left at a split, whose node is numbered among all the forest's. */
  goesLeft(node: number, values: Numbers): boolean {
    const rule = this.nodes[node * NODE_WORDS + RULE];
    const value = values[rule >> FLAG_BITS];
    return rule & (CATEGORICAL | ZERO_IS_MISSING) || Number.isNaN(value)
      ? this.#sideOf(node, value) === LEFT
      : value < this.numbers[node];
  }

  /** Walks four trees at a time, so that their loads overlap. */
  #walk(values: Numbers, count: number): Int32Array {
    const { nodes, numbers, trees } = this;
    const reached = this.#reached;
    const sided = this.#sided;
    for (let feature = 0; feature < values.length; feature++) {
      sided[2 * feature] = values[feature];
      sided[2 * feature + MISSING_RIGHT] = Number.isNaN(values[feature])
        ? Infinity
        : values[feature];
    }
    let tree = 0;
    for (; this.plain && tree + 4 <= count; tree += 4) {
      const at = tree * TREE_WORDS;
      let a = trees[at + ROOT];
      let b = trees[at + TREE_WORDS + ROOT];
      let c = trees[at + 2 * TREE_WORDS + ROOT];
      let d = trees[at + 3 * TREE_WORDS + ROOT];
      let steps = 0;
      for (let k = 0; k < 4; k++) steps = Math.max(steps, trees[at + k * TREE_WORDS + DEPTH]);
      for (; steps > 0; steps--) {
        a = childOf(nodes, numbers, sided, a);
        b = childOf(nodes, numbers, sided, b);
        c = childOf(nodes, numbers, sided, c);
        d = childOf(nodes, numbers, sided, d);
      }
      reached[tree] = a;
      reached[tree + 1] = b;
      reached[tree + 2] = c;
      reached[tree + 3] = d;
    }
    for (; tree < count; tree++) {
      let node = trees[tree * TREE_WORDS + ROOT];
      for (let steps = trees[tree * TREE_WORDS + DEPTH]; steps > 0; steps--) {
        const rule = nodes[node * NODE_WORDS + RULE];
        node =
          rule & (CATEGORICAL | ZERO_IS_MISSING)
            ? nodes[node * NODE_WORDS + this.#sideOf(node, values[rule >> FLAG_BITS])]
            : childOf(nodes, numbers, sided, node);
      }
      reached[tree] = node;
    }
    return reached;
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
    if (!seen && this.#unseen === "missing") return missingSide;
    let low = set + SET_CODES;
    const end = low + sets[set + SET_LENGTH];
    for (let high = end; low < high; ) {
      const middle = (low + high) >>> 1;
      if (sets[middle] < code) low = middle + 1;
      else high = middle;
    }
    const listed = (value >= 0 || this.#unseen === "truncated") && low < end && sets[low] === code;
    return listed === ((rule & LISTED_RIGHT) !== 0) ? RIGHT : LEFT;
  }
}

/** By an index, not a branch: the way a row goes cannot be predicted. No sum here can carry, so each is an "or". */
function childOf(
  nodes: Int32Array,
  numbers: Float64Array,
  sided: Float64Array,
  node: number,
): number {
  const at = Math.imul(node, NODE_WORDS);
  const rule = nodes[at | RULE];
  return nodes[at | +(sided[((rule >> FLAG_BITS) << 1) | (rule & MISSING_RIGHT)] >= numbers[node])];
}

export function depthOf({ left, right }: Tree): number {
  let depth = 0;
  for (let level = [0]; ; depth++) {
    const next: number[] = [];
    for (const node of level) if (left[node] >= 0) next.push(left[node], right[node]);
    if (next.length === 0) return depth;
    level = next;
  }
}
