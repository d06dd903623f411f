import { rmse } from "@gbt/metrics";
import { rankNdcg, softmax, squaredError } from "@gbt/objectives";
import { expect, test } from "vitest";
import { writeReport } from "../src/report/index.js";
import { matrixOf, rowsOf, trainOn } from "./trained.js";

/** Its margins are the model's, and its scores are made up. */
const assessorFor = (objective) => ({
  options: { target: {} },
  traitsOf: () => objective,
  labelOptions: () => ({}),
  assess: async (predictor, _, encoded, rows) => ({
    rows,
    margins: await predictor.predict(encoded, "margin"),
    scores: [{ metric: "<u>", score: 1, baseline: 2 }],
    curves: [{ metric: "<u>", points: [1, 2].map((round) => [round, 1 / round]) }],
  }),
  outOfFold: () => undefined,
});

/** With names that are markup. */
const table = (labelOf) =>
  rowsOf(400, (u, row) => {
    const [x, gappy] = [u("x"), u("gappy") < 0.2 ? null : u("gappy")];
    const colour = ["<script>", "green", "blue"][Math.floor(3 * u("colour"))];
    const amount = 3 * x + (gappy ?? 2) + +(colour === "<script>") + u("y") / 4;
    return {
      "<img src=x onerror=1>": x,
      "</style>\"'": colour,
      gappy,
      shop: Math.floor(row / 30),
      "<i>": labelOf(amount),
    };
  });
const amounts = table((amount) => amount);

async function reportOn(
  rows,
  shown,
  { objective = squaredError, group, ...settings },
  options = {},
) {
  const matrix = matrixOf(rows, { target: "<i>", group });
  const model = await trainOn(matrix, { objective, rounds: 6, ...settings });
  return writeReport(model, shown, options, assessorFor(objective));
}

const headings = (html) => html.match(/(?<=<h2>)[^<]+/g);
const OF_FEATURES = ["Importance", "SHAP summary", "Dependence"];
const OF_MODEL = ["A tree", "Settings"];

test.each([
  [
    "numbers",
    amounts,
    { metrics: [rmse], valid: { "<u>": matrixOf(amounts, { target: "<i>" }) } },
    ["Residuals"],
  ],
  [
    "classes",
    table((amount) => ["<b>", "</svg>", "&amp;"][Math.min(2, Math.floor(amount / 2))]),
    { objective: softmax(3) },
    ["Confusion matrix", "ROC and precision–recall", "Calibration and lift"],
  ],
  ["a ranking", table(Math.floor), { objective: rankNdcg(), group: "shop" }, ["Ranking quality"]],
])("a report of %s has every section, and keeps names as text", async (_, rows, options, own) => {
  const html = await reportOn(rows, rows, options);
  expect(headings(html)).toEqual([
    "In short",
    "Scores",
    ...own,
    "Where it does worst",
    ...OF_FEATURES,
    "Learning curves",
    ...OF_MODEL,
  ]);
  expect(html).not.toMatch(/<(script|img|u|link rel="s)\b|NaN|undefined|\b(src|href)="(?!data:)/);
  expect(html.match(/<\/style>/g)).toHaveLength(html.match(/<style>/g).length);
});

test.each([
  ["without data", {}, undefined, ["Importance"]],
  ["without labels", {}, amounts.map(({ "<i>": _, ...row }) => row), OF_FEATURES],
  ["with an empty column of labels", {}, table(() => null), OF_FEATURES],
  [
    "without splits",
    { gamma: 1e9 },
    amounts,
    ["Residuals", "Where it does worst", "Learning curves"],
  ],
])("a report %s shows what it can", async (_, options, shown, own) => {
  const html = await reportOn(amounts, shown, { rounds: 2, maxDepth: 3, ...options });
  expect(headings(html)).toEqual(["In short", "Scores", ...own, ...OF_MODEL]);
  expect(html).not.toContain("NaN");
});

test("options about labels are refused without labelled data", () =>
  expect(reportOn(amounts, undefined, { rounds: 1 }, { heldOut: true })).rejects.toThrow(
    "heldOut has no use without labelled data",
  ));
