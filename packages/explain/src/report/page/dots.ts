// Many small dots, as a few paths: an element for each would make the file four times the size, and slow to draw.
import * as Plot from "@observablehq/plot";
import { COLOURS } from "../../plots/style.js";

const SVG = "http://www.w3.org/2000/svg";
/** Dots are dealt among so many layers, so that crowds are darker and no colour is always on top. */
const LAYERS = 6;

export type Dot = readonly [x: number, y: number, colour?: string];

export function cloud(dots: readonly Dot[], { size = 4, opacity = 0.4 } = {}): Plot.Markish {
  return Plot.dot(dots, {
    render(index, _, { x = [], y = [] }, __, { document }) {
      const group = document.createElementNS(SVG, "g");
      group.setAttribute("stroke-width", String(size));
      group.setAttribute("stroke-opacity", String(opacity));
      group.setAttribute("stroke-linecap", "round");
      for (let layer = 0; layer < LAYERS; layer++) {
        const paths = new Map<string, string>();
        for (const at of index.filter((own) => own % LAYERS === layer)) {
          const colour = dots[at][2] ?? COLOURS.blue;
          paths.set(colour, `${paths.get(colour) ?? ""}M${x[at]},${y[at]}h0.1`);
        }
        for (const [colour, steps] of paths) {
          const path = group.appendChild(document.createElementNS(SVG, "path"));
          path.setAttribute("stroke", colour);
          path.setAttribute("d", steps);
        }
      }
      return group;
    },
  });
}
