import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { contributionPlot } from "../src/plots/index.js";

test("a row's plot orders by size, keeps values in view, and sums the smallest", () => {
  const small = Array.from({ length: 20 }, (_, i) => ({ feature: `f${i}`, effect: 0.5 }));
  const svg = contributionPlot(
    [
      ...small,
      { feature: "idle", effect: 0 },
      { feature: "a_name_that_is_much_too_long", value: "<b>", effect: -2 },
    ],
    { width: 280, document: parseHTML("<html></html>").document },
  );
  const texts = Array.from(svg.querySelectorAll("text"), ({ textContent }) => textContent);
  expect(texts).toHaveLength(30);
  expect([0, 14, 15, 29].map((i) => texts[i])).toEqual([
    "a_name_that_is_… = <b>",
    "7 others",
    "−2",
    "+3.5",
  ]);
});
