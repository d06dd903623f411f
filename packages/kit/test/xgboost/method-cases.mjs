// Seeded random cases across the tree methods, objectives, metrics, constraints and ensembles.
import { exp } from "@gbt/core";
import { drawFeature, drawProbes, drawRows, generator } from "./cases.mjs";

const { fround } = Math;

const real = (signal) => signal;
const positive = (signal) => exp(signal / 3);
const binary = (signal) => +(signal > 0);
const count = (signal) => Math.floor(2 * exp(signal / 3));
const grade = (signal) => Math.max(0, Math.min(4, Math.floor(signal)));
const third = (signal) => Math.abs(Math.floor(signal)) % 3;
/** Bounds on a time: known, or censored on the right (null), on the left or on both sides. */
function bounds(signal, draw) {
  const time = fround(positive(signal));
  return draw.pick([time, time], [time, time], [time, null], [0, time], [time, fround(1.7 * time)]);
}

const pairs = (draw) => ({
  lambdarank_num_pair_per_sample: draw.pick(32, 3, 8),
  lambdarank_normalization: draw.pick(true, true, false),
  lambdarank_score_normalization: draw.pick(true, true, false),
});
const alphas = (draw) => draw.pick([0.5], [0.8], [0.1, 0.5, 0.9], [0.25, 0.3]);
const BINARY_RANKING = [
  "ndcg",
  "ndcg@5-",
  "map",
  "map@4",
  "map@3-",
  "pre",
  "pre@3",
  "auc",
  "aucpr",
];

/** Each objective's labels, metrics and own parameters. `several` ones may get two targets. */
const OBJECTIVES = Object.entries({
  "reg:squarederror": { label: real, several: true, metrics: ["rmse", "mae"] },
  "reg:squaredlogerror": { label: positive, several: true, metrics: ["rmsle", "mape"] },
  "reg:pseudohubererror": {
    label: real,
    several: true,
    metrics: ["mphe"],
    own: (draw) => ({ huber_slope: draw.pick(1, 2.5) }),
  },
  "reg:absoluteerror": { label: real, several: true, metrics: ["mae"] },
  "reg:quantileerror": {
    label: real,
    metrics: ["quantile"],
    own: (draw) => ({ quantile_alpha: alphas(draw) }),
  },
  "reg:expectileerror": {
    label: real,
    metrics: ["expectile"],
    own: (draw) => ({ expectile_alpha: alphas(draw) }),
  },
  "reg:logistic": {
    label: (signal) => 1 / (1 + exp(-signal)),
    several: true,
    metrics: ["rmse", "logloss"],
  },
  "reg:gamma": { label: positive, several: true, metrics: ["gamma-deviance", "gamma-nloglik"] },
  "reg:tweedie": {
    label: count,
    several: true,
    metrics: ["tweedie-nloglik@1.5", "tweedie-nloglik@1.3"],
    own: (draw) => ({ tweedie_variance_power: draw.pick(1.5, 1.2) }),
  },
  "count:poisson": { label: count, several: true, metrics: ["poisson-nloglik"] },
  "binary:logistic": {
    label: binary,
    several: true,
    metrics: ["logloss", "error", "error@0.7", "auc", "aucpr"],
  },
  "binary:logitraw": { label: binary, metrics: ["logloss", "auc"] },
  "binary:hinge": { label: binary, metrics: ["error"] },
  "multi:softprob": {
    label: third,
    metrics: ["mlogloss", "merror", "auc", "aucpr"],
    own: () => ({ num_class: 3 }),
  },
  "multi:softmax": { label: third, metrics: ["mlogloss", "merror"], own: () => ({ num_class: 3 }) },
  "survival:cox": {
    label: (signal, draw) => (1 + count(signal)) * draw.pick(1, 1, -1),
    metrics: ["cox-nloglik"],
  },
  "survival:aft": {
    label: bounds,
    metrics: ["aft-nloglik", "interval-regression-accuracy"],
    own: (draw) => ({
      aft_loss_distribution: draw.pick("normal", "logistic", "extreme"),
      aft_loss_distribution_scale: draw.pick(1, 1.4),
    }),
  },
  "rank:ndcg": {
    label: grade,
    metrics: ["ndcg", "ndcg@5", "ndcg@10-", "auc"],
    own: (draw) => ({ ...pairs(draw), ndcg_exp_gain: draw.pick(true, false) }),
  },
  "rank:map": { label: binary, metrics: BINARY_RANKING, own: pairs },
  "rank:pairwise": { label: binary, metrics: BINARY_RANKING, own: pairs },
});
const METHODS = ["exact", "approx", "hist"];

function drawFeatures(draw, method, most, rows, absent) {
  return Array.from({ length: draw.integer(2, absent ? 30 : 7) }, () => {
    let feature = drawFeature(draw, most);
    if (method === "exact") {
      const values = Array.from({ length: draw.pick(10 * rows, 10 * rows, 40, 1) }, () =>
        fround(draw.bell()),
      );
      const slope = draw.bell();
      feature = {
        ...feature,
        categorical: false,
        values,
        effects: values.map((value) => slope * value),
      };
    }
    return absent
      ? { ...feature, missing: draw.pick(0.3, 0.9, 0.97, 0.97, 0.99), missingEffect: 0 }
      : feature;
  });
}

function drawGroups(draw, rows) {
  const groups = [];
  for (let group = 0; groups.length < rows; group++)
    groups.push(...Array(Math.min(rows - groups.length, draw.pick(1, 2, 7, 20, 45))).fill(group));
  return groups;
}

function drawConstraints(draw, features) {
  const some = () => [...features.keys()].filter(() => draw.uniform() < 0.5);
  const directions = features.map(({ categorical }) => (categorical ? 0 : draw.pick(-1, 0, 1)));
  return {
    ...(draw.uniform() < 0.3 && { monotone_constraints: `(${directions})` }),
    ...(draw.uniform() < 0.25 && {
      interaction_constraints: JSON.stringify([[0, ...some().filter(Boolean)], some(), [1]]),
    }),
  };
}

/** Only the ensembles that draw nothing at random. */
function drawEnsemble(draw) {
  const dart = { rate_drop: 1, normalize_type: draw.pick("tree", "forest") };
  return draw.pick({}, {}, {}, {}, { num_parallel_tree: 2 }, dart, {
    ...dart,
    num_parallel_tree: 2,
  });
}

export function methodCase(seed) {
  const draw = generator(seed, "method");
  const [objective, { label, several, metrics, own }] = OBJECTIVES[seed % OBJECTIVES.length];
  const method = METHODS[seed % METHODS.length];
  const absent = draw.pick(undefined, undefined, undefined, "missing", "zero");
  const rows = draw.pick(150, 400, 900);
  // XGBoost's approx drops cuts once a feature has more values than rows of positive hessian, and
  // ranking leaves many rows without any.
  const most = method === "approx" && objective.startsWith("rank:") ? 4 : 256;
  const features = drawFeatures(draw, method, most, rows, absent);
  const drawn = drawRows(draw, features, rows);
  // XGBoost is given the zeros that gbt's sparse rows leave out.
  const values =
    absent === "zero"
      ? drawn.values.map((value) => value ?? (draw.uniform() < 0.02 ? null : 0))
      : drawn.values;
  const targets = several && draw.uniform() < 0.25 ? 2 : 1;
  const labels = drawn.signals
    .flatMap((signal) => [signal, draw.bell() - signal].slice(0, targets))
    .flatMap((signal) => label(signal, draw))
    .map((value) => value && fround(value));
  const groups = objective.startsWith("rank:") ? drawGroups(draw, rows) : undefined;
  const rounds = 3;
  const pause = draw.pick(0, 0, 0, 1);
  const parameters = {
    objective,
    tree_method: method,
    eta: draw.pick(0.3, 0.1, pause ? 0.5 : [0.5, 0.2, 0.35]),
    lambda: draw.pick(1, 1, 0.1, 5),
    alpha: draw.pick(0, 0, 0.2),
    gamma: draw.pick(0, 0, 0.3, 2),
    min_child_weight: draw.pick(1, 1, 0.1, 3),
    max_depth: draw.integer(2, 4),
    ...(draw.uniform() < 0.15 && { max_delta_step: 0.4 }),
    ...(draw.uniform() < 0.1 && { base_score: 0.25 }),
    ...(/squarederror|gamma|logi/.test(objective) &&
      draw.uniform() < 0.2 && { scale_pos_weight: 2 }),
    ...own?.(draw),
    ...drawConstraints(draw, features),
    ...drawEnsemble(draw),
  };
  // With lighter groups, XGBoost can find an NDCG above 1, and stops.
  const weights = Array.from({ length: groups ? groups.at(-1) + 1 : rows }, () =>
    fround((groups ? 1 : 0.1) + 3 * draw.uniform()),
  );
  return {
    rounds,
    pause,
    parameters,
    metrics,
    absent,
    values,
    labels,
    groups,
    columns: features.length,
    categorical: features.flatMap(({ categorical }, column) => (categorical ? [column] : [])),
    weights: draw.uniform() < 0.5 ? weights : undefined,
    probes: drawProbes(draw, features, values, 8),
  };
}

/** Each objective under each method, four times. */
export const RECORDED_METHOD_SEEDS = 4 * OBJECTIVES.length * METHODS.length;

/** The first seeds that give hist an objective which may have several outputs. Each comes round again after this many. */
export const METHOD_CYCLE = OBJECTIVES.length * METHODS.length;
export const SEVERAL_OUTPUT_SEEDS = [...Array(METHOD_CYCLE).keys()].filter((seed) => {
  const [name, { several }] = OBJECTIVES[seed % OBJECTIVES.length];
  return METHODS[seed % METHODS.length] === "hist" && (several || /multi|tile/.test(name));
});
