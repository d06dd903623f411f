import type { Feature } from "@gbt/core";
import type { Tree } from "../types.js";
import {
  damaged,
  distinct,
  finite,
  integer,
  list,
  numberOr,
  object,
  oneOf,
  optional,
  type Reader,
  record,
} from "./readers.js";

const MAX_INT32 = 0x7fff_ffff;

/** `stored` reads a finite number in the model's precision. */
export function treeReader(
  features: readonly Feature[],
  outputs: number,
  stored: Reader<number>,
): Reader<Tree> {
  const infinite = numberOr("Infinity", "-Infinity");
  return (value, place) => {
    const given = object(value, place);
    const size = list((entry) => entry, 1)(given.left, `${place}.left`).length;
    const perNode = <Value>(read: Reader<Value>, width = 1): Reader<Value[]> =>
      list(read, size * width, size * width);
    const node = integer(0, size - 1);
    const tree = record<Tree>({
      round: integer(1, MAX_INT32),
      output: (output, at) => (output === "all" ? output : integer(0, outputs - 1)(output, at)),
      weight: optional(stored),
      left: perNode(integer(-1, size - 1)),
      right: perNode(integer(-1, size - 1)),
      feature: perNode(integer(-1, features.length - 1)),
      threshold: perNode((entry, at) => (typeof entry === "string" ? infinite : stored)(entry, at)),
      missingLeft: perNode(integer(0, 1)),
      value: perNode(stored, given.output === "all" ? outputs : 1),
      gain: perNode(finite),
      cover: perNode(finite),
      categories: optional(
        distinct(
          list(
            record<NonNullable<Tree["categories"]>[number]>({
              node,
              side: oneOf(["left", "right"]),
              codes: list(integer(0, MAX_INT32)),
            }),
          ),
          (set) => set.node,
        ),
      ),
      zeroIsMissing: optional(list(node)),
    })(value, place);
    checkShape(tree, place);
    checkSplits(tree, features, place);
    return tree;
  };
}

/** Every node must be reached from the root exactly once, so no walk can loop. */
function checkShape({ left, right, feature }: Tree, place: string): void {
  const reached = new Set([0]);
  for (const node of reached) {
    const leaf = left[node] < 0;
    if (right[node] < 0 !== leaf || feature[node] < 0 !== leaf) {
      damaged(`${place}, node ${node}, needs two children and a feature, or none of them`);
    }
    for (const child of leaf ? [] : [left[node], right[node]]) {
      if (reached.has(child)) {
        damaged(`${place}, node ${node}, leads to node ${child} again (a cycle or a shared child)`);
      }
      reached.add(child);
    }
  }
  const stray = left.findIndex((_, node) => !reached.has(node));
  if (stray >= 0) damaged(`${place}, node ${stray}, cannot be reached from the root`);
}

function checkSplits(tree: Tree, features: readonly Feature[], place: string): void {
  const sets = new Map(tree.categories?.map(({ node, codes }) => [node, codes]));
  tree.feature.forEach((feature, node) => {
    const levels = features[feature]?.levels;
    const codes = sets.get(node);
    if ((levels === undefined) !== (codes === undefined)) {
      damaged(
        `${place}, node ${node}, must list categories if and only if its feature is categorical`,
      );
    }
    if (codes?.some((code, i) => code >= (levels as number) || code <= codes[i - 1])) {
      damaged(`${place}, node ${node}, must list ascending codes below ${levels}`);
    }
  });
}
