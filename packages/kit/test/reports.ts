import { table } from "../../../testing/tables.js";
import { report, train } from "../src/index.js";

export const HOSTILE = "<img src=x onerror=1>";

/** A report for each kind of task, on a table whose names are markup. */
export async function reports() {
  const { features, amount } = table(400);
  const { x, colour, ...rest } = features;
  const columns = {
    ...rest,
    [HOSTILE]: x,
    "</style>\"'": colour.map((name) => (name === "red" ? "<script>" : name)),
  };
  const tasks = {
    Residuals: [amount, {}],
    "Confusion matrix": [
      amount.map((y) => ["<b>", "</svg>", "&amp;"][Math.min(2, Math.floor(y / 2))]),
      {},
    ],
    "Ranking quality": [amount.map(Math.floor), { objective: "rank:ndcg", group: "shop" }],
  };
  const pages = [];
  for (const [heading, [y, options]] of Object.entries(tasks)) {
    const data = { ...columns, "<i>": y };
    const valid = heading === "Residuals" ? { "<u>": data } : undefined;
    pages.push({
      heading,
      html: await report(await train(data, { target: "<i>", rounds: 6, valid, ...options }), data),
    });
  }
  return pages;
}

const COMPANIONS = { "Confusion matrix": ["ROC and precision–recall", "Calibration and lift"] };

export const headingsWith = (...own) => [
  "In short",
  "Scores",
  ...own,
  ...(COMPANIONS[own[0]] ?? []),
  ...(own.length > 0 ? ["Where it does worst"] : []),
  "Importance",
  "SHAP summary",
  "Dependence",
  "Learning curves",
  "A tree",
  "Settings",
];
