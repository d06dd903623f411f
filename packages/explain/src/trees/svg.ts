import { settingsOf } from "@gbt/core";
import type { Model } from "@gbt/model";
import { FONT_SIZE, LINE_HEIGHT, labelsOf, widthOf } from "../format/labels.js";
import { rounded } from "../format/numbers.js";
import { escaped } from "../format/text.js";
import {
  type OutlineNode,
  outlineOf,
  type TreeViewOptions,
  treeViewParameters,
} from "./outline.js";

/** In pixels. Between boxes lie a line's bend, and then its label. */
const BOX = { width: 190, padding: 8, down: 8, bend: 36, margin: 8 };
/** Bold letters are up to this much wider. */
const BOLD = 1.15;

interface BoxContent {
  /** Its text, and the lines that show it. */
  readonly whole: string;
  readonly bold: readonly string[];
  readonly plain: readonly string[];
  readonly height: number;
}

/** One tree as a standalone SVG picture, with its root on the left. Lines are as thick as their cover. */
export function treeToSvg(model: Model, index: number, options: TreeViewOptions = {}): string {
  const { tree, root } = outlineOf(
    model,
    index,
    settingsOf(treeViewParameters, options).maxDepth ?? 4,
    3,
  );
  const nodes = [root];
  for (const { branches } of nodes) nodes.push(...branches.map(({ child }) => child));
  const room = BOX.width - 2 * BOX.padding;
  const names = [...new Set(nodes.flatMap(({ feature }) => feature ?? []))];
  const nameLabels = labelsOf(names, room / BOLD);
  const contents = new Map(
    nodes.map(({ node, hidden, values = [], feature, test }) => {
      const title = feature ?? values.map((value) => rounded(value)).join(", ");
      const detail =
        test ?? (hidden ? `mean of ${hidden} leaves` : `cover ${rounded(tree.cover[node])}`);
      const bold = test ? nameLabels[names.indexOf(title)] : labelsOf([title], room / BOLD, 2)[0];
      const plain = labelsOf([detail], room, 2)[0];
      const height = LINE_HEIGHT * (bold.length + plain.length) + BOX.padding;
      return [node, { whole: `${title} ${detail}`, bold, plain, height }];
    }),
  );
  // Boxes at one depth are at least a row apart, so every row is as tall as the tallest.
  const tallest = [...contents.values()].reduce((most, { height }) => Math.max(most, height), 0);
  const labels = new Set(nodes.flatMap(({ branches }) => branches.map(({ label }) => label)));
  const across = Math.ceil(BOX.width + BOX.bend + Math.max(0, ...[...labels].map(widthOf)));

  const lines: string[] = [];
  const boxes: string[] = [];
  let rows = 0;
  const text = (x: number, y: number, content: string, more = ""): string =>
    `<text x="${x}" y="${y}" ${more}>${escaped(content)}</text>`;

  /** Returns the height of the box's middle. */
  function draw({ node, depth, hidden, values = [], test, branches }: OutlineNode): number {
    const x = BOX.margin + depth * across;
    const ends = branches.map(({ child }) => draw(child));
    const y =
      ends.length > 0
        ? (ends[0] + ends[1]) / 2
        : BOX.margin + tallest / 2 + (tallest + BOX.down) * rows++;
    branches.forEach(({ label, child }, i) => {
      const [from, to] = [x + BOX.width, x + across];
      const thickness = 1 + (7 * tree.cover[child.node]) / (tree.cover[0] || Infinity);
      lines.push(
        `<path d="M${from} ${y}C${from + 24} ${y} ${from + 4} ${ends[i]} ${from + BOX.bend} ${ends[i]}H${to}" fill="none" stroke="#c3cad5" stroke-width="${rounded(thickness, 2)}"/>`,
        text(to - 4, ends[i] + (i ? 16 : -7), label, 'text-anchor="end" fill="#586274"'),
      );
    });
    const { whole, bold, plain, height } = contents.get(node) as BoxContent;
    const fill = test ? "#f3f5f8" : values[0] < 0 ? "#dbe8f8" : "#fbe3dc";
    const top = y - height / 2;
    boxes.push(
      `<g><title>${escaped(whole)}</title>`,
      `<rect x="${x}" y="${top}" width="${BOX.width}" height="${height}" rx="6" fill="${fill}" stroke="#aab3c2"${hidden ? ' stroke-dasharray="3 3"' : ""}/>`,
      ...[...bold, ...plain].map((line, i) =>
        text(
          x + BOX.padding,
          top + LINE_HEIGHT * (i + 1),
          line,
          i < bold.length ? 'font-weight="600"' : "",
        ),
      ),
      "</g>",
    );
    return y;
  }
  draw(root);
  const [width, height] = [
    (nodes.at(-1) as OutlineNode).depth * across + BOX.width + 2 * BOX.margin,
    rows * (tallest + BOX.down) - BOX.down + 2 * BOX.margin,
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" aria-label="Tree ${index}" font-family="system-ui, sans-serif" font-size="${FONT_SIZE}" fill="#1c2430">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...lines,
    ...boxes,
    "</svg>\n",
  ].join("\n");
}
