import { DMatrix } from "@gbt/dmatrix";
import { Model } from "@gbt/model";
import { DOMParser } from "linkedom";
import { expect, test } from "vitest";
import { featureImportance, partialDependence, treeToSvg, treeToText } from "../src/index.js";
import { randomModel } from "./models.js";

const NAME = '</text><script>"\u001b';
const tree = {
  round: 1,
  output: 0,
  left: [1, -1, 3, -1, -1],
  right: [2, -1, 4, -1, -1],
  feature: [0, -1, 1, -1, -1],
  threshold: [Math.fround(0.1), 0, 0, 0, 0],
  missingLeft: [1, 0, 0, 0, 0],
  value: [0, -1, 0, 2, 6],
  gain: [5, 0, 8, 0, 0],
  cover: [10, 6, 4, 3, 1],
  categories: [{ node: 2, side: "right", codes: [1] }],
};
const model = new Model({
  ...randomModel({ seed: 0, columns: 1, depth: 0 }).model,
  schema: {
    features: [
      { name: NAME },
      { name: "kind", levels: 2, categories: ["a", "b&c"] },
      { name: "idle" },
    ],
    named: true,
  },
  trees: [tree, { ...tree, round: 2, gain: [1, 0, 2, 0, 0] }],
  bestRound: 1,
});

test("importance sums the splits of the rounds in use", () => {
  expect(featureImportance(model, { rounds: "all" })).toEqual([
    { feature: "kind", count: 2, totalGain: 10, totalCover: 8, gain: 5, cover: 4 },
    { feature: NAME, count: 2, totalGain: 6, totalCover: 20, gain: 3, cover: 10 },
    { feature: "idle", count: 0, totalGain: 0, totalCover: 0, gain: 0, cover: 0 },
  ]);
  expect(featureImportance(model).map(({ count }) => count)).toEqual([1, 1, 0]);
});

test("a tree as text", () => {
  expect(treeToText(model, 0).split("\n")).toEqual([
    '</text><script>"\\u001b < 0.1  (gain 5, cover 10)',
    "├─ yes, missing: -1  (cover 6)",
    "└─ no: kind in {b&c}  (gain 8, cover 4)",
    "   ├─ yes, missing: 6  (cover 1)",
    "   └─ no: 2  (cover 3)",
    "",
  ]);
  expect(treeToText(model, 0, { maxDepth: 1 })).toMatch(
    "└─ no: 3  (the mean of 2 leaves, cover 4)",
  );
  expect(() => treeToText(model, 2)).toThrow("There is no tree 2: the model has 2 trees");
});

test("a tree as SVG keeps names as text", () => {
  const svg = new DOMParser().parseFromString(treeToSvg(model, 0), "image/svg+xml");
  expect(svg.querySelector("script")).toBeNull();
  const boxes = Array.from(svg.querySelectorAll("g"), (box) =>
    Array.from(box.querySelectorAll("text"), ({ textContent }) => textContent).join(""),
  );
  expect(boxes).toEqual(
    expect.arrayContaining(['</text><script>"\\u001b< 0.1', "kindin {b&c}", "-1cover 6"]),
  );
});

test("partial dependence is the mean prediction with one feature set, dense or sparse", async () => {
  const { model: random, row } = randomModel({ seed: 3, columns: 3, depth: 6, outputs: 2 });
  const rows = Array.from({ length: 40 }, row);
  const dense = DMatrix.dense(rows.flat(), { rows: 40, columns: 3 });
  const stored = rows.map((own) => [...own.keys()].filter((i) => own[i] !== 0));
  const offsets = [0, ...stored.map((_, i) => stored.slice(0, i + 1).flat().length)];
  const values = stored.flatMap((indices, i) => indices.map((index) => rows[i][index]));
  const sparse = DMatrix.csr(
    { offsets, indices: stored.flat(), values },
    { columns: 3, absent: "zero" },
  );
  for (const feature of [0, 1, 2]) {
    const expected = [0, 1, 2, 3].map((value) => ({
      value,
      mean: [0, 1].map((k) =>
        expect.closeTo(
          rows.reduce((sum, own) => sum + random.predict(own.with(feature, value))[k], 0) / 40,
          6,
        ),
      ),
    }));
    for (const data of [dense, sparse])
      expect(await partialDependence(random, data, feature)).toEqual(expected);
  }
  expect(
    (await partialDependence(random, dense, "f0", { points: 2 })).map(({ value }) => value),
  ).toEqual([0, 3]);
  await expect(partialDependence(random, dense, "g0")).rejects.toThrow("neither a feature's name");
});
