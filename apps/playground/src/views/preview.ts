import type { Preview } from "../engine/preview.js";
import { byId, element } from "./dom.js";

const place = byId("preview");
// It scrolls, so the keyboard must reach it.
place.tabIndex = 0;

export function showPreview({ columns, head }: Preview): void {
  const line = (tag: "th" | "td", cells: readonly string[]): HTMLElement =>
    element("tr", ...cells.map((cell) => element(tag, cell)));
  place.replaceChildren(
    element(
      "table",
      element("thead", line("th", columns.slice(0, head[0]?.length ?? 0))),
      element("tbody", ...head.map((cells) => line("td", cells))),
    ),
  );
  place.hidden = head.length === 0;
}

export function hidePreview(): void {
  place.hidden = true;
}
