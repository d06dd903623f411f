// What every chart shares, in the report and in a page.
import * as Plot from "@observablehq/plot";
import { printable, shortened } from "../wording.js";

export const COLOURS = { blue: "#2f6fbd", red: "#d6543c", grey: "#9aa3b2", ink: "#1c2430" };
/** Told apart by the colour-blind too. */
export const SERIES = ["#2f6fbd", "#e08a1e", "#1f9e78", "#b5509c", "#7a6a55", "#56b4e9"];
export const LABEL_LETTERS = 22;
export const LETTER_WIDTH = 6.6;

/** An axis of names, placed by index so that two which look alike stay apart. */
export function nameAxis(
  names: readonly string[],
  letters = LABEL_LETTERS,
): { scale: Plot.ScaleOptions; room: number } {
  const labels = names.map((name) => printable(shortened(name, letters)));
  return {
    scale: {
      type: "band",
      domain: [...names.keys()],
      tickFormat: (index: number) => labels[index],
      tickSize: 0,
      label: null,
    },
    room: 14 + LETTER_WIDTH * Math.max(2, ...labels.map(({ length }) => length)),
  };
}

export function draw(options: Plot.PlotOptions): SVGSVGElement {
  // Only a title, caption or legend would make it a figure.
  const svg = Plot.plot({
    height: 300,
    marginLeft: 52,
    marginBottom: 38,
    style: { fontSize: "11px" },
    ...options,
  }) as SVGSVGElement;
  svg.setAttribute("role", "img");
  return svg;
}
