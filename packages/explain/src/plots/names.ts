// An axis of names, each with a row for its marks. Short names go beside their rows, and long ones above.
import * as Plot from "@observablehq/plot";
import { FONT_SIZE, LINE_HEIGHT, labelsOf, widthOf } from "../format/labels.js";

/** Names beside the rows may take this share of the width. */
const MOST_BESIDE = 0.45;
/** In pixels: around a row, and under a name that is above one. */
const PADDING = 6;
const UNDER = 2;

export interface NamedRows {
  /** In pixels from the top: the middle of each row's marks, and the end of the last. */
  readonly middles: readonly number[];
  readonly bottom: number;
  /** Where the marks start. */
  readonly left: number;
  readonly labels: Plot.Markish;
}

/** `endings` follow the names, and take a line of their own if they must. */
export function namedRows(
  names: readonly string[],
  width: number,
  rowHeight: number,
  endings: readonly string[] = [],
): NamedRows {
  const labels = labelsOf(names, width - 2).map((lines, at) => {
    if (!endings[at]) return lines;
    const [[ending]] = labelsOf([endings[at]], width - 2, 1);
    const lastLine = lines.at(-1) + ending;
    return widthOf(lastLine) < width ? lines.with(-1, lastLine) : [...lines, ending];
  });
  const widest = Math.max(0, ...labels.map((lines) => widthOf(lines.join(""))));
  const beside = widest <= MOST_BESIDE * width;
  const left = beside ? Math.ceil(widest) + PADDING + 2 : 0;
  let bottom = PADDING;
  const rows = labels.map((lines) => {
    const above = beside ? 0 : LINE_HEIGHT * lines.length + UNDER;
    const middle = bottom + above + rowHeight / 2;
    const y = beside ? middle : bottom + (above - UNDER) / 2;
    bottom += above + rowHeight + PADDING;
    return { text: lines.join("\n"), y, middle };
  });
  return {
    middles: rows.map(({ middle }) => middle),
    bottom,
    left,
    labels: Plot.text(rows, {
      className: "names",
      text: "text",
      y: "y",
      frameAnchor: "left",
      textAnchor: beside ? "end" : "start",
      dx: beside ? -PADDING : 0,
      // Plot lowers a label in step with its line height.
      dy: -2,
      lineHeight: LINE_HEIGHT / FONT_SIZE,
    }),
  };
}

/** The scale under which `middles` are places. */
export const IN_PIXELS: Plot.ScaleOptions = { type: "identity", axis: null };
