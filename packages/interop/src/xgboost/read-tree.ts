import type { CategorySet } from "@gbt/core";
import { checked, damaged, float32, integer, list, type Reader } from "@gbt/model/internal";
import { type Fields, spelled, statistic, threshold } from "../importing/fields.js";
import { ANY_CODE, type SourceNode, treeFrom } from "../importing/nodes.js";

const { fround } = Math;

const array = checked<unknown[]>("an array", Array.isArray);
/** Before 1.6 it was a boolean. */
const flag: Reader<boolean> = (value, place) =>
  typeof value === "boolean" ? value : integer(0, 1)(value, place) === 1;

/** Entries are read only at the nodes that use them: the others hold NaN, or marks of pruning. */
export function readTree(
  tree: Fields,
  columns: number,
  outputs: number,
): ReturnType<typeof treeFrom> {
  const size = tree.get(
    "left_children",
    list((entry) => entry, 1),
  ).length;
  const settings = tree.inner("tree_param");
  settings.get("num_nodes", spelled(integer(size, size)));
  const width = settings.getOr("size_leaf_vector", spelled(integer(0, outputs)), 1) || 1;
  if (width !== 1 && width !== outputs)
    damaged(`${tree.place} has ${width} values a leaf, but the model has ${outputs} outputs`);

  const arrays = new Map<string, unknown[]>();
  function entry<Value>(name: string, index: number, read: Reader<Value>): Value {
    if (!arrays.has(name)) arrays.set(name, tree.get(name, array));
    return read(arrays.get(name)?.[index], `${tree.place}.${name}[${index}]`);
  }
  const figure = (name: string, index: number): number =>
    tree.has(name) ? statistic(fround(entry(name, index, statistic)), name) : 0;
  const vector = (name: string, index: number): number[] =>
    Array.from({ length: width }, (_, k) => entry(name, index * width + k, float32));
  const sets = categorySets(tree, size);
  const child = integer(0, size - 1);
  const feature = integer(0, columns - 1);
  const leftChild = integer(-1, size - 1);

  function leafValue(id: number): number[] {
    if (width === 1) return [entry("split_conditions", id, float32)];
    if (!tree.has("leaf_weights")) return vector("base_weights", id);
    return vector("leaf_weights", entry("right_children", id, child));
  }

  function rule(id: number): number | CategorySet {
    const categorical = tree.has("split_type") && entry("split_type", id, flag);
    if (!categorical) return fround(entry("split_conditions", id, threshold));
    return (
      sets.get(id) ??
      damaged(`${tree.place}, node ${id}, splits by category but is not in categories_nodes`)
    );
  }

  return treeFrom((id): SourceNode => {
    const left = entry("left_children", id, leftChild);
    const cover = Math.max(0, figure("sum_hessian", id));
    if (left < 0) return { value: leafValue(id), cover };
    const split = {
      children: [left, entry("right_children", id, child)] as const,
      feature: entry("split_indices", id, feature),
      rule: rule(id),
      missingLeft: entry("default_left", id, flag),
      gain: figure("loss_changes", id),
    };
    // An inner node's weight lacks the learning rate, which the file does not hold.
    return { value: Array(width).fill(0), cover, split };
  }, tree.place);
}

function categorySets(tree: Fields, size: number): Map<number, CategorySet> {
  const nodes = tree.getOr("categories_nodes", list(integer(0, size - 1), 0, size), []);
  if (nodes.length === 0) return new Map();
  const codes = tree.get("categories", list(integer(0, ANY_CODE - 1)));
  const offsets = list(integer(0, codes.length), nodes.length, nodes.length);
  const [starts, sizes] = [
    tree.get("categories_segments", offsets),
    tree.get("categories_sizes", offsets),
  ];
  return new Map(
    nodes.map((node, i) => {
      if (starts[i] + sizes[i] > (starts[i + 1] ?? codes.length))
        damaged(
          `${tree.place}.categories_sizes[${i}] is ${sizes[i]}, which runs past that node's categories`,
        );
      const own = ascending(codes.slice(starts[i], starts[i] + sizes[i]));
      return [node, { side: "right", codes: own }];
    }),
  );
}

/** Without repeats. XGBoost writes them so, and a split may list thousands. */
function ascending(codes: number[]): number[] {
  if (codes.every((code, i) => i === 0 || codes[i - 1] < code)) return codes;
  return [...new Set(codes)].sort((a, b) => a - b);
}
