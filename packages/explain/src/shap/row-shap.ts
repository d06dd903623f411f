// Exact TreeSHAP for one row, in plain script: no arena, no thread and nothing to await. It takes the
// integrals that kernels/index.ts derives, over the same lists of splits, one point at a time.
import { featuresOf, type Model } from "@gbt/model";
import { forestOf } from "@gbt/model/internal";
import { creditedFeatures } from "./column-shares.js";
import * as layout from "./layout.js";
import { gaussLegendre } from "./quadrature.js";
import { type SplitList, splitListsOf } from "./split-lists.js";

const {
  SPLIT_EDGE,
  SPLIT_FACTORS,
  SPLIT_NODE,
  SPLIT_SAME,
  SPLIT_SHARE_ABOVE,
  SPLIT_SHARES,
  SPLIT_SLOT,
  SPLIT_WORDS,
} = layout;

interface ListedTree extends SplitList {
  /** The same words as `splits`. */
  readonly floats: Float32Array;
  /** Each point of integration, then its weight. */
  readonly points: Float64Array;
}

const explainers = new WeakMap<Model, RowExplainer>();

/** Made on first use. */
export function rowExplainerOf(model: Model): RowExplainer {
  if (!explainers.has(model)) explainers.set(model, new RowExplainer(model));
  return explainers.get(model) as RowExplainer;
}

class RowExplainer {
  /** How many features the trees have. */
  readonly features: number;
  readonly #model: Model;
  /** By output. */
  readonly #trees: ListedTree[][];
  /** By edge: whether the row has followed its feature's path so far; the product of factors; and the change in s. */
  readonly #follows: Uint8Array;
  readonly #products: Float64Array;
  readonly #changes: Float64Array;

  constructor(model: Model) {
    const lists = splitListsOf(
      model,
      model.trees.length,
      creditedFeatures(model),
      (length) => new Uint32Array(length),
    );
    const points = new Map<number, Float64Array>();
    let edges = 1;
    this.#trees = model.baseMargin.map(() => []);
    for (const list of lists) {
      const count = Math.ceil(list.depth / 2);
      if (!points.has(count))
        points.set(
          count,
          Float64Array.from(gaussLegendre(count).flatMap((own) => [own.point, own.weight])),
        );
      const floats = new Float32Array(list.splits.buffer);
      this.#trees[list.output].push({ ...list, floats, points: points.get(count) as Float64Array });
      edges = Math.max(edges, (2 * list.splits.length) / SPLIT_WORDS + 1);
    }
    this.features = featuresOf(model).length;
    this.#model = model;
    this.#follows = new Uint8Array(edges).fill(1);
    this.#products = new Float64Array(edges);
    this.#changes = new Float64Array(edges);
  }

  /** For one output, what each feature of the trees adds in the first `count` of them, and in any linear term. */
  contributions(values: Float32Array | Float64Array, output: number, count: number): Float64Array {
    const { linear, outputs } = this.#model;
    const sums = new Float64Array(this.features);
    for (let feature = 0; linear && feature < sums.length; feature++)
      sums[feature] = (values[feature] || 0) * linear.weights[feature * outputs + output];
    for (const tree of this.#trees[output]) {
      if (tree.index >= count) break;
      this.#route(tree, values);
      for (let at = 0; at < tree.points.length; at += 2) {
        this.#descend(tree, tree.points[at], tree.points[at + 1]);
        this.#ascend(tree, sums);
      }
    }
    return sums;
  }

  #route({ splits }: ListedTree, values: Float32Array | Float64Array): void {
    const forest = forestOf(this.#model);
    const follows = this.#follows;
    for (let at = 0, edge = 1; at < splits.length; at += SPLIT_WORDS, edge += 2) {
      const onPath = follows[splits[at + SPLIT_SAME]];
      const left = onPath && +forest.goesLeft(splits[at + SPLIT_NODE], values);
      follows[edge] = left;
      follows[edge + 1] = onPath - left;
    }
  }

  #descend({ splits, floats }: ListedTree, t: number, weight: number): void {
    const [follows, products, changes] = [this.#follows, this.#products, this.#changes];
    const rest = 1 - t;
    const sOff = -1 / rest;
    products[0] = weight;
    for (let at = 0, edge = 1; at < splits.length; at += SPLIT_WORDS, edge += 2) {
      const product = products[splits[at + SPLIT_EDGE]];
      if (follows[splits[at + SPLIT_SAME]] === 0) {
        for (let side = 0; side < 2; side++) {
          products[edge + side] =
            product * floats[at + SPLIT_FACTORS + side] * floats[at + SPLIT_SHARES + side];
          changes[edge + side] = 0;
        }
        continue;
      }
      const above = floats[at + SPLIT_SHARE_ABOVE];
      const inverse = 1 / (above * rest + t);
      const sBefore = (1 - above) * inverse;
      const taken = follows[edge + 1];
      const other = 1 - taken;
      const z = above * floats[at + SPLIT_SHARES + taken];
      const followed = z * rest + t;
      products[edge + taken] = product * inverse * floats[at + SPLIT_FACTORS + taken] * followed;
      changes[edge + taken] = (1 - z) / followed - sBefore;
      const left = above * floats[at + SPLIT_SHARES + other] * rest;
      products[edge + other] = product * inverse * floats[at + SPLIT_FACTORS + other] * left;
      changes[edge + other] = sOff - sBefore;
    }
  }

  /** Leaves at each edge the sum of the products of the leaves below it. */
  #ascend({ splits, features }: ListedTree, sums: Float64Array): void {
    const [products, changes] = [this.#products, this.#changes];
    let edge = (2 * splits.length) / SPLIT_WORDS - 1;
    for (let at = splits.length - SPLIT_WORDS; at >= 0; at -= SPLIT_WORDS, edge -= 2) {
      sums[features[splits[at + SPLIT_SLOT]]] +=
        products[edge] * changes[edge] + products[edge + 1] * changes[edge + 1];
      products[splits[at + SPLIT_EDGE]] = products[edge] + products[edge + 1];
    }
  }
}
