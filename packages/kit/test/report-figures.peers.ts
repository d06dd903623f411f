// The report's figures, against scikit-learn and against counts made here.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { drawn } from "../../../testing/tables.js";
import * as kit from "../src/index.js";

const { crossValidate, report, saveModel, train } = kit;
const quiet = { threads: 1, onWarning() {} };
const fitted = (rows, options) =>
  kit.fit(rows, { target: "y", rounds: 15, eta: 0.3, report: true, ...quiet, ...options });

const textOf = (html) =>
  html
    .replace(/<style>.*?<\/style>/gs, "")
    .replace(/<\/?(b|code)\b[^>]*>/g, "")
    .replace(/<[^>]+>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
const numberIn = (text) => Number(text.replaceAll(",", "").replace("−", "-"));
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** By threshold: hits, misses, false alarms and the rest. */
function matricesIn(html) {
  return [...html.matchAll(/<caption>At a threshold of ([\d.]+)<.*?<tbody>(.*?)<\/tbody>/g)].map(
    ([, threshold, body]) => [
      Number(threshold),
      [...body.matchAll(/<td[^>]*>([^<]+)/g)].map(([, cell]) => numberIn(cell)),
    ],
  );
}

function baselineIn(html, metric) {
  return numberIn(new RegExp(`>${metric}<small>.*?</td><td>([^<]+)`).exec(html)[1]);
}

const churn = (rows, seed = 0) =>
  drawn(
    rows,
    (draw) => {
      const [a, b] = [draw(), draw()];
      return { a, b, w: Math.floor(4 * draw()), y: draw() < 0.8 * a * a ? "left" : "stayed" };
    },
    seed,
  );

/** In the north, the noise is six times as large. */
const prices = (rows, seed = 0) =>
  drawn(
    rows,
    (draw) => {
      const [size, area] = [100 * draw(), ["north", "south", "east"][Math.floor(3 * draw())]];
      return {
        size,
        area,
        age: draw(),
        y: 500 + 9 * size + (area === "north" ? 120 : 20) * draw.bell(),
      };
    },
    seed,
  );

test("the curves' areas are scikit-learn's, and each threshold's matrix is a count of the rows", async () => {
  const model = await train(churn(500), { target: "y", ignore: "w", rounds: 8, maxDepth: 3 });
  const rows = churn(600, 1);
  const html = await report(model, rows, { weight: "w", heldOut: true });
  const chances = rows.map((row) => model.predict(row, { output: "probability" })[0]);
  const truths = rows.map(({ y }) => +(y === "left"));
  const program = `import json, sys
from sklearn import metrics
y, p, w = json.load(sys.stdin)
print(json.dumps([f(y, p, sample_weight=w) for f in (metrics.roc_auc_score, metrics.average_precision_score)]))`;
  const input = JSON.stringify([truths, chances, rows.map(({ w }) => w)]);
  const [auc, precision] = JSON.parse(
    execFileSync(process.env.GBT_PYTHON, ["-c", program], { input, encoding: "utf8" }),
  );
  expect(textOf(html)).toContain(`AUC ${auc.toFixed(3)}`);
  expect(textOf(html)).toContain(`average precision ${precision.toFixed(3)}`);

  const matrices = matricesIn(html);
  expect(matrices.length).toBeGreaterThan(6);
  for (const [threshold, cells] of matrices) {
    const counts = [0, 0, 0, 0];
    for (const [at, { w }] of rows.entries())
      counts[2 * (1 - truths[at]) + +(chances[at] < threshold)] += w;
    expect(cells).toEqual(counts);
  }
});

test("fit's report is of the out-of-fold predictions, and leaves the model as it is", async () => {
  const rows = churn(500);
  const model = await fitted(rows, { maxDepth: 8, threshold: 0.3 });
  const plain = await fitted(rows, { maxDepth: 8, threshold: 0.3, report: false });
  expect(saveModel(model)).toBe(saveModel(plain));
  expect(textOf(await report(plain))).toContain("No data was given");

  const html = await report(model);
  const { predictions } = await crossValidate(rows, { target: "y", ...model.summary.settings });
  for (const [threshold, cells] of matricesIn(html)) {
    const counts = [0, 0, 0, 0];
    for (const [at, { y }] of rows.entries())
      counts[2 * +(y !== "left") + +(predictions.values[2 * at] < threshold)]++;
    expect(cells).toEqual(counts);
  }
  expect(new Map(matricesIn(html)).get(0.3)).toEqual(
    ["truePositives", "falseNegatives", "falsePositives", "trueNegatives"].map(
      (name) => model.summary.confusion[name],
    ),
  );
  expect(await report(await fitted(rows, { maxDepth: 8, threshold: 0.3, threads: 2 }))).toBe(html);
  await expect(report(model, undefined, { rounds: 2 })).rejects.toThrow("Leave out rounds");
});

test("the baseline of given rows is their best constant, whatever the model's threshold", async () => {
  const near = (value) => expect.toSatisfy((shown) => Math.abs(shown / value - 1) < 1e-3);
  const rows = prices(400, 1).map((row) => ({ ...row, y: row.y + 5000 }));
  const labels = rows.map(({ y }) => y);
  const htmlFor = async (options) =>
    report(await train(prices(100), { target: "y", rounds: 2, ...options }), rows);
  const mean = meanOf(labels);
  const deviation = Math.sqrt(meanOf(labels.map((y) => (y - mean) ** 2)));
  for (const objective of ["reg:squarederror", "reg:gamma"])
    expect(baselineIn(await htmlFor({ objective }), "rmse")).toEqual(near(deviation));
  const pinball = (at) => meanOf(labels.map((y) => Math.max(0.9 * (y - at), 0.1 * (at - y))));
  const quantile = await htmlFor({ objective: "reg:quantileerror", quantileAlpha: 0.9 });
  expect(baselineIn(quantile, "quantile")).toEqual(near(Math.min(...labels.map(pinball))));

  const others = churn(300, 2);
  const share = meanOf(others.map(({ y }) => +(y === "left")));
  const html = await report(await fitted(churn(200), { threshold: 0.05 }), others);
  expect(["logloss", "error", "auc"].map((metric) => baselineIn(html, metric))).toEqual([
    near(-share * Math.log(share) - (1 - share) * Math.log(1 - share)),
    near(share),
    0.5,
  ]);
});

test("for numbers: the errors, the intervals' coverage, the worst segment and drift", async () => {
  const model = await fitted(prices(1000), { interval: 0.8, profile: true });
  const own = textOf(await report(model));
  expect(Number(/80% intervals hold ([\d.]+)%/.exec(own)[1])).toBeCloseTo(80, -0.7);
  expect(own).toMatch(/relies most on size .* does worst where area is north,/);
  expect(own).not.toContain("Drift");

  const rows = prices(601, 1);
  const text = textOf(await report(model, rows, { heldOut: true }));
  const intervals = rows.map((row) => model.predict(row, { output: "interval" }));
  const held = rows.map(({ y }, at) => +(y >= intervals[at][1] && y <= intervals[at][2]));
  const errors = rows.map(({ y }, at) => Math.abs(y - intervals[at][0]));
  const northern = errors.filter((_, at) => rows[at].area === "north");
  const short = (value) => Number(value.toPrecision(3));
  expect(text).toContain(`intervals hold ${percent(meanOf(held))} of the rows`);
  expect(text).toContain(
    `Half of the predictions are within ${short(errors.toSorted((a, b) => a - b)[300])},`,
  );
  expect(text).toContain(
    `area is north ${northern.length} ${percent(northern.length / 601)} ${short(meanOf(northern))} `,
  );
  expect(text).toContain("have not drifted");

  const moved = rows.map(({ y: _, ...row }) => ({ ...row, size: 10 * row.size }));
  expect(textOf(await report(model, moved))).toContain("drifted from the training rows, in size.");
});

test("the opening gives the checks' findings, and says when the model is no use", async () => {
  const rows = drawn(300, (draw, row) => ({ order_id: 7 * row, a: draw(), y: draw() }));
  const text = textOf(await report(await fitted(rows)));
  expect(text).toMatch(/In short This model is no better than its baseline\./);
  expect(text).toMatch(/The checks found: .*"order_id".*Do not rely on its predictions/);
});

test.each([
  [true, "Held out: the model was not trained on the 200 rows"],
  [false, "Not held out: the model was trained on the 200 rows"],
  [undefined, "It is not known whether the 200 rows of the data were held out"],
])("given rows are held out: %s", async (heldOut, expected) => {
  const model = await train(prices(100), { target: "y", rounds: 2 });
  expect(textOf(await report(model, prices(200, 1), { heldOut }))).toContain(expected);
});

test("a bias is best at zero, and a constant's lack of it is no verdict", async () => {
  const model = await train(prices(200), { target: "y", rounds: 10 });
  const text = textOf(await report(model, prices(200, 1), { metrics: ["bias", "mae"] }));
  expect([text.includes("bias best at 0 "), text.includes("no better")]).toEqual([true, false]);
});

test("a target that is wholly empty is no labels, and one with a gap is refused", async () => {
  const model = await train(prices(100), { target: "y", rounds: 2 });
  const rows = prices(50, 1).map((row) => ({ ...row, y: null }));
  expect(textOf(await report(model, rows))).toContain("The 50 rows of the data have no labels");
  await expect(report(model, [...rows, ...prices(1)])).rejects.toThrow("is missing");
});

const CALLED_HELD_OUT = /\d held-out row|Held out/;

test("fit's report does not call rows held out that were trained on", async () => {
  const rows = prices(300);
  for (const options of [
    { valid: rows.slice(0, 100) },
    { initModel: await fitted(rows), keepSeenRows: true },
  ]) {
    const text = textOf(await report(await fitted(rows, options)));
    expect(text).toContain("The model was trained on some or all of these rows");
    expect(text).toContain("Not held out: ");
    expect(text).not.toMatch(CALLED_HELD_OUT);
  }
  // Copies that share a fold are held out together.
  const twice = await fitted([...rows, ...rows]);
  expect(twice.summary.findings.map(({ code }) => code)).toContain("REPEATED_ROWS");
  expect(textOf(await report(twice))).toContain("On 600 held-out rows");
});

test("the opening says how many rows lie below the outer quantiles", async () => {
  const options = { objective: "reg:quantileerror", quantileAlpha: [0.1, 0.5, 0.9], rounds: 10 };
  const model = await train(prices(200), { target: "y", ...options });
  const rows = prices(200, 1);
  const below = (at) => percent(meanOf(rows.map((row) => +(row.y <= model.predict(row)[at]))));
  expect(textOf(await report(model, rows))).toContain(
    `${below(0)} of the rows lie at or below its 10% quantile, and ${below(2)} of the rows lie at or below its 90% quantile.`,
  );
});

test("a model from fit knows its training rows, whatever it is told", async () => {
  const [old, recent] = [prices(400), prices(200, 1)];
  const model = kit.loadModel(saveModel(await fitted(old)));
  const textFor = async (rows, options) => textOf(await report(model, rows, options));
  expect(await textFor(old)).toContain("Not held out: the model was trained on the 400 rows");
  const told = await textFor([...old, ...recent], { heldOut: true });
  expect(told).toContain("The model was trained on about 400 of these rows");
  expect(told).toContain("Not held out: the model was trained on about 400 of the 600 rows");
  expect(told).not.toMatch(CALLED_HELD_OUT);
  expect(await textFor(recent)).toContain("It is not known whether");

  const more = await fitted([...old, ...recent], { initModel: model });
  expect(textOf(await report(more))).toMatch(/On 200 held-out rows.*Starting model Baseline/);
});

const mixed = drawn(240, (draw, row) => {
  const [a, query] = [draw(), Math.floor(row / 8)];
  return {
    a,
    b: draw() < 0.1 ? null : draw() < 0.5,
    market: query % 2 ? "home" : "abroad",
    note: `${a < 0.5 ? "came broken" : "works well"} after ${row} days`,
    query,
    offset: draw(),
    amount: 1 + 4 * a + draw(),
    far: 1e12 + 100 * a + 40 * draw(),
    until: draw() < 0.3 ? Infinity : 7,
    chance: 0.1 + 0.8 * a,
    flag: +(a + draw() > 1),
    grade: Math.floor(2 * a + draw()),
  };
});
const USUAL = { features: ["a", "b", "market"], rounds: 3, maxDepth: 2, ...quiet };
const BROKEN = /NaN|undefined|Infinity|\[object|⚠/;

test.each([
  [
    "a blend with text",
    { target: "flag", features: ["a", "note"], preset: "best", folds: 2 },
    "Lift",
  ],
  ["calibration", { target: "grade", objective: "multi:softmax", calibrate: true }, "Calibration"],
  ["weights", { target: "amount", weight: "grade", interval: 0.8 }, "count by their weights"],
  [
    "base margins",
    { target: "grade", objective: "count:poisson", baseMargin: "offset" },
    "added to the base",
  ],
  ["a far origin", { target: "far", interval: 0.8 }, "Intervals"],
  ["folds in time", { target: "amount", split: "time", interval: 0.8 }, "in time"],
  [
    "a validation set",
    { target: "amount", valid: mixed.slice(0, 60), interval: 0.8 },
    "the validation set",
  ],
  ["several targets", { target: ["amount", "chance"] }, "Residual against predicted: chance"],
  [
    "quantiles",
    { target: "amount", objective: "reg:quantileerror", quantileAlpha: [0.1, 0.5] },
    "10% quantile",
  ],
  ["soft labels", { target: "chance", objective: "binary:logistic" }, "Calibration"],
  ["a hinge", { target: "flag", objective: "binary:hinge" }, "ROC curve"],
  ["margins", { target: "flag", objective: "binary:logitraw" }, "Scores"],
  ["censored times", { target: ["amount", "until"], objective: "survival:aft" }, "aft-nloglik"],
  ["hazards", { target: "amount", objective: "survival:cox" }, "cox-nloglik"],
  [
    "a ranking",
    { target: "grade", group: "query", objective: "rank:ndcg" },
    "No segment of the groups",
  ],
])("a report of %s is whole, out of fold and on given rows", async (_, options, expected) => {
  const model = await kit.fit(mixed, { ...USUAL, ...options, report: true });
  const html = await report(model);
  expect(textOf(html)).toContain(expected);
  for (const own of [
    html,
    await report(model, mixed, quiet),
    await report(model, [mixed[3]], quiet),
  ])
    expect(BROKEN.exec(own) && own.substr(own.search(BROKEN) - 80, 160)).toBeNull();
});
