// A small assembly of booster, the finders, objectives and metrics, as kit makes a whole one.
import { boost } from "@gbt/booster";
import {
  encodeLabels,
  labelsIn,
  readRowsToTrain,
  runOptions,
  withSideColumns,
} from "@gbt/booster/internal";
import { canonicalOptions, LIMITS } from "@gbt/core";
import { readTrainingData, readValidationData } from "@gbt/dmatrix";
import { featureImportance, profileOf } from "@gbt/explain";
import { findSegments } from "@gbt/explain/internal";
import { DerivationPlan } from "@gbt/features/internal";
import * as scores from "@gbt/metrics";
import * as rules from "@gbt/metrics/internal";
import { Model, OWN_RULES } from "@gbt/model";
import * as losses from "@gbt/objectives";
import { approx } from "@gbt/split-approx";
import { exact } from "@gbt/split-exact";
import { hist } from "@gbt/split-hist";
import { compareByName } from "../src/comparison/compare.js";
import { boostExpanded } from "../src/derived/boost-expanded.js";
import { evaluateByName } from "../src/evaluation/evaluate.js";
import { optionsIn } from "../src/learner.js";
import { crossValidateData, fitData, searchData } from "../src/tasks/operations.js";

/** An object, or what a function makes of the options that it declares. */
const made = (factory, options = {}) =>
  typeof factory === "function" ? factory(optionsIn(factory.parameters ?? {}, options)) : factory;

const OBJECTIVES = {
  "reg:squarederror": losses.squaredError,
  "reg:absoluteerror": losses.absoluteError,
  "reg:pseudohubererror": losses.pseudoHuber,
  "reg:quantileerror": losses.quantile,
  "reg:gamma": losses.gamma,
  "count:poisson": losses.poisson,
  "binary:logistic": losses.logistic,
  "binary:logitraw": losses.logitRaw,
  "survival:cox": losses.cox,
  "survival:aft": losses.aft,
  "rank:ndcg": losses.rankNdcg,
  "rank:pairwise": losses.rankPairwise,
};
const SOFTMAX = "multi:softprob";

const METRICS = {
  ...scores,
  precision: scores.classPrecision,
  quantile: scores.quantileLoss,
  "poisson-nloglik": scores.poissonNloglik,
  "gamma-deviance": scores.gammaDeviance,
  "cox-nloglik": scores.coxNloglik,
  "aft-nloglik": scores.aftNloglik,
};

function metricNamed(name, settings) {
  const [stem, number] = name.split("@");
  if (number === undefined) return made(METRICS[stem], settings);
  if (stem === "ndcg") return scores.ndcg({ k: +number });
  const levels = rules.levelsOf(settings);
  const own =
    stem === "coverage"
      ? scores.coverage(+number)
      : scores.quantileLoss({ quantileAlpha: +number });
  return scores.ofOutput(own, levels.indexOf(+number), levels.length);
}

const metricsOf = (choice, settings) =>
  [choice]
    .flat()
    .map((name) => (typeof name === "string" ? { ...metricNamed(name, settings), name } : name));
const lookUp = (settings) => (name) => ({ metric: name, rule: metricNamed(name, settings).labels });

export const catalog = {
  ...rules,
  lossParameters: { ...losses.quantile.parameters, ...losses.pseudoHuber.parameters },
  traitsOf: ({ objective, link, outputs }, settings = objective.parameters) =>
    made(OBJECTIVES[objective.name], settings) ?? { ...objective, link, outputs },
  metrics: metricsOf,
  settingsOfMetrics: (choice) => (/^(quantile|coverage)/.test(choice) ? ["quantileAlpha"] : []),
  checkSettings() {},
  suitableMetrics: (traits, labels, own) => rules.suitableMetrics(traits, labels, lookUp(own)),
  defaultMetrics: (traits, labels, own) => rules.defaultMetrics(traits, labels, lookUp(own)),
};

const FINDERS = { hist, approx, exact };
const ONE_HOT = { maxCatToOnehot: LIMITS.levels };
const parameters = {
  ...boost.parameters,
  ...hist.parameters,
  ...catalog.lossParameters,
  objective: {},
  numClass: {},
  treeMethod: {},
  derive: {},
};
const OPTIONS = {
  ...parameters,
  ...readTrainingData.parameters,
  ...runOptions,
  metrics: {},
  valid: {},
  checkpoint: {},
};

function checkOptions(given) {
  const { name, parameters: inherited } = given.initModel?.objective ?? {};
  const options = canonicalOptions(given, OPTIONS);
  return withSideColumns({ ...(name && { ...inherited, objective: name }), ...options });
}

function task(matrix, options) {
  const { classes } = matrix.schema;
  const usual = !classes ? "reg:squarederror" : classes.length > 2 ? SOFTMAX : "binary:logistic";
  const { objective: chosen = usual, initModel, numClass } = options;
  const encoded = (traits) => (initModel ? matrix : encodeLabels(matrix, traits));
  if (chosen === SOFTMAX) {
    const data = encoded({ link: "softmax", outputs: numClass });
    return { objective: losses.softmax(numClass ?? data.schema.classes.length), data };
  }
  const objective = typeof chosen === "string" ? made(OBJECTIVES[chosen], options) : chosen;
  return { objective, data: encoded(objective) };
}

export async function train(source, given = {}) {
  const options = checkOptions(given);
  const { initModel, valid, onWarning, signal, treeMethod = "hist" } = options;
  const derivation = new DerivationPlan(options);
  const reading = { ...optionsIn(readTrainingData.parameters, options), onWarning, signal };
  const { matrix, start } = await readRowsToTrain(source, {
    ...reading,
    initModel: initModel && derivation.simplified(initModel),
  });
  const { objective, data } = task(matrix, options);
  const { metrics = valid ? catalog.defaultMetrics(objective, labelsIn(data), options) : [] } =
    options;
  const finding = {
    ...(derivation.ordersCategories && ONE_HOT),
    ...initModel?.parameters,
    ...options,
  };
  const settings = {
    ...optionsIn({ ...boost.parameters, ...runOptions }, options),
    initModel: start,
    objective,
    splitFinder: made(FINDERS[treeMethod], finding),
    valid:
      valid &&
      (await readValidationData(valid, { schema: data.schema, rules: OWN_RULES }, reading)),
    metrics: metricsOf(metrics, options),
  };
  const trained = derivation.isNeeded(data, start, 1)
    ? await boostExpanded(data, derivation.steps, settings)
    : await boost(data, settings);
  const model = derivation.recordedIn(trained);
  return !options.objective && model.classes
    ? new Model({ ...model, defaultOutput: "class" })
    : model;
}

const trainer = {
  catalog,
  learner: train,
  spreadLearner: (sizes, settings) =>
    train(sizes, { ...settings, objective: "reg:gamma", ...ONE_HOT, unseenMissing: "heavier" }),
  options: OPTIONS,
  parameters,
  checkOptions,
  objectives: {
    numbers: "reg:squarederror",
    counts: "count:poisson",
    twoClasses: "binary:logistic",
    classes: SOFTMAX,
    grades: "rank:ndcg",
    order: "rank:pairwise",
    bounds: "survival:aft",
  },
  task,
  finder: {
    bins: (maxBin, { treeMethod }) => (treeMethod === "exact" ? {} : { maxBin }),
    oneHot: ONE_HOT,
    freeDivision: { maxCatToOnehot: 4 },
    mostOneHot: 4,
    isDivisionGiven: ({ maxCatToOnehot }) => maxCatToOnehot !== undefined,
  },
  workerEntry: () => undefined,
  profileOf,
};

export const fit = (data, options = {}) => fitData(data, options, trainer);
export const crossValidate = (data, options = {}) => crossValidateData(data, options, trainer);
export const tune = (data, options = {}) => searchData(data, options, trainer);
export const evaluate = (model, data, options = {}) =>
  evaluateByName(model, data, options, catalog);
export const compare = (old, own, data, options = {}) =>
  compareByName([old, own], data, options, catalog, { findSegments, featureImportance });
