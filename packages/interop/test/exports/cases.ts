// Models, each with rows that try what it does to them.
import { loadModel, Model } from "@gbt/model";
import { expectile, hinge, poisson, quantile, softmax } from "@gbt/objectives";
import { importModel } from "../../src/index.js";
import { fitFiles, lightgbmFiles, xgboostFiles } from "../fixtures.js";
import { drawn, train } from "./training.js";

const pick = (draw, list) => list[Math.floor(draw() * list.length)];
const DAY = 86_400_000;

/** A float32, its neighbours, the two float64 values halfway to those, and the float64 values around the lower of them. */
function around(threshold) {
  const single = Float32Array.of(threshold, threshold, threshold);
  const bits = new Int32Array(single.buffer);
  if (threshold === 0) return [0, -(2 ** -149), -(2 ** -150), -1.01 * 2 ** -150, 1e-300, -1e-300];
  [bits[0], bits[2]] = [bits[0] - 1, bits[2] + 1];
  const halves = [(single[0] + single[1]) / 2, (single[1] + single[2]) / 2];
  return [
    ...single,
    ...halves.flatMap((half) => [half, half * (1 - 2 ** -52), half * (1 + 2 ** -52)]),
  ];
}

/** The rows, and copies in which cells are missing, unseen, or on and beside thresholds. */
function probes(model, rows, count = 150) {
  const changes = model.schema.features.map(({ categories, levels, notation, origins }, column) => {
    if (categories)
      return [
        null,
        null,
        typeof rows[0][model.schema.features[column].name] === "number" ? 987 : "never seen",
      ];
    if (levels !== undefined) return [null, -1, -0.5, 1.5, levels, 1e30];
    if (notation || origins) return [null];
    const thresholds = model.trees.flatMap((tree) =>
      tree.threshold.filter((_, node) => tree.feature[node] === column),
    );
    const near = thresholds.filter((value) => Math.abs(value) < 1e38).flatMap(around);
    return [null, 0, ...near, ...near.slice(0, near.length / 10).fill(null)];
  });
  const changed = drawn(count, (draw, index) => {
    const row = { ...rows[index % rows.length] };
    model.schema.features.forEach(({ name }, column) => {
      if (draw() < 0.4) row[name] = pick(draw, changes[column]);
    });
    return row;
  });
  return [...rows.slice(0, count), ...changed];
}

const shops = (rows) =>
  drawn(rows, (draw) => {
    const [shop, town] = [Math.floor(150 * draw() ** 2), Math.floor(12 * draw())];
    const row = {
      x: draw.bell(),
      gappy: draw() < 0.2 ? null : 1000 * draw(),
      count: Math.floor(6 * draw()) - 2,
      colour: pick(draw, ["red", "green", "blue", null]),
      shop: `shop ${shop}`,
      town: `t${town}`,
    };
    const y =
      2 * row.x +
      (row.gappy ?? 2000) / 700 +
      +(row.colour === "red") +
      (shop % 5) +
      ((shop + town) % 2) * 2 +
      row.x * row.count +
      draw();
    return { row, y };
  });

async function made(name, data, options, more = {}) {
  const model = await train(
    data.map(({ row, y }) => ({ ...row, y })),
    options,
  );
  return {
    name,
    model,
    rows: probes(
      model,
      data.map(({ row }) => row),
    ),
    ...more,
  };
}

const labelled = (data, label) => data.map(({ row, y }) => ({ row, y: label(y) }));
const three = (y) => (y < 3 ? "low" : y < 6 ? 'it\'s "mid"' : "high");

/** Its classes' texts as the numbers that they spell. */
function withNumbers({ model, ...rest }) {
  const schema = { ...model.schema, classes: model.classes.map(Number), positiveClass: undefined };
  return { ...rest, model: new Model({ ...model, schema }) };
}

export function fitted() {
  const rows = shops(500).map(({ row }) => row);
  return fitFiles.map(({ name, text }) => {
    const model = loadModel(text);
    return { name, model, rows: probes(model, rows) };
  });
}

export async function trained() {
  const data = shops(600);
  const some = (name, label, options, more?) =>
    made(name, labelled(data, label), { rounds: 5, maxDepth: 4, ...options }, more);
  const all = ["categories", "pairs", "arithmetic", "linear"];
  const tens = (y) => Math.floor(y / 3) * 10;
  const positive = (y) => Math.abs(y) + 0.1;
  const starts = data.map(({ row, y }, i) => ({ row: { ...row, start: (i % 7) / 3 }, y }));
  const cases = [
    await some("derived features", Number, { derive: all, rounds: 20, colsampleBynode: 0.2 }),
    await some("derived features of classes", three, { derive: all, colsampleBynode: 0.2 }),
    await some(
      "sums that cancel",
      (y) => 1e5 * (y - 3),
      { rounds: 120, learningRate: 0.1, maxDepth: 3 },
      { outputs: ["margin"] },
    ),
    withNumbers(
      await some("vector leaves", tens, {
        categorical: ["y"],
        objective: { ...softmax(new Set(data.map(({ y }) => tens(y))).size), link: "argmax" },
        multiStrategy: "multi_output_tree",
      }),
    ),
    await some("DART", (y) => y > 4, { rateDrop: 0.5 }),
    withNumbers(
      await some("hinge", (y) => (y > 4 ? 1.5 : -1), { categorical: ["y"], objective: hinge }),
    ),
    await some("Poisson", positive, { objective: poisson() }, { rounds: 3 }),
    await some("quantiles", Number, {
      objective: quantile({ quantileAlpha: [0.48, 0.5, 0.52] }),
    }),
    await some("expectiles", Number, {
      objective: expectile({ expectileAlpha: [0.1, 0.5, 0.9] }),
    }),
    await some("a target's origin", (y) => 1.7e9 + y, {}),
    await some("a deep tree", Number, {
      rounds: 1,
      maxDepth: 0,
      maxLeaves: 400,
      growPolicy: "lossguide",
      minChildWeight: 0,
      lambda: 0,
    }),
    await some("no trees", Number, {}, { rounds: 0, outputs: ["margin"] }),
    await made("base margins", starts, { rounds: 4, baseMargin: "start" }),
  ];
  const { model, rows } = await some("two softmax classes", (y) => (y > 4 ? "a" : "b"), {
    objective: softmax(2),
  });
  const threshold = model.predict(rows[0], { output: "probability" })[0];
  const schema = { ...model.schema, positiveClass: "a" };
  return [
    ...cases,
    {
      name: "a threshold on softmax",
      rows,
      model: new Model({ ...model, schema, threshold, bestRound: 5 }),
    },
  ];
}

/** Dates in several forms, and columns that need origins. */
export async function dated() {
  const data = drawn(700, (draw) => {
    const at = new Date(Math.round((draw() - 0.4) * 150 * 365 * DAY));
    const row = {
      at,
      day: new Date(+at + 40 * DAY * draw()).toISOString().slice(0, 10),
      id: 2 ** 40 + Math.floor(300 * draw()),
      tick: new Date(1.7e12 + 1000 * Math.floor(200 * draw())),
    };
    const parts = [at.getUTCHours() / 6, at.getUTCDay(), at.getUTCDate() / 8, at.getUTCMonth() / 2];
    return {
      row,
      y: parts.reduce((a, b) => a + b) + ((row.id % 1024) + ((+row.tick / 1000) % 200)) / 50,
    };
  });
  const options = { derive: "dates", rounds: 25, maxDepth: 4, colsampleBynode: 0.3 };
  return [await made("dates", data, options, { types: { day: "date", id: "bigint" } })];
}

/** At the engines' limits on depth, columns and arguments. */
export async function large() {
  const data = shops(200);
  const long = { rounds: 1500, maxDepth: 2, learningRate: 0.02 };
  const wide = drawn(40, (draw) => ({
    row: Object.fromEntries(Array.from({ length: 1100 }, (_, i) => [`c${i}`, draw()])),
    y: draw(),
  }));
  const cases = [
    await made("1,500 rounds", data, long, { outputs: ["margin", "leaf"] }),
    await made("1,100 columns", wide, { rounds: 2, derive: "linear" }, { outputs: ["margin"] }),
    await made(
      "130 classes",
      data.map(({ row }, i) => ({ row, y: `k${i % 130}` })),
      { rounds: 1, maxDepth: 1, minChildWeight: 0 },
      { outputs: ["probability", "class"] },
    ),
  ];
  return [
    ...cases.map((own) => ({ ...own, rows: own.rows.slice(-20) })),
    withFullTree(cases[0].model, data, 12),
  ];
}

/** Its first 300 trees, and among them one with every node of a depth, made of the splits of all. */
function withFullTree(model, data, depth) {
  const splits = model.trees.flatMap((tree) =>
    tree.feature.flatMap((feature, node) => (feature < 0 ? [] : { tree, node })),
  );
  const nodes = drawn(2 ** (depth + 1) - 1, (draw, id) => ({
    ...pick(draw, splits),
    id,
    isLeaf: id >= 2 ** depth - 1,
    value: Math.fround(draw()),
  }));
  const full = {
    round: 150,
    output: 0,
    left: nodes.map(({ id, isLeaf }) => (isLeaf ? -1 : 2 * id + 1)),
    right: nodes.map(({ id, isLeaf }) => (isLeaf ? -1 : 2 * id + 2)),
    feature: nodes.map(({ tree, node, isLeaf }) => (isLeaf ? -1 : tree.feature[node])),
    threshold: nodes.map(({ tree, node }) => tree.threshold[node]),
    missingLeft: nodes.map(({ tree, node }) => tree.missingLeft[node]),
    value: nodes.map(({ value }) => value),
    categories: nodes.flatMap(({ tree, node, id, isLeaf }) => {
      const set = tree.categories?.find((own) => own.node === node);
      return set && !isLeaf ? { ...set, node: id } : [];
    }),
  };
  const trees = model.trees.slice(0, 300).with(149, full);
  const rows = data.map(({ row }) => row);
  return {
    name: `a full tree of depth ${depth}`,
    model: new Model({ ...model, trees, bestRound: trees.length }),
    rows: probes(model, rows, 100),
    outputs: ["margin"],
  };
}

const HOSTILE = [
  "'); DROP TABLE t; --",
  'a"b',
  "back\\slash\\",
  "line\r\nbreak",
  "日本😀",
  "$1 ? :x %s $$",
  "/* c",
  "{a,b}",
  "__proto__",
  "NULL",
];

export async function hostile() {
  const names = [
    ...HOSTILE.slice(0, -2),
    "margin",
    "class",
    "prediction",
    "true",
    "source",
    "results",
    "gbt_1",
    "Cast_0",
    "value",
    "column1",
  ];
  const many = [
    ...HOSTILE,
    ...Array.from(
      { length: 40 },
      (_, i) => `${HOSTILE[i % HOSTILE.length]}${i}${i % 2 ? "'" : "é"}`,
    ),
  ];
  const data = drawn(400, (draw) => {
    const cells = names.map((_, i) => (i % 3 ? draw.bell() : pick(draw, i % 2 ? HOSTILE : many)));
    const score = cells.reduce(
      (sum, cell) => sum + (typeof cell === "string" ? many.indexOf(cell) % 3 : cell),
      0,
    );
    return {
      row: Object.fromEntries(names.map((name, i) => [name, cells[i]])),
      y: HOSTILE[Math.abs(Math.floor(score / 3)) % 4],
    };
  });
  return [await made("hostile names", data, { rounds: 5, maxDepth: 4, colsampleBynode: 0.2 })];
}

export function imported() {
  const xgboost = xgboostFiles
    .filter(({ name }) => /^3\.4.*\.json$/.test(name))
    .map(({ name, bytes, rows: given }) => {
      const model = importModel(bytes, { missing: name.includes("binary") ? 0 : undefined });
      const rows = given.map((cells) =>
        Object.fromEntries(
          model.schema.features.map(({ name, categories }, i) => [
            name,
            categories?.[cells[i]] ?? cells[i],
          ]),
        ),
      );
      return { name, model, rows: probes(model, rows, 40) };
    });
  const lightgbm = lightgbmFiles.map(({ name, text, rows: given }) => {
    const model = importModel(text);
    const rows = given.map((row) =>
      Object.fromEntries(model.schema.features.map(({ name }, i) => [name, Object.values(row)[i]])),
    );
    return { name: `LightGBM's ${name}`, model, rows, float64: true };
  });
  return [...xgboost, ...lightgbm];
}
