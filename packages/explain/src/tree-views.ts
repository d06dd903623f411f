import { GbtError } from "@gbt/core";
import { counted, settingsOf, show } from "@gbt/core/internal";
import type { Model, Tree } from "@gbt/model";
import { checkModel, treeView } from "@gbt/model/internal";
import { escaped, leafValues, printable, rounded, shortened, testAt } from "./wording.js";

export interface TreeViewOptions {
  /** The levels of splits to show; the rest are summed up. Default: 64 as text, and 4 as a picture. */
  readonly maxDepth?: number;
}

const SETTINGS = { maxDepth: { type: "integer", min: 1, max: 256, help: "" } } as const;

/** A node as it is shown. One that is cut off has `hidden` leaves below it, and their mean `values`. */
interface Shown {
  readonly node: number;
  readonly depth: number;
  readonly hidden?: number;
  readonly values?: readonly number[];
  readonly test?: string;
  /** The rows that pass the test, then the others. */
  readonly branches: readonly { readonly label: string; readonly child: Shown }[];
}

function unfold(
  model: Model,
  index: number,
  maxDepth: number,
  mostListed: number,
): { tree: Tree; root: Shown } {
  checkModel(model);
  const tree = Number.isInteger(index) ? model.trees[index] : undefined;
  if (!tree)
    throw new GbtError(
      "INVALID_PARAMETER",
      `There is no tree ${show(index)}: the model has ${counted(model.trees.length, "tree")}, numbered from 0.`,
    );
  const { left, right, missingLeft, zeroIsMissing } = tree;
  const visit = (node: number, depth: number): Shown => {
    if (left[node] < 0) return { node, depth, values: leafValues(model, tree, node), branches: [] };
    if (depth === maxDepth) {
      const below = [node];
      for (const at of below) if (left[at] >= 0) below.push(left[at], right[at]);
      const leaves = below.filter((at) => left[at] < 0);
      const cover = leaves.reduce((sum, at) => sum + tree.cover[at], 0);
      const values = leaves
        .map((at) =>
          leafValues(model, tree, at).map(
            (value) => value * (cover > 0 ? tree.cover[at] / cover : 1 / leaves.length),
          ),
        )
        .reduce((sums, own) => sums.map((sum, k) => sum + own[k]));
      return { node, depth, hidden: leaves.length, values, branches: [] };
    }
    const { test, yesIsLeft } = testAt(model, tree as Tree, node, mostListed);
    const missing = zeroIsMissing?.includes(node) ? ", missing, zero" : ", missing";
    const branches = [yesIsLeft, !yesIsLeft].map((isLeft, i) => ({
      label: (i === 0 ? "yes" : "no") + (isLeft === (missingLeft[node] === 1) ? missing : ""),
      child: visit((isLeft ? left : right)[node], depth + 1),
    }));
    return { node, depth, test, branches };
  };
  return { tree, root: visit(0, 0) };
}

/** One tree, numbered from 0, as indented lines. */
export function treeToText(model: Model, index: number, options: TreeViewOptions = {}): string {
  const { tree, root } = unfold(model, index, settingsOf(SETTINGS, options).maxDepth ?? 64, 20);
  const linesOf = (
    { node, hidden, values = [], test, branches }: Shown,
    lead: string,
    indent: string,
  ): string[] => {
    const cover = `cover ${rounded(tree.cover[node])}`;
    const text = test
      ? `${treeView(model).schema.features[tree.feature[node]].name} ${test}  (gain ${rounded(tree.gain[node])}, ${cover})`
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

const BOX = { width: 158, height: 38, across: 242, down: 46, margin: 8, letters: 24 };

/** One tree as a standalone SVG picture, with its root on the left. Lines are as thick as their cover. */
export function treeToSvg(model: Model, index: number, options: TreeViewOptions = {}): string {
  const { tree, root } = unfold(model, index, settingsOf(SETTINGS, options).maxDepth ?? 4, 3);
  const lines: string[] = [];
  const boxes: string[] = [];
  let rows = 0;
  let deepest = 0;
  const text = (x: number, y: number, content: string, more = ""): string =>
    `<text x="${x}" y="${y}" ${more}>${escaped(shortened(content, BOX.letters))}</text>`;

  /** Returns the height of the box's middle. */
  function draw({ node, depth, hidden, values = [], test, branches }: Shown): number {
    const x = BOX.margin + depth * BOX.across;
    const ends = branches.map(({ child }) => draw(child));
    const y =
      ends.length > 0 ? (ends[0] + ends[1]) / 2 : BOX.margin + BOX.height / 2 + BOX.down * rows++;
    deepest = Math.max(deepest, depth);
    branches.forEach(({ label, child }, i) => {
      const [from, to] = [x + BOX.width, x + BOX.across];
      const thickness = 1 + (7 * tree.cover[child.node]) / (tree.cover[0] || Infinity);
      lines.push(
        `<path d="M${from} ${y}C${from + 24} ${y} ${from + 4} ${ends[i]} ${from + 36} ${ends[i]}H${to}" fill="none" stroke="#c3cad5" stroke-width="${rounded(thickness, 2)}"/>`,
        text(
          to - 4,
          ends[i] + (i ? 15 : -7),
          label,
          'text-anchor="end" font-size="10" fill="#586274"',
        ),
      );
    });
    const [title, detail, fill] = test
      ? [treeView(model).schema.features[tree.feature[node]].name, test, "#f3f5f8"]
      : [
          values.map((value) => rounded(value)).join(", "),
          hidden ? `mean of ${hidden} leaves` : `cover ${rounded(tree.cover[node])}`,
          values[0] < 0 ? "#dbe8f8" : "#fbe3dc",
        ];
    boxes.push(
      `<g><title>${escaped(`${title} ${detail}`)}</title>`,
      `<rect x="${x}" y="${y - BOX.height / 2}" width="${BOX.width}" height="${BOX.height}" rx="6" fill="${fill}" stroke="#aab3c2"${hidden ? ' stroke-dasharray="3 3"' : ""}/>`,
      `${text(x + 8, y - 3, title, 'font-weight="600"')}${text(x + 8, y + 12, detail)}</g>`,
    );
    return y;
  }
  draw(root);
  const [width, height] = [
    deepest * BOX.across + BOX.width + 2 * BOX.margin,
    (rows - 1) * BOX.down + BOX.height + 2 * BOX.margin,
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" aria-label="Tree ${index}" font-family="system-ui, sans-serif" font-size="11" fill="#1c2430">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...lines,
    ...boxes,
    "</svg>\n",
  ].join("\n");
}
