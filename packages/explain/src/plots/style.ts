// What every chart shares, in the report and in a page.
import * as Plot from "@observablehq/plot";
import { FONT_SIZE } from "../format/labels.js";

export const COLOURS = { blue: "#2f6fbd", red: "#d6543c", grey: "#8791a1", ink: "#1c2430" };
/** Told apart by the colour-blind too. */
export const SERIES = ["#2f6fbd", "#e08a1e", "#1f9e78", "#b5509c", "#7a6a55", "#56b4e9"];
/** And in black and white. */
export const DASHES = ["none", "7 3", "2 2", "9 3 2 3", "4 4", "12 3"];
/** For a line to compare with. */
export const GUIDE = { stroke: COLOURS.grey, strokeDasharray: "4 3" };

export function draw(options: Plot.PlotOptions): SVGSVGElement {
  // Only a title, caption or legend would make it a figure.
  const svg = Plot.plot({ style: { fontSize: `${FONT_SIZE}px` }, ...options }) as SVGSVGElement;
  svg.setAttribute("role", "img");
  // Plot labels each group of marks, which a group may not have, and is of no help within a picture.
  for (const group of svg.querySelectorAll("[aria-label]")) {
    group.setAttribute("data-mark", group.getAttribute("aria-label") as string);
    group.removeAttribute("aria-label");
  }
  return svg;
}
