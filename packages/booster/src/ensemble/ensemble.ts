import type { Tree } from "@gbt/model";
import { scaledTree } from "./dropout.js";
import type { EnsembleRule } from "./ensemble-rule.js";

/** The trees so far. Each step returns what it changes in the margins, as trees to add. */
export class Ensemble {
  readonly trees: Tree[];
  readonly #rule: EnsembleRule;
  #dropped: readonly number[] = [];

  constructor(rule: EnsembleRule, earlier: Tree[]) {
    this.trees = earlier;
    this.#rule = rule;
  }

  /** Before a round: takes out the trees that the rule leaves out of it. */
  open(round: number): Tree[] {
    const { trees } = this;
    this.#dropped = this.#rule.leftOut(trees, round);
    const changes: Tree[] = [];
    for (const index of this.#dropped) changes.push(scaledTree(trees[index], -1));
    return changes;
  }

  /** After it: puts those back, and adds the new ones, each with its share. */
  close(grown: readonly Tree[], eta: number): Tree[] {
    const { trees } = this;
    const factors = this.#rule.factors(this.#dropped.length, eta);
    const changes: Tree[] = [];
    for (const index of this.#dropped) {
      trees[index] = scaledTree(trees[index], factors.old);
      changes.push(trees[index]);
    }
    for (const tree of grown) {
      const fresh = scaledTree(tree, factors.fresh);
      trees.push(fresh);
      changes.push(fresh);
    }
    return changes;
  }
}
