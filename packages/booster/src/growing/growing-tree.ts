import type {
  CategorySet,
  Expansion,
  FinderContext,
  GradientSum,
  GrownNodes,
  Leaf,
  NodeQuery,
  Regularisation,
  Split,
} from "@gbt/core";
import { boundedChildren, leafWeight, unbounded } from "./leaf-weights.js";

const { fround } = Math;

interface Node {
  /** −1 at the root. */
  readonly parent: number;
  readonly depth: number;
  readonly sum: GradientSum;
  readonly regularisation: Regularisation;
  bounds: NodeQuery["bounds"];
  outputBounds: NodeQuery["outputBounds"];
  weight: number;
  /** The right child's id is one more than the left's. */
  children?: { readonly left: number; readonly split: Split };
  /** Whether pruning has made it a leaf again. */
  pruned: boolean;
}

/** A tree's nodes while it grows. Children take the next two ids, as in XGBoost. */
export class GrowingTree {
  readonly #eta: number;
  readonly #regularisation: Regularisation;
  readonly #monotone?: readonly number[];
  readonly #nodes: Node[] = [];

  constructor(
    root: GradientSum,
    eta: number,
    { regularisation, monotone, outputs = 1 }: FinderContext,
  ) {
    this.#eta = fround(eta);
    this.#regularisation = regularisation;
    this.#monotone = monotone;
    const node = this.#addLeaf(root, -1, 0, [-Infinity, Infinity], regularisation);
    if (monotone && outputs > 1) node.outputBounds = unbounded(outputs);
  }

  get leafCount(): number {
    return (this.#nodes.length + 1) / 2;
  }

  depthOf(node: number): number {
    return this.#nodes[node].depth;
  }

  boundsOf(node: number): Pick<NodeQuery, "bounds" | "outputBounds"> {
    const { bounds, outputBounds } = this.#nodes[node];
    return { bounds, outputBounds };
  }

  /** The features of the splits above a node. */
  pathTo(node: number): number[] {
    const features: number[] = [];
    for (let at = this.#nodes[node].parent; at >= 0; at = this.#nodes[at].parent)
      features.push(this.#nodes[at].children?.split.feature as number);
    return features;
  }

  split(node: number, split: Split): Expansion {
    const { depth, bounds, outputBounds } = this.#nodes[node];
    const { extraLambda, outputSums } = split;
    const usual = this.#regularisation;
    const regularisation = extraLambda ? { ...usual, lambda: usual.lambda + extraLambda } : usual;
    const left = this.#nodes.length;
    const children = [
      this.#addLeaf(split.left, node, depth + 1, bounds, regularisation),
      this.#addLeaf(split.right, node, depth + 1, bounds, regularisation),
    ];
    this.#nodes[node].children = { left, split };
    const direction = this.#monotone?.[split.feature] ?? 0;
    if (outputBounds && outputSums) {
      const bounded = boundedChildren(outputSums, outputBounds, direction, usual);
      for (const [side, child] of children.entries()) child.outputBounds = bounded[side].bounds;
    } else if (direction) {
      const [lighter, heavier] = direction > 0 ? children : children.reverse();
      const middle = fround((lighter.weight + heavier.weight) / 2);
      lighter.bounds = [bounds[0], middle];
      heavier.bounds = [middle, bounds[1]];
    }
    return { node, left, right: left + 1 };
  }

  /** Undoes, from the leaves up, each split that gains less than `gamma` and has only leaves below it. */
  prune(gamma: number): void {
    const isLeaf = (node: number): boolean =>
      !this.#nodes[node].children || this.#nodes[node].pruned;
    for (const node of this.#nodes.toReversed()) {
      const { children } = node;
      if (children)
        node.pruned =
          children.split.gain < gamma && isLeaf(children.left) && isLeaf(children.left + 1);
    }
  }

  /** Takes each weight afresh, with other hessians. They are given for the leaves that grew. */
  refit(leafHessians: ReadonlyMap<number, number>): void {
    const hessians = this.#nodes.map((_, id) => leafHessians.get(id) ?? 0);
    for (let id = hessians.length - 1; id >= 0; id--) {
      const node = this.#nodes[id];
      node.weight = leafWeight(node.sum.grad, hessians[id], node.regularisation);
      if (id > 0) hessians[node.parent] += hessians[id];
    }
  }

  /** The leaves that grew, each with the value that its rows get after pruning. */
  leaves(): Leaf[] {
    const owners = this.#owners();
    return this.#nodes.flatMap(({ children }, node) =>
      children ? [] : [{ node, value: this.#valueOf(this.#nodes[owners[node]]) }],
    );
  }

  /** The same, each with the number that its rows' leaf has in the finished tree. */
  leafNumbers(): Leaf[] {
    const owners = this.#owners();
    const numbers = keptNumbers(owners);
    return this.#nodes.flatMap(({ children }, node) =>
      children ? [] : [{ node, value: numbers[owners[node]] }],
    );
  }

  finish(): GrownNodes {
    const owners = this.#owners();
    const ids = keptNumbers(owners);
    const left: number[] = [];
    const right: number[] = [];
    const feature: number[] = [];
    const threshold: number[] = [];
    const missingLeft: (0 | 1)[] = [];
    const value: number[] = [];
    const gain: number[] = [];
    const cover: number[] = [];
    const categories: (CategorySet & { readonly node: number })[] = [];
    for (let id = 0; id < owners.length; id++) {
      if (owners[id] !== id) continue;
      const node = this.#nodes[id];
      const branch = node.pruned ? undefined : node.children;
      const rule = branch?.split.rule ?? 0;
      if (typeof rule !== "number")
        categories.push({ node: ids[id], side: rule.side, codes: rule.codes });
      left.push(branch ? ids[branch.left] : -1);
      right.push(branch ? ids[branch.left] + 1 : -1);
      feature.push(branch?.split.feature ?? -1);
      threshold.push(typeof rule === "number" ? rule : 0);
      missingLeft.push(branch?.split.missingLeft ? 1 : 0);
      value.push(this.#valueOf(node));
      gain.push(branch?.split.gain ?? 0);
      cover.push(node.sum.hess);
    }
    const nodes = { left, right, feature, threshold, missingLeft, value, gain, cover };
    return categories.length > 0 ? { ...nodes, categories } : nodes;
  }

  /** For each node, itself or else the highest pruned node above it. */
  #owners(): number[] {
    const owners: number[] = [];
    for (let id = 0; id < this.#nodes.length; id++) {
      const { parent } = this.#nodes[id];
      owners.push(parent >= 0 && this.#nodes[parent].pruned ? owners[parent] : id);
    }
    return owners;
  }

  #valueOf({ weight }: Node): number {
    // Adding zero turns −0, which a file cannot hold, into 0.
    return fround(weight * this.#eta) + 0;
  }

  #addLeaf(
    sum: GradientSum,
    parent: number,
    depth: number,
    bounds: NodeQuery["bounds"],
    regularisation: Regularisation,
  ): Node {
    const weight = Math.min(
      bounds[1],
      Math.max(bounds[0], leafWeight(sum.grad, sum.hess, regularisation)),
    );
    const node = {
      parent,
      depth,
      sum,
      regularisation,
      bounds,
      outputBounds: undefined,
      weight,
      children: undefined,
      pruned: false,
    };
    this.#nodes.push(node);
    return node;
  }
}

/** Each node's number in the finished tree, or −1 if it has been pruned away. */
function keptNumbers(owners: readonly number[]): number[] {
  let kept = 0;
  return owners.map((owner, id) => (owner === id ? kept++ : -1));
}
