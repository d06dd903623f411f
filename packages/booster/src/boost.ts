import {
  counted,
  type Declarations,
  GbtError,
  gather,
  type Objective,
  positiveIndex,
  remark,
  type Schema,
  type Settings,
  showOption,
  taskOf,
} from "@gbt/core";
import { failTogether, pauseAfter } from "@gbt/core/internal";
import { type DMatrix, dataOf, type MatrixData } from "@gbt/dmatrix";
import { checkBaseMargins } from "@gbt/dmatrix/internal";
import { Model, OWN_RULES, type Rules } from "@gbt/model";
import { withExecutor } from "@gbt/runtime";
import { openCheckpoint } from "./plan/checkpoint-store.js";
import type { BoostOptions } from "./plan/options.js";
import { type Plan, planOf } from "./plan/plan.js";
import type { Trained } from "./rounds/progress.js";
import { runRounds } from "./rounds/rounds.js";
import type { Position } from "./rows/all-rows.js";
import {
  checkClasses,
  checkGroups,
  checkLabelsDiffer,
  checkNotEmpty,
  checkSide,
  type LabelRange,
  labelRanges,
  warnIfTooFew,
} from "./rows/check-rows.js";
import { checkAgreement, checkSupport } from "./rows/check-support.js";
import { classFactors, positiveClassOf, timesClassFactors } from "./rows/classes.js";
import { type KeptRows, keptRows } from "./rows/kept-rows.js";
import { marginOrigins, originsFor } from "./rows/label-origins.js";
import { arenaLimit, threadsOf } from "./rows/memory.js";
import { inWeightUnit } from "./rows/weight-unit.js";
import { Monitor } from "./scoring/monitor.js";
import { checkObjectiveShape } from "./settings/check-plugins.js";
import { Constraints } from "./settings/constraints.js";
import { boosterParameters, optionalParameters } from "./settings/parameters.js";
import { inheritedDecision, remarkOnInterval } from "./starting-model/inherit.js";
import { keptModel } from "./starting-model/kept.js";
import {
  dataToContinue,
  dataToRefresh,
  dataToResume,
  extendedModel,
} from "./starting-model/starting-data.js";

/** In all processes: a row's random draws hash its index as 32 bits. */
const MAX_ROWS = 0xffff_ffff;

/** A margin, its gradient and its hessian. */
const BYTES_PER_MARGIN = 12;
/** Rough nanoseconds for each value, and the rounds that early stopping is unlikely to cut short. */
const COST = { binning: 15, round: 2 };
const SURE_ROUNDS = 50;

/** Trains a model with the given objective and split finder. */
export async function boost(matrix: DMatrix, options: BoostOptions): Promise<Model> {
  const targets = dataOf(matrix).targets ?? 1;
  const given = planOf(options, targets);
  return failTogether(given.collective, async (collective) => {
    const resumed = given.checkpoint && (await openCheckpoint(given.checkpoint, collective));
    const [data, initModel] = await dataFor(matrix, { ...given, collective, resumed });
    const plan =
      resumed || initModel !== given.initModel
        ? planOf({ ...options, xgb_model: undefined, initModel }, targets, resumed)
        : given;
    return betterOf(await trainBy({ ...plan, collective }, data), given);
  });
}

/** The declarations of its plain settings. */
boost.parameters = boosterParameters;

/** The model that was trained, or the starting model if early stopping found no better. */
function betterOf(model: Model, { initModel, schedule, metrics, onWarning }: Plan): Model {
  if (!initModel || model.bestRound !== schedule.first - 1) {
    remarkOnInterval(initModel, onWarning);
    return model;
  }
  const tried = (model.history.at(-1)?.scores.length ?? 0) - model.bestRound;
  remark(
    onWarning,
    "NO_BETTER_THAN_START",
    `In ${counted(tried, "round")}, the validation ${metrics.at(-1)?.name} never beat that of ${showOption("initModel")}, so that model is kept.`,
  );
  return keptModel(initModel, model);
}

async function trainBy(given: Plan, data: MatrixData): Promise<Model> {
  const { objective, initModel, resumed, signal, onWarning } = given;
  const earlier = resumed?.keepsSchema ? resumed.model : initModel;
  await checkAgreement(data, given);
  const origins = await originsFor(data, given);
  const kept = keptRows(data, origins);
  const position = await positionOf(kept, data.rows, given);
  const [rows, plan] = await inWeightUnit(kept, position, given);
  const { settings } = plan;
  const constraints = new Constraints(settings, data.schema);
  checkSupport(rows, constraints, plan);
  warnIfTooFew(position.totalRows, plan);
  checkBaseMargins(rows, plan.outputs);
  if (objective.scope === "group") checkGroups(rows, objective.name, "The training data");
  checkSide(rows, objective.name, "The training data", objective.side);
  await pauseAfter(rows.rows);
  const ranges = await labelRanges(rows, plan);
  const schema = await schemaOf(data, rows, ranges[0], plan, earlier);
  const weighted = await withClassWeights(rows, schema, plan);
  const rules: Rules = earlier?.rules ?? {
    ...OWN_RULES,
    sums: origins ? "float64" : "float32",
    absent: rows.absent ?? OWN_RULES.absent,
  };
  const leftOut = marginOrigins(origins, objective.link, plan.outputs);
  await pauseAfter(rows.rows);
  const decision = inheritedDecision(schema, initModel);
  const monitor = await Monitor.create(rows, { schema, rules, ...decision }, origins, plan);

  const prepared = await preparedObjective(data, ranges[0], plan);

  const values = rows.sparse?.values.length ?? rows.rows * rows.features.length;
  const bytes = values + rows.rows * BYTES_PER_MARGIN * plan.outputs;
  const modelOf = ({ baseMargin, trees, rates }: Trained): Model =>
    new Model({
      schema,
      objective: {
        name: objective.name,
        parameters: { ...prepared.parameters },
        task: taskOf(objective),
        ...(typeof objective.metric === "string" && { metric: objective.metric }),
      },
      link: objective.link,
      defaultOutput: initModel?.defaultOutput ?? "value",
      baseMargin:
        initModel?.baseMargin ?? baseMargin.map((margin, output) => margin + leftOut[output]),
      rules,
      ...decision,
      trainedOn: initModel?.trainedOn,
      parameters: recordedSettings(plan, constraints, rates),
      bestRound: monitor.bestRound,
      history: monitor.history,
      trees,
    });
  const cost =
    values *
    (COST.binning +
      COST.round *
        (plan.vectorLeaves ? plan.searchedOutputs : plan.outputs) *
        Math.min(settings.rounds, SURE_ROUNDS));
  const threads = threadsOf(plan);
  const limit = arenaLimit(rows, position, monitor.scoredRows, plan, threads);
  return withExecutor({ threads, bytes, cost, limit, signal, onWarning }, (executor) =>
    runRounds({
      rows: weighted,
      positive: positiveIndex(schema),
      position,
      ranges,
      marginOrigins: leftOut,
      constraints,
      monitor,
      plan: { ...plan, objective: prepared },
      executor,
      modelOf,
    }),
  );
}

/** A pilot run shares the means of the run itself, but nothing that steers or watches it. */
async function preparedObjective(
  data: MatrixData,
  [leastLabel]: LabelRange,
  { objective, splitFinder, collective, storage, signal, settings: { threads, seed } }: Plan,
): Promise<Objective> {
  if (!objective.prepare) return objective;
  const shared = { splitFinder, collective, storage, signal, threads, seed, onWarning() {} };
  const plain = { ...data, baseMargins: undefined, exactBaseMargins: undefined, partial: true };
  const prepared = await objective.prepare({
    leastLabel,
    async boost(other, settings) {
      await trainBy(planOf({ ...settings, ...shared, objective: other }, data.targets ?? 1), plain);
    },
  });
  checkObjectiveShape(prepared);
  return prepared;
}

/** The data's, with the classes that the model will have. An earlier model has settled which is positive. */
async function schemaOf(
  data: MatrixData,
  rows: KeptRows,
  range: LabelRange,
  plan: Plan,
  earlier?: Model,
): Promise<Schema> {
  const { settings, collective, initModel } = plan;
  if (!initModel && !data.partial) checkLabelsDiffer(data.schema, range, plan);
  const schema = { ...data.schema, classes: checkClasses(rows, data.schema, plan) };
  const positiveClass =
    earlier && settings.positiveClass === undefined
      ? earlier.schema.positiveClass
      : await positiveClassOf(schema, rows.labels, settings.positiveClass, collective);
  return { ...schema, positiveClass };
}

async function withClassWeights(
  rows: KeptRows,
  { classes }: Schema,
  { settings: { classWeight }, collective }: Plan,
): Promise<KeptRows> {
  if (classWeight === undefined) return rows;
  const factors = await classFactors(classes, rows, classWeight, collective);
  return { ...rows, weights: timesClassFactors(rows, factors) };
}

/** The data as an earlier model reads it, and that model with room for what is new in it. */
async function dataFor(matrix: DMatrix, plan: Plan): Promise<[MatrixData, initModel?: Model]> {
  const { initModel, refreshed, resumed, onWarning } = plan;
  const given = dataOf(matrix);
  const settled = resumed?.keepsSchema ? resumed.model : refreshed;
  const earlier = settled ?? initModel;
  if (!earlier || given.stored) return [given, initModel];
  if (refreshed) return [dataToRefresh(matrix, earlier, onWarning), initModel];
  if (settled || given.schema === earlier.schema)
    return [dataToResume(matrix, earlier, onWarning), initModel];
  const data = await dataToContinue(matrix, earlier, plan);
  return [data, extendedModel(earlier, data.schema)];
}

function recordedSettings(
  { settings, schedule, splitFinder, ensembleRule }: Plan,
  constraints: Constraints,
  rates: readonly number[],
): Settings {
  const all = {
    ...settings,
    ...constraints.recorded,
    ...splitFinder.parameters,
    treeMethod: splitFinder.name,
    eta: schedule.varies ? rates : settings.eta,
    unseenMissing: settings.unseenMissing === "fixed" ? undefined : settings.unseenMissing,
    threads: undefined,
    // The schema has it.
    positiveClass: undefined,
  };
  const used = ([name, value]: [string, unknown]): boolean =>
    value !== undefined &&
    value !== (optionalParameters as Declarations)[name]?.default &&
    !ensembleRule.unused.includes(name);
  return Object.fromEntries(Object.entries(all).filter(used)) as Settings;
}

async function positionOf(
  { rows }: KeptRows,
  given: number,
  { collective }: Plan,
): Promise<Position> {
  const counts = await gather(collective, Float64Array.of(rows, given));
  const sum = (parts: readonly Float64Array[], field: number): number =>
    parts.reduce((total, part) => total + part[field], 0);
  checkNotEmpty("The training data", sum(counts, 0), sum(counts, 1));
  if (sum(counts, 0) > MAX_ROWS)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `There are ${sum(counts, 0)} rows in all, but the limit is ${MAX_ROWS}. Train on a sample.`,
    );
  return { offset: sum(counts.slice(0, collective.rank), 0), totalRows: sum(counts, 0) };
}
