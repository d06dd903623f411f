// What the model file says of itself: its kind, its first tree and its settings.
import { counted, type Task } from "@gbt/core";
import { type Model, outputNames } from "@gbt/model";
import { numberText, percent } from "../../format/numbers.js";
import { shortened } from "../../format/text.js";
import { type OutlineNode, outlineOf } from "../../trees/outline.js";
import { type Content, html, type Markup, named, sentences } from "../page/markup.js";
import { type Section, section } from "../page/page.js";

const TREE = { depth: 3, mostListed: 5, mostValues: 6 };
const LONGEST_SETTING = 60;

/** `used` is how many of its trees count. */
export function description(model: Model, task: Task, used: number): Content {
  const { schema, classes, objective, trees, threshold } = model;
  const kind = classes
    ? `Classification into ${classes.length} classes`
    : task[0].toUpperCase() + task.slice(1);
  const size =
    model.linear && trees.length === 0
      ? "a linear model"
      : `${counted(used, "tree")} from ${counted(trees[used - 1]?.round ?? 0, "round")}`;
  const from =
    threshold === undefined ? "" : `, and is predicted from a probability of ${threshold}`;
  return sentences(
    `${kind} with ${objective.name}: ${size}, on ${counted(schema.features.length, "feature")}.`,
    schema.positiveClass !== undefined && `The positive class is ${schema.positiveClass}${from}.`,
  );
}

/** As a list, which wraps to any width where a picture could only shrink. */
export function treeSection(model: Model): Section[] {
  if (model.trees.length === 0) return [];
  const { tree, root } = outlineOf(model, 0, TREE.depth, TREE.mostListed);
  const item = (
    { node, hidden, values = [], feature = "", test, branches }: OutlineNode,
    label?: string,
  ): Markup => {
    const shown = values.slice(0, TREE.mostValues).map((value) => numberText(value, 4));
    const text = test
      ? html`${named(feature)} ${test}?`
      : `${hidden ? `${hidden} leaves, with a mean of ` : ""}${shown.join(", ")}${values.length > shown.length ? ", …" : ""}`;
    const share = tree.cover[0] > 0 && ` (${percent(tree.cover[node] / tree.cover[0])})`;
    const below = branches.map((branch) => item(branch.child, branch.label));
    return html`<li>${label && html`<span>${label}${share}:</span> `}${text}${below.length > 0 && html`<ul>${below}</ul>`}</li>`;
  };
  const whose =
    model.outputs > 1 && tree.output !== "all" ? `, for ${outputNames(model)[tree.output]}` : "";
  const lead = `The top of the first tree${whose}, with each branch's share of the cover. A leaf's value is added to the margin.`;
  return [section("A tree", lead, html`<ul class="tree">${item(root)}</ul>`)];
}

export function settingsSection({ parameters, objective }: Model): Section[] {
  const entries = Object.entries({ ...objective.parameters, ...parameters }).map(
    ([name, value]) => {
      const text = typeof value === "object" ? JSON.stringify(value) : String(value);
      return html`<div><dt>${name}</dt><dd>${shortened(text, LONGEST_SETTING)}</dd></div>`;
    },
  );
  return entries.length === 0
    ? []
    : [section("Settings", "As recorded in the model.", html`<dl>${entries}</dl>`)];
}
