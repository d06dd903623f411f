// Trees as one TreeEnsembleRegressor, whose every split is "value < threshold".
import type { Model, Tree } from "@gbt/model";
import { type FeatureFormulas, MISSING_CODE } from "../formulas/features.js";
import { leafValue, splitsOf } from "../formulas/trees.js";
import type { Graph, Value } from "./graph.js";
import type { Attribute } from "./protobuf.js";

/** The operator's arrays: `nodes` has an entry for each node, and `targets` one for each value of each leaf. */
class Ensemble {
  readonly nodes = {
    treeids: [] as number[],
    nodeids: [] as number[],
    featureids: [] as number[],
    truenodeids: [] as number[],
    falsenodeids: [] as number[],
    missing_value_tracks_true: [] as number[],
  };
  readonly targets = { treeids: [] as number[], nodeids: [] as number[], ids: [] as number[] };
  readonly modes: string[] = [];
  readonly thresholds: number[] = [];
  readonly weights: number[] = [];
  /** Each term's column in the operator's input. */
  readonly columns = new Map<Value, number>();
  tree = 0;

  split(
    id: number,
    term: Value,
    threshold: number,
    below: number,
    rest: number,
    missingBelow = false,
  ): void {
    if (!this.columns.has(term)) this.columns.set(term, this.columns.size);
    this.#add(id, "BRANCH_LT", this.columns.get(term), threshold, below, rest, +missingBelow);
  }

  leaf(id: number, outputs: readonly number[], value: (output: number) => number): void {
    this.#add(id, "LEAF");
    for (const output of outputs) {
      this.targets.treeids.push(this.tree);
      this.targets.nodeids.push(id);
      this.targets.ids.push(output);
      this.weights.push(value(output));
    }
  }

  #add(
    id: number,
    mode: string,
    column = 0,
    threshold = 0,
    below = 0,
    rest = 0,
    missing = 0,
  ): void {
    const { nodes } = this;
    nodes.treeids.push(this.tree);
    nodes.nodeids.push(id);
    nodes.featureids.push(column);
    nodes.truenodeids.push(below);
    nodes.falsenodeids.push(rest);
    nodes.missing_value_tracks_true.push(missing);
    this.modes.push(mode);
    this.thresholds.push(threshold);
  }
}

/** Where runs of listed codes begin and end. Below the first edge, no code is listed. */
function edgesOf(codes: readonly number[]): number[] {
  const edges = codes.flatMap((code, i) => [
    ...(codes[i - 1] === code - 1 ? [] : [code]),
    ...(codes[i + 1] === code + 1 ? [] : [code + 1]),
  ]);
  return edges.length > 0 ? edges : [MISSING_CODE, MISSING_CODE];
}

/** Of shape [N, outputs]: each output's `start`, and then its leaves in the order of the trees. */
export function forest(
  graph: Graph,
  model: Model,
  features: FeatureFormulas<Value>,
  trees: readonly Tree[],
  start: readonly number[],
): Value {
  const ensemble = new Ensemble();
  const all = [...start.keys()];
  // As the operator's base values, they would be added last, which rounds otherwise.
  ensemble.leaf(0, all, (output) => start[output]);
  for (const tree of trees) {
    ensemble.tree++;
    const outputs = tree.output === "all" ? all : [tree.output];
    let spare = tree.left.length;
    splitsOf(tree, features).forEach((split, node) => {
      const [left, right] = [tree.left[node], tree.right[node]];
      if (!split) ensemble.leaf(node, outputs, (output) => leafValue(model, tree, node, output));
      else if ("threshold" in split)
        ensemble.split(node, split.term, split.threshold, left, right, split.missingLeft);
      else {
        // The operator has no sets, so a chain of splits tries each run of codes in turn.
        const sides = split.listsLeft ? [right, left] : [left, right];
        const edges = edgesOf(split.codes);
        let id = node;
        edges.forEach((edge, i) => {
          const next = i + 1 < edges.length ? spare++ : sides[0];
          ensemble.split(id, split.term, edge, sides[i % 2], next);
          id = next;
        });
      }
    });
  }

  // The operator compares and adds in the type of its input.
  const type = model.rules.sums === "float32" ? "float" : "double";
  const numbers = (name: string, values: number[]): Record<string, Attribute> =>
    type === "float"
      ? { [name]: { floats: values } }
      : { [`${name}_as_tensor`]: { tensor: { type, shape: [values.length], values } } };
  const prefixed = (prefix: string, arrays: Record<string, number[]>): Record<string, Attribute> =>
    Object.fromEntries(Object.entries(arrays).map(([name, ints]) => [prefix + name, { ints }]));
  const columns = ensemble.columns.size > 0 ? [...ensemble.columns.keys()] : [graph.zeros()];
  return graph.node("TreeEnsembleRegressor", "float", [graph.join(type, columns)], {
    n_targets: { int: start.length },
    nodes_modes: { strings: ensemble.modes },
    ...prefixed("nodes_", ensemble.nodes),
    ...numbers("nodes_values", ensemble.thresholds),
    ...prefixed("target_", ensemble.targets),
    ...numbers("target_weights", ensemble.weights),
  });
}
