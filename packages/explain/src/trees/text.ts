import { settingsOf } from "@gbt/core";
import type { Model } from "@gbt/model";
import { rounded } from "../format/numbers.js";
import { printable } from "../format/text.js";
import {
  type OutlineNode,
  outlineOf,
  type TreeViewOptions,
  treeViewParameters,
} from "./outline.js";

/** One tree, numbered from 0, as indented lines. */
export function treeToText(model: Model, index: number, options: TreeViewOptions = {}): string {
  const { tree, root } = outlineOf(
    model,
    index,
    settingsOf(treeViewParameters, options).maxDepth ?? 64,
    20,
  );
  const linesOf = (
    { node, hidden, values = [], feature, test, branches }: OutlineNode,
    lead: string,
    indent: string,
  ): string[] => {
    const cover = `cover ${rounded(tree.cover[node])}`;
    const text = test
      ? `${feature} ${test}  (gain ${rounded(tree.gain[node])}, ${cover})`
      : `${values.map((value) => rounded(value, 6)).join(", ")}  (${hidden ? `the mean of ${hidden} leaves, ` : ""}${cover})`;
    return [
      printable(lead + text),
      ...branches.flatMap(({ label, child }, i) =>
        linesOf(child, `${indent}${i ? "└" : "├"}─ ${label}: `, indent + (i ? "   " : "│  ")),
      ),
    ];
  };
  return `${linesOf(root, "", "").join("\n")}\n`;
}
