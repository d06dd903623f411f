import type { Expansion, GradientSum, Leaf, Regularisation, Split } from "@gbt/core";
import type { Tree } from "@gbt/model";

/** −G / (H + λ), with G first shrunk by α, clamped to max_delta_step, as a float32. */
export function leafWeight(
  { grad, hess }: GradientSum,
  { lambda, alpha, maxDeltaStep }: Regularisation,
): number {
  if (hess <= 0) return 0;
  const size = Math.max(Math.abs(grad) - alpha, 0) / (hess + lambda);
  return Math.fround(-Math.sign(grad) * Math.min(size, maxDeltaStep || size));
}

type Mutable<Shape> = {
  [K in keyof Shape]: Shape[K] extends readonly (infer Entry)[] ? Entry[] : never;
};

/** A tree's nodes while it grows. Children take the next two ids, as in XGBoost. */
export class GrowingTree {
  readonly #eta: number;
  readonly #regularisation: Regularisation;
  readonly #depths: number[] = [];
  readonly #categories: NonNullable<Tree["categories"]>[number][] = [];
  readonly #nodes: Mutable<
    Omit<Tree, "round" | "output" | "weight" | "categories" | "zeroIsMissing">
  > = {
    left: [],
    right: [],
    feature: [],
    threshold: [],
    missingLeft: [],
    value: [],
    gain: [],
    cover: [],
  };

  constructor(root: GradientSum, eta: number, regularisation: Regularisation) {
    this.#eta = Math.fround(eta);
    this.#regularisation = regularisation;
    this.#addLeaf(root, 0);
  }

  get leafCount(): number {
    return (this.#depths.length + 1) / 2;
  }

  depthOf(node: number): number {
    return this.#depths[node];
  }

  split(node: number, split: Split): Expansion {
    const nodes = this.#nodes;
    const left = this.#addLeaf(split.left, this.#depths[node] + 1);
    const right = this.#addLeaf(split.right, this.#depths[node] + 1);
    nodes.left[node] = left;
    nodes.right[node] = right;
    nodes.feature[node] = split.feature;
    nodes.missingLeft[node] = split.missingLeft ? 1 : 0;
    nodes.gain[node] = split.gain;
    if (typeof split.rule === "number") nodes.threshold[node] = split.rule;
    else this.#categories.push({ node, side: split.rule.side, codes: split.rule.codes });
    return { node, left, right };
  }

  leaves(): Leaf[] {
    const { left, value } = this.#nodes;
    const leaves: Leaf[] = [];
    for (let node = 0; node < left.length; node++)
      if (left[node] < 0) leaves.push({ node, value: value[node] });
    return leaves;
  }

  finish(round: number, output: number): Tree {
    const categories = this.#categories.sort((a, b) => a.node - b.node);
    return { round, output, ...this.#nodes, ...(categories.length > 0 && { categories }) };
  }

  #addLeaf(sum: GradientSum, depth: number): number {
    const nodes = this.#nodes;
    nodes.left.push(-1);
    nodes.right.push(-1);
    nodes.feature.push(-1);
    nodes.threshold.push(0);
    nodes.missingLeft.push(0);
    // Adding zero turns −0, which a file cannot hold, into 0.
    nodes.value.push(Math.fround(leafWeight(sum, this.#regularisation) * this.#eta) + 0);
    nodes.gain.push(0);
    nodes.cover.push(sum.hess);
    return this.#depths.push(depth) - 1;
  }
}
