// The start of a file that cannot be read as a table yet, so that its header and delimiter can be seen.
import { byId, element } from "./dom.js";

const SHOWN = { bytes: 4096, lines: 8, letters: 200 };

export async function firstLines(file: File): Promise<string[]> {
  const start = await file
    .slice(0, SHOWN.bytes)
    .text()
    .catch(() => "");
  if (start === "" || start.includes("\0")) return [];
  return start.split(/\r\n?|\n/, SHOWN.lines).map((line) => line.slice(0, SHOWN.letters));
}

export function showLines(lines: readonly string[]): void {
  byId("lines").hidden = lines.length === 0;
  byId("line-list").replaceChildren(...lines.map((line) => element("li", line)));
}
