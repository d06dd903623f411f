// Turns another library's nodes into a tree, whatever their numbering, and checks its shape.
import { type CategorySet, type Feature, show } from "@gbt/core";
import type { Tree } from "@gbt/model";
import { damaged } from "@gbt/model/internal";

/** Codes travel as float32, which holds integers exactly up to here. */
export const ANY_CODE = 1 << 24;

export interface SourceNode {
  /** One per output of the tree. */
  readonly value: readonly number[];
  readonly cover: number;
  readonly split?: {
    readonly children: readonly [left: number, right: number];
    readonly feature: number;
    readonly rule: number | CategorySet;
    readonly missingLeft: boolean;
    readonly zeroIsMissing?: boolean;
    readonly gain: number;
  };
}

/** Nodes that the root does not reach are dropped, and the others keep their order. */
export function treeFrom(
  nodeAt: (id: number) => SourceNode,
  place: string,
): Omit<Tree, "round" | "output"> {
  const reached = new Map([[0, nodeAt(0)]]);
  for (const [id, { split }] of reached) {
    for (const child of split?.children ?? []) {
      if (reached.has(child))
        damaged(`${place}, node ${id}, leads to node ${child} again (a cycle or a shared child)`);
      reached.set(child, nodeAt(child));
    }
  }
  const ids = [...reached.keys()].sort((a, b) => a - b);
  const renumbered = new Map(ids.map((id, node) => [id, node]));
  const nodes = ids.map((id) => reached.get(id) as SourceNode);
  const child = (side: 0 | 1): number[] =>
    nodes.map(({ split }) => (split ? (renumbered.get(split.children[side]) as number) : -1));
  const categories = nodes.flatMap(({ split }, node) =>
    typeof split?.rule === "object" ? [{ node, ...split.rule }] : [],
  );
  const zeroIsMissing = nodes.flatMap(({ split }, node) => (split?.zeroIsMissing ? [node] : []));
  return {
    left: child(0),
    right: child(1),
    feature: nodes.map(({ split }) => split?.feature ?? -1),
    threshold: nodes.map(({ split }) => (typeof split?.rule === "number" ? split.rule + 0 : 0)),
    missingLeft: nodes.map(({ split }) => (split?.missingLeft ? 1 : 0)),
    // Adding zero turns −0, which a file cannot hold, into 0.
    value: nodes.flatMap(({ value }) => value.map((entry) => entry + 0)),
    gain: nodes.map(({ split }) => (split?.gain ?? 0) + 0),
    cover: nodes.map(({ cover }) => cover + 0),
    ...(categories.length > 0 && { categories }),
    ...(zeroIsMissing.length > 0 && { zeroIsMissing }),
  };
}

/** The features that any tree splits by category. Refuses one that is also split by threshold. */
export function splitByCategory(
  trees: readonly Pick<Tree, "feature" | "categories">[],
  declared: Iterable<number>,
): Set<number> {
  const categorical = new Set(declared);
  for (const { feature, categories = [] } of trees)
    for (const { node } of categories) categorical.add(feature[node]);
  trees.forEach(({ feature, categories = [] }, tree) => {
    const listing = new Set(categories.map(({ node }) => node));
    const node = feature.findIndex((index, at) => categorical.has(index) && !listing.has(at));
    if (node >= 0)
      damaged(
        `tree ${tree}, node ${node}, has a threshold on feature ${feature[node]}, which is categorical`,
      );
  });
  return categorical;
}

/** Without names for its codes, a feature takes any. */
export function categoricalFeature(name: string, categories: readonly string[] = []): Feature {
  return categories.length > 0
    ? { name, levels: categories.length, categories }
    : { name, levels: ANY_CODE };
}

export function checkCodes(trees: readonly Tree[], features: readonly Feature[]): void {
  for (const [index, { feature, categories = [] }] of trees.entries()) {
    for (const { node, codes } of categories) {
      const { name, levels = 0 } = features[feature[node]];
      if (codes[codes.length - 1] >= levels)
        damaged(
          `tree ${index}, node ${node}, lists category ${codes.at(-1)}, but ${show(name)} has only ${levels}`,
        );
    }
  }
}
