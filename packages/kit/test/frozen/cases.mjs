// Seeded matrices and options, spread over every way of growing trees. A case depends on its number
// alone, and on no arithmetic that differs between engines. Add new kinds as further numbers.
import { createHash } from "node:crypto";
import { random, randomKey } from "@gbt/core";

export const CASES = 600;
const GROUP_ROWS = 10;

/** Each makes a value of a uniform draw. Every tenth row holds a categorical column's last code. */
const NUMBERS = {
  continuous: (u) => 8 * u - 3,
  skewed: (u) => 1 / (u + 0.001),
  flag: (u) => +(u < 0.4),
  rareFlag: (u) => +(u < 0.03),
  count: (u) => Math.floor(12 * u * u * u),
  mostlyZero: (u) => (u < 0.85 ? 0 : u - 0.9),
  constant: () => 2,
};
const LEVELS = [2, 3, 4, 5, 12, 70, 300];

const amount = (signal, u) => signal + u;
const positive = (signal, u) => signal * signal + u + 0.25;
const binary = (signal, u) => +(signal + u > 0.6);
const grade = (signal, u) => Math.min(4, Math.floor(Math.abs(signal + u) * 2));
const classOf = (count) => (signal, u) => Math.floor(Math.abs(signal + u / 2) * 5) % count;
const bounds = (signal, u) => {
  const time = positive(signal, u);
  return u < 0.3 ? [time, Infinity] : [time, u < 0.6 ? time : 2 * time];
};

/** The options, and how a row's label is made. */
const TASKS = [
  [{ objective: "reg:squarederror" }, amount],
  [{ objective: "reg:squarederror" }, (signal) => Math.floor(2 * signal)],
  [{ objective: "reg:squarederror" }, (signal, u) => [signal + u, u - 2 * signal]],
  [{ objective: "reg:squaredlogerror" }, positive],
  [{ objective: "reg:pseudohubererror", huberSlope: 2 }, amount],
  [{ objective: "reg:absoluteerror" }, amount],
  [{ objective: "reg:quantileerror", quantileAlpha: [0.2, 0.9] }, amount],
  [{ objective: "reg:expectileerror", expectileAlpha: [0.3, 0.8] }, amount],
  [{ objective: "reg:logistic" }, (signal, u) => (binary(signal, u) + u) / 2],
  [{ objective: "reg:gamma" }, positive],
  [{ objective: "reg:tweedie" }, (signal, u) => (u < 0.3 ? 0 : positive(signal, u))],
  [{ objective: "count:poisson" }, grade],
  [{ objective: "binary:logistic" }, binary],
  [{ objective: "binary:logistic", scalePosWeight: 3 }, binary],
  [{ objective: "binary:logitraw" }, binary],
  [{ objective: "binary:hinge" }, binary],
  [{ objective: "multi:softprob", numClass: 3 }, classOf(3)],
  [{ objective: "multi:softmax", numClass: 7 }, classOf(7)],
  [{ objective: "survival:cox" }, (signal, u) => (u < 0.3 ? -1 : 1) * positive(signal, u)],
  [{ objective: "survival:aft" }, bounds],
  [{ objective: "rank:ndcg" }, grade],
  [{ objective: "rank:map" }, binary],
  [{ objective: "rank:pairwise", lambdarankPairMethod: "mean" }, grade],
];
const CLASSIC = ["reg:squarederror", "reg:logistic", "binary:logistic", "multi:softprob"];

export function caseOf(number) {
  const draw = (purpose, index = 0) => random(randomKey(number, purpose), index);
  const pick = (purpose, choices, index) =>
    choices[Math.floor(draw(purpose, index) * choices.length)];
  const sometimes = (purpose, chance, choices) =>
    draw(`has ${purpose}`) < chance ? { [purpose]: pick(purpose, choices) } : {};

  const [task, labelOf] = TASKS[number % TASKS.length];
  const treeMethod = pick("method", ["hist", "hist", "hist", "approx", "exact"]);
  const layout = pick("layout", ["dense", "dense", "dense", "missing", "zero"]);
  const rows = number % 50 === 49 ? 30_000 : pick("rows", [40, 150, 400, 1000, 2400]);
  const width = layout === "dense" ? pick("width", [1, 3, 6, 13, 33]) : pick("width", [5, 40, 200]);
  const hasCategories = treeMethod !== "exact" && draw("categories") < 0.6;
  const columns = Array.from(
    { length: rows > 10_000 ? Math.min(width, 13) : width },
    (_, index) => ({
      levels: hasCategories && draw("categorical", index) < 0.4 ? pick("levels", LEVELS, index) : 0,
      make: pick("kind", Object.values(NUMBERS), index),
      gaps: layout === "dense" ? pick("gaps", [0, 0, 0, 0.05, 0.6], index) : 1 - 4 / (width + 3),
      key: randomKey(number, "column", index),
    }),
  );
  columns[0].make = NUMBERS.continuous;

  const values = new Float32Array(rows * columns.length);
  const signals = [];
  for (let row = 0; row < rows; row++) {
    let signal = 0;
    for (const [index, { levels, make, gaps, key }] of columns.entries()) {
      const u = random(key, 2 * row);
      const last = levels > 0 && row % GROUP_ROWS === 0;
      const absent = !last && random(key, 2 * row + 1) < gaps;
      const value = levels ? (last ? levels - 1 : Math.floor(levels * u * u)) : make(u);
      values[row * columns.length + index] = absent ? NaN : value;
      const effect = absent ? 0.1 : levels ? random(key + 1, value) : u * u;
      signal += (index % 3 === 2 ? signal * effect : effect) / (1 + index / 3);
    }
    signals.push(signal);
  }
  const mean = signals.reduce((sum, signal) => sum + signal) / rows;
  const labels = signals.map((signal, row) => [labelOf(signal - mean, draw("noise", row))].flat());

  const indices = [...columns.keys()];
  const classic = CLASSIC.includes(task.objective) && !task.scalePosWeight && draw("classic") < 0.3;
  const leafWise = treeMethod !== "exact" && draw("policy") < 0.25;
  const ensemble = pick("ensemble", ["plain", "plain", "plain", "plain", "dart", "forest"]);
  const options = {
    ...task,
    treeMethod,
    seed: number,
    rounds: pick("rounds", [2, 3, 5]),
    maxDepth: pick("depth", [1, 3, 6, 6, 6, 8, 12]),
    ...(leafWise && {
      growPolicy: "lossguide",
      maxLeaves: pick("leaves", [3, 12, 40, 90]),
      ...sometimes("maxDepth", 0.6, [0]),
    }),
    ...(treeMethod !== "exact" && {
      ...(!leafWise && sometimes("maxLeaves", 0.1, [5, 11])),
      ...sometimes("maxBin", 0.4, [3, 16, 255, 700]),
    }),
    ...(treeMethod === "approx" && sometimes("proposal", 0.3, ["local"])),
    ...(hasCategories && {
      ...sometimes("maxCatToOnehot", 0.3, [1, 13]),
      ...sometimes("maxCatThreshold", 0.3, [2, 7, 500]),
    }),
    ...sometimes("eta", 0.4, [0.05, 1]),
    ...sometimes("gamma", 0.2, [0.01, 1]),
    ...sometimes("minChildWeight", 0.5, [0, 0.1, 8]),
    ...sometimes("subsample", 0.3, [0.3, 0.8]),
    ...sometimes("colsampleBytree", 0.25, [0.3, 0.8]),
    ...sometimes("colsampleBylevel", 0.25, [0.3, 0.8]),
    ...sometimes("colsampleBynode", 0.25, [0.1, 0.5, 0.9]),
    ...sometimes("interactionConstraints", 0.15, [
      [0, 1].map((part) => indices.filter((index) => index === 0 || index % 2 === part)),
    ]),
    ...(classic
      ? { boosting: "gradient" }
      : {
          ...sometimes("lambda", 0.4, [0, 0.1, 20]),
          ...sometimes("alpha", 0.2, [0.05, 2]),
          ...sometimes("maxDeltaStep", 0.15, [0.2, 1]),
          ...(treeMethod !== "exact" &&
            sometimes("monotoneConstraints", 0.25, [
              columns.map(({ levels }, index) => (levels ? 0 : [1, -1, 0][index % 3])),
            ])),
        }),
    ...(ensemble === "forest" && { numParallelTree: 3, subsample: 0.7 }),
    ...(ensemble === "dart" && {
      rateDrop: 0.4,
      ...sometimes("oneDrop", 0.5, [true]),
      ...sometimes("skipDrop", 0.3, [0.3]),
      ...sometimes("sampleType", 0.5, ["weighted"]),
      ...sometimes("normalizeType", 0.5, ["forest"]),
    }),
  };
  const ranks = task.objective.startsWith("rank:");
  const weighted = draw("weighted") < 0.35;
  const weightOf = (row) => {
    const u = draw("weight", ranks ? Math.floor(row / GROUP_ROWS) : row);
    return u < 0.1 && !ranks && row % GROUP_ROWS > 0 ? 0 : 0.25 + 3 * u * u;
  };

  /** One of so many shares of the rows, as a matrix of that build of the library. */
  function matrix({ DMatrix }, share = 0, shares = 1) {
    const [first, end] = [share, share + 1].map(
      (at) => GROUP_ROWS * Math.floor((at * rows) / GROUP_ROWS / shares),
    );
    const own = Array.from({ length: end - first }, (_, row) => first + row);
    const cells = values.subarray(first * columns.length, end * columns.length);
    const shape = {
      rows: own.length,
      columns: columns.length,
      categorical: indices.filter((index) => columns[index].levels),
      labels: Float32Array.from(labels.slice(first, end).flat()),
      weights: weighted ? Float32Array.from(own, weightOf) : undefined,
      groups: ranks ? own.map((row) => Math.floor(row / GROUP_ROWS)) : undefined,
    };
    if (layout === "dense") return DMatrix.dense(cells, shape);
    const entries = { offsets: [0], indices: [], values: [] };
    for (const [cell, value] of cells.entries()) {
      if (!Number.isNaN(value)) {
        entries.indices.push(cell % columns.length);
        entries.values.push(value);
      }
      if ((cell + 1) % columns.length === 0) entries.offsets.push(entries.values.length);
    }
    return DMatrix.csr(entries, { ...shape, absent: layout });
  }
  return { number, layout, matrix, options: { ...options, onWarning() {} } };
}

const TREE_FIELDS = [
  "round",
  "output",
  "weight",
  "left",
  "right",
  "feature",
  "threshold",
  "missingLeft",
  "value",
  "gain",
  "cover",
  "categories",
];

/** Of all that was grown, and of nothing else that a file records. */
export function hashOf({ baseMargin, trees }) {
  const grown = [baseMargin, trees.map((tree) => TREE_FIELDS.map((field) => tree[field]))];
  return createHash("sha256").update(JSON.stringify(grown)).digest("hex").slice(0, 12);
}
