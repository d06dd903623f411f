// Seeded random tables and settings on which gbt must grow XGBoost's trees.
import { random, randomKey } from "@gbt/core";

export function generator(seed, purpose) {
  const key = randomKey(seed, purpose);
  let index = 0;
  const uniform = () => random(key, index++);
  return {
    uniform,
    integer: (low, high) => low + Math.floor(uniform() * (high - low + 1)),
    pick: (...choices) => choices[Math.floor(uniform() * choices.length)],
    bell: () => 2 * (uniform() + uniform() + uniform() - 1.5),
  };
}

/** A feature with no more than `maxBin` values, and an effect on the label for each. */
export function drawFeature(draw, maxBin) {
  const categorical = draw.uniform() < 0.35;
  const levels = categorical ? draw.pick(2, 3, 4, 7, 25, 90, 400) : draw.pick(1, 2, 9, 60, maxBin);
  const count = categorical ? levels : Math.min(levels, maxBin);
  const scale = draw.pick(1, 0.01, 1000);
  const values = Array.from({ length: count }, (_, i) =>
    categorical ? i : Math.fround(scale * draw.bell()),
  );
  const slope = draw.bell();
  const effects = values.map((value) => (categorical ? draw.bell() : (slope * value) / scale));
  return {
    categorical,
    values,
    effects,
    missing: draw.pick(0, 0, 0.05, 0.4),
    missingEffect: draw.bell(),
  };
}

export function drawRows(draw, features, rows) {
  const values = [];
  const signals = [];
  for (let row = 0; row < rows; row++) {
    const effects = features.map((feature) => {
      const level = draw.integer(0, feature.values.length - 1);
      const missing = draw.uniform() < feature.missing;
      values.push(missing ? null : feature.values[level]);
      return missing ? feature.missingEffect : feature.effects[level];
    });
    signals.push(
      effects.reduce((sum, effect) => sum + effect) + effects[0] * effects[1] + draw.bell(),
    );
  }
  return { values, signals };
}

/** Held-out rows: numbers between and beyond the training values, and missing values anywhere. */
export function drawProbes(draw, features, training, count) {
  const columns = features.length;
  const rows = training.length / columns;
  return Array.from({ length: count * columns }, (_, cell) => {
    const value = training[draw.integer(0, rows - 1) * columns + (cell % columns)];
    if (value === null || draw.uniform() < 0.1) return null;
    return features[cell % columns].categorical
      ? value
      : Math.fround(value * draw.pick(1, 1, 0.9, 1.1, 5));
  });
}

export function matchCase(seed) {
  const draw = generator(seed, "match");
  const objective = ["reg:squarederror", "binary:logistic", "multi:softprob"][seed % 3];
  const classes = objective === "multi:softprob" ? draw.integer(3, 4) : 1;
  const maxBin = draw.pick(256, 256, 16, 700);
  const features = Array.from({ length: draw.integer(2, 9) }, () => drawFeature(draw, maxBin));
  const rows = draw.pick(80, 400, 1500, 2500);
  const { values, signals } = drawRows(draw, features, rows);
  const labels = signals.map((signal, row) => {
    if (objective === "reg:squarederror") return Math.fround(signal);
    if (classes === 1) return row < 2 ? row : +(signal > 0);
    return row < classes ? row : Math.abs(Math.floor(signal)) % classes;
  });
  const lossguide = draw.uniform() < 0.3;
  const parameters = {
    objective,
    max_bin: maxBin,
    eta: draw.pick(0.3, 0.1, 1),
    lambda: draw.pick(1, 1, 0, 7.3),
    alpha: draw.pick(0, 0, 0.4),
    gamma: draw.pick(0, 0, 0.7),
    min_child_weight: draw.pick(1, 1, 0.1, 6),
    max_delta_step: draw.pick(0, 0, 0, 0.6),
    grow_policy: lossguide ? "lossguide" : "depthwise",
    max_depth: lossguide ? draw.pick(0, 4) : draw.integer(2, 5),
    max_leaves: lossguide ? draw.integer(3, 20) : draw.pick(0, 0, 11),
    max_cat_to_onehot: draw.pick(4, 4, 1, 30),
    max_cat_threshold: draw.pick(64, 64, 5),
    ...(classes > 1 && { num_class: classes }),
    ...(objective === "binary:logistic" && draw.uniform() < 0.3 && { scale_pos_weight: 2.5 }),
    ...(draw.uniform() < 0.15 && { base_score: 0.25 }),
  };
  const numbers = (count, next) => Array.from({ length: count }, () => Math.fround(next()));
  return {
    rounds: classes > 1 ? 3 : 5,
    parameters,
    columns: features.length,
    categorical: features.flatMap(({ categorical }, column) => (categorical ? [column] : [])),
    values,
    labels,
    weights: draw.uniform() < 0.5 ? numbers(rows, () => 0.1 + 3 * draw.uniform()) : undefined,
    baseMargins: draw.uniform() < 0.2 ? numbers(rows * classes, draw.bell) : undefined,
    probes: drawProbes(draw, features, values, 12),
    metrics: {
      "reg:squarederror": ["rmse", "mae"],
      "binary:logistic": ["logloss", "error", "auc"],
    }[objective] ?? ["mlogloss", "merror", "auc"],
  };
}

/** Row 0 has a label or a weight 1e9 times the others'. The probes are the other rows. */
function outlierCase(kind, objective, rows) {
  const draw = generator(rows, `outlier ${kind} ${objective}`);
  const features = Array.from({ length: 5 }, () => ({ ...drawFeature(draw, 256), missing: 0 }));
  const { values, signals } = drawRows(draw, features, rows);
  const labels = signals.map((signal) =>
    objective === "binary:logistic" ? +(signal > 0) : Math.fround(signal),
  );
  // An extra feature marks the outlier, so that one split can set it apart.
  const marked = labels.flatMap((_, row) => [...values.slice(row * 5, row * 5 + 5), +(row === 0)]);
  if (kind === "label") labels[0] = 1e9;
  return {
    rounds: 30,
    parameters: {
      objective,
      eta: 0.5,
      max_depth: 4,
      lambda: kind === "label" ? 0 : 1,
      base_score: 0.5,
    },
    columns: 6,
    categorical: features.flatMap(({ categorical }, column) => (categorical ? [column] : [])),
    values: marked,
    labels,
    weights: kind === "weight" ? labels.map((_, row) => (row === 0 ? 1e9 : 1)) : undefined,
    probes: marked.slice(6, 6 * 501),
    metrics: [],
    probesOnly: true,
  };
}

export function outlierCases(rows) {
  return [
    outlierCase("label", "reg:squarederror", rows),
    outlierCase("weight", "reg:squarederror", rows),
    outlierCase("weight", "binary:logistic", rows),
  ];
}

/** A fifth of the rows are drawn by gradient. The probes are held-out rows, whose margins `lossOf` gives the log loss or RMSE of. */
export function sampledCase(objective, seed) {
  const draw = generator(seed, `sampled ${objective}`);
  const features = Array.from({ length: 8 }, () => drawFeature(draw, 256));
  const classes = { "binary:logistic": 2, "multi:softprob": 3 }[objective];
  const labelOf = (signal) =>
    classes ? Math.min(classes - 1, (signal > 0) + (signal > 2)) : Math.fround(signal);
  const [training, held] = [20_000, 10_000].map((rows) => drawRows(draw, features, rows));
  function rowLoss(margins, signal, row) {
    if (!classes) return (margins[row] - signal) ** 2;
    const own = classes === 2 ? [0, margins[row]] : margins.slice(3 * row, 3 * row + 3);
    return Math.log(own.reduce((sum, margin) => sum + Math.exp(margin), 0)) - own[labelOf(signal)];
  }
  return {
    rounds: 120,
    parameters: {
      objective,
      seed,
      eta: 0.15,
      max_depth: 4,
      subsample: 0.2,
      sampling_method: "gradient_based",
      ...(classes > 2 && { num_class: classes }),
    },
    columns: features.length,
    categorical: features.flatMap(({ categorical }, column) => (categorical ? [column] : [])),
    values: training.values,
    labels: training.signals.map(labelOf),
    probes: held.values,
    metrics: [],
    probesOnly: true,
    lossOf(margins) {
      const sum = held.signals.reduce((total, own, row) => total + rowLoss(margins, own, row), 0);
      return classes ? sum / held.signals.length : Math.sqrt(sum / held.signals.length);
    },
  };
}

/** The cases whose XGBoost results are recorded in the fixture. */
export const RECORDED_SEEDS = 150;
export const RECORDED_OUTLIER_ROWS = 20_000;
