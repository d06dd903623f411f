// Where the predictions miss: one view for each kind of task.

import { type Objective, shortestFloat32, type Task } from "@gbt/core";
import { counted, expectedDcg, idealDcg, type Ranking, rankingOf } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import type { Model } from "@gbt/model";
import type { Results } from "@gbt/predict/internal";
import * as Plot from "@observablehq/plot";
import { COLOURS, nameAxis } from "../plots/style.js";
import { outputNames } from "../wording.js";
import { chart, legend, section } from "./page.js";
import { sampleOf } from "./sample.js";

const MOST_CLASSES = 20;
const MOST_DOTS = 1500;
const MOST_TARGETS = 4;
const MOST_GRADES = 12;
const DEEPEST_RANK = 20;

/** What is known of the model's objective. */
export interface Traits extends Pick<Objective, "intervals"> {
  readonly task: Task;
}

/** `predictions` holds class indices for a classifier, and otherwise values. */
export function errorsSection(
  model: Model,
  { task, intervals }: Traits,
  rows: KeptRows,
  predictions: Results,
): string {
  if (rows.groups && model.outputs === 1 && task === "ranking")
    return rankingSection(rows, rows.groups, Float32Array.from(predictions));
  if (model.classes)
    return rows.labels.every(Number.isInteger) ? confusionSection(model, rows, predictions) : "";
  const { outputs, link } = model;
  // A hazard is not on the scale of the labels, nor need the outputs of a joint loss be.
  const onScale =
    task === "survival"
      ? intervals || rows.targets === 2
      : outputs === rows.targets || link === "sorted" || link === "expectile";
  return onScale ? residualSection(model, rows, predictions) : "";
}

function confusionSection(
  { classes = [] }: Model,
  { labels }: KeptRows,
  predictions: Results,
): string {
  const totals = classes.map(() => 0);
  for (const label of labels) totals[label]++;
  const shown = [...classes.keys()]
    .sort((a, b) => totals[b] - totals[a])
    .slice(0, MOST_CLASSES)
    .sort((a, b) => a - b);
  const names = [
    ...shown.map((index) => String(classes[index])),
    ...(shown.length < classes.length ? ["(others)"] : []),
  ];
  const placeOf = classes.map((_, index) =>
    shown.includes(index) ? shown.indexOf(index) : shown.length,
  );
  const counts = names.map(() => names.map(() => 0));
  for (const [row, label] of labels.entries()) counts[placeOf[label]][placeOf[predictions[row]]]++;
  const cells = counts.flatMap((line, actual) => {
    const total = line.reduce((sum, count) => sum + count);
    return line.map((count, predicted) => ({
      actual,
      predicted,
      count,
      share: count / (total || 1),
    }));
  });

  const { scale, room } = nameAxis(names);
  const turned = names.length * room > 400;
  const height = Math.min(440, 110 + 60 * names.length) + (turned ? 0.7 * room : 0);
  const matrix = chart("Rows by true and predicted class", {
    ...{
      height,
      marginLeft: room + 22,
      marginBottom: turned ? 40 + 0.7 * room : 40,
      padding: 0.03,
    },
    x: { ...scale, label: "predicted", tickRotate: turned ? -45 : 0 },
    y: { ...scale, label: "true" },
    color: { type: "linear", domain: [0, 1], range: ["#f3f6fb", COLOURS.blue] },
    marks: [
      Plot.cell(cells, { x: "predicted", y: "actual", fill: "share", rx: 3 }),
      ...[true, false].map((dark) =>
        Plot.text(
          cells.filter(({ share }) => share > 0.55 === dark),
          {
            x: "predicted",
            y: "actual",
            text: "count",
            fill: dark ? "#fff" : COLOURS.ink,
            fontSize: names.length > 8 ? 9 : 13,
          },
        ),
      ),
    ],
  });
  const found = cells.filter(
    ({ actual, predicted }) =>
      actual === predicted && actual < shown.length && totals[shown[actual]] > 0,
  );
  const recall = chart("Share of each class that is found", {
    ...{ height: 60 + 30 * names.length, marginLeft: room, marginRight: 44 },
    x: { domain: [0, 1], tickFormat: ".0%", grid: true, label: null },
    y: scale,
    marks: [
      Plot.barX(found, { x: "share", y: "actual", fill: COLOURS.blue }),
      Plot.text(found, {
        x: "share",
        y: "actual",
        text: ({ share }) => `${(100 * share).toFixed(1)}%`,
        textAnchor: "start",
        dx: 4,
      }),
    ],
  });
  return section(
    "Confusion matrix",
    "A cell's shade is its share of the true class. Rows are counted without their weights.",
    [matrix, recall],
  );
}

function residualSection(model: Model, kept: KeptRows, predictions: Results): string {
  const { rows, targets } = kept;
  const labels = kept.exact?.labels ?? kept.labels;
  const { outputs } = model;
  const interval = targets === 2 && outputs === 1;
  // Of several quantiles, the middle one; of survival times, those that are known.
  const shown =
    targets === outputs ? [...Array(Math.min(outputs, MOST_TARGETS)).keys()] : [outputs >> 1];
  const sample = [...sampleOf(rows, MOST_DOTS)].filter(
    (row) => !interval || labels[2 * row] === labels[2 * row + 1],
  );
  if (sample.length === 0) return "";
  const charts = shown.flatMap((output) => {
    const suffix = outputs > 1 ? `: ${outputNames(model)[output]}` : "";
    const dots = sample.map((row) => {
      const [predicted, actual] = [
        predictions[row * outputs + output],
        labels[row * targets + (output % targets)],
      ];
      return { predicted, actual, residual: actual - predicted };
    });
    const ends = [Math.min, Math.max].map((end) => end(...dots.map(({ predicted }) => predicted)));
    const style = { x: "predicted", r: 2.2, fill: COLOURS.blue, fillOpacity: 0.35 };
    const axes = { marginLeft: 60, x: { nice: true }, y: { grid: true, nice: true } };
    return [
      chart(`Actual against predicted${suffix}`, {
        ...axes,
        marks: [
          Plot.dot(dots, { ...style, y: "actual" }),
          Plot.line(
            ends.map((end) => [end, end]),
            { stroke: COLOURS.red },
          ),
        ],
      }),
      chart(`Residuals${suffix}`, {
        ...axes,
        marks: [
          Plot.dot(dots, { ...style, y: "residual" }),
          Plot.ruleY([0], { stroke: COLOURS.red }),
        ],
      }),
    ];
  });
  const lead = `A perfect prediction lies on the red line, and a residual is actual less predicted. The plots show ${sample.length.toLocaleString("en")} of the ${rows.toLocaleString("en")} rows.`;
  return section("Residuals", lead, charts);
}

function rankingSection({ labels }: KeptRows, groups: Uint32Array, scores: Float32Array): string {
  const exponential = labels.every((label) => Number.isInteger(label) && label >= 0 && label < 32);
  const lists = Array.from(groups.subarray(1), (end, group) => {
    const own = labels.subarray(groups[group], end);
    return rankingOf(own, scores.subarray(groups[group], end));
  }).filter((ranked) => idealDcg(ranked.labels, 1, exponential) > 0);
  const depth = Math.min(
    DEEPEST_RANK,
    lists.reduce((most, ranked) => Math.max(most, ranked.labels.length), 0),
  );
  // A random order is one in which all rows tie.
  const shuffled = lists.map((ranked) => ({ ...ranked, scores: ranked.scores.map(() => 0) }));
  const curve = (rankings: readonly Ranking[]): number[][] =>
    Array.from({ length: depth }, (_, i) => [
      i + 1,
      rankings.reduce(
        (sum, ranked) =>
          sum +
          expectedDcg(ranked, i + 1, exponential) / idealDcg(ranked.labels, i + 1, exponential),
        0,
      ) / lists.length,
    ]);
  const byDepth = chart(
    "NDCG of the first k rows",
    {
      x: { label: "k" },
      y: { domain: [0, 1], grid: true },
      marks: [
        Plot.line(curve(shuffled), { stroke: COLOURS.grey, strokeWidth: 2 }),
        Plot.line(curve(lists), { stroke: COLOURS.blue, strokeWidth: 2 }),
      ],
    },
    legend([
      ["this model", COLOURS.blue],
      ["a random order", COLOURS.grey],
    ]),
  );
  const dots = Array.from(sampleOf(labels.length, MOST_DOTS), (row) => ({
    label: shortestFloat32(labels[row]),
    score: scores[row],
  }));
  const graded = new Set(dots.map(({ label }) => label)).size <= MOST_GRADES;
  const byLabel = chart("Scores by label", {
    x: graded ? { type: "band" } : {},
    y: { grid: true },
    marks: [
      graded
        ? Plot.boxY(dots, { x: "label", y: "score", fill: "#bcd2ee", r: 1.5 })
        : Plot.dot(dots, { x: "label", y: "score", r: 2, fill: COLOURS.blue }),
    ],
  });
  const lead = `NDCG is 1 when a group's rows are in the best order. It is averaged here over the ${counted(lists.length, "group")} with a relevant row, of ${groups.length - 1}.`;
  return section("Ranking quality", lead, [byDepth, byLabel]);
}
