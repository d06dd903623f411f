import { csvField } from "@gbt/io";
import { expect, test, vi } from "vitest";
import { commaList } from "../src/flags/values.js";
import { printFields, printTable } from "../src/terminal/print.js";
import { Progress } from "../src/terminal/progress.js";

function drawn(terminal) {
  const writes = [];
  const progress = new Progress({ ...terminal, write: (text) => writes.push(text) });
  progress.round({ round: 1, rounds: 4, scores: { "v\u001b[2J": { rmse: 1 / 3 } } });
  progress.clear();
  return writes;
}

test("the progress bar fits a terminal, erases itself, and stays out of pipes", () => {
  const bar = `\r\x1b[K${"█".repeat(6)}${"░".repeat(18)} 1/4`;
  expect(drawn({ isTTY: true, columns: 80 })).toEqual([
    `${bar}  v\\u001b[2J rmse 0.333333`,
    "\r\x1b[K",
  ]);
  expect(drawn({ isTTY: true, columns: 29 })[0]).toBe(bar);
  expect(drawn({ isTTY: false })).toEqual([]);
});

test("formulas are made inert, and numbers are left alone", () => {
  expect(["=A1", "+cmd", "-2+3", "@x", " =1"].map((text) => csvField(text))).toEqual([
    "'=A1",
    "'+cmd",
    "'-2+3",
    "'@x",
    "' =1",
  ]);
  for (const text of ["-1", "+1.5e3", "-", "<=50K", "a-b"]) expect(csvField(text)).toBe(text);
});

test("lists accumulate, and a comma can be escaped", () => {
  expect(commaList("b, c\\,d", ["a"])).toEqual(["a", "b", "c,d"]);
});

test("wide characters take two cells, and accents none", () => {
  const lines = [];
  vi.spyOn(console, "log").mockImplementation((text) => lines.push(...text.split("\n")));
  printTable([
    ["面積", "1"],
    ["e\u0301", "平均"],
  ]);
  printFields([
    ["検証", "1"],
    ["a", "2"],
  ]);
  vi.restoreAllMocks();
  new Progress({ isTTY: true, columns: 6, write: (text) => lines.push(text) }).show("東京都の家");
  expect(lines).toEqual(["面積     1", "e\u0301     平均", "検証  1", "a     2", "\r\x1b[K東京"]);
});
