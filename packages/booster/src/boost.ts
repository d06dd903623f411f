import { GbtError, type Settings } from "@gbt/core";
import { failTogether, gather, MAX_ROWS, pauseAfter } from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import {
  checkBaseMargins,
  conform,
  dataOf,
  type KeptRows,
  keptRows,
  type MatrixData,
  withUnseenMissing,
} from "@gbt/dmatrix/internal";
import type { Model as TrainedModel } from "@gbt/model";
import { Model, OWN_RULES } from "@gbt/model/internal";
import { withExecutor } from "@gbt/runtime/internal";
import type { Position } from "./all-rows.js";
import { checkClasses, checkGroups, checkNotEmpty, labelRanges } from "./check-rows.js";
import { checkAgreement, checkSupport } from "./check-support.js";
import { Constraints } from "./constraints.js";
import { dropsTrees } from "./dropout.js";
import { arenaLimit, threadsOf } from "./memory.js";
import { Monitor } from "./monitor.js";
import { type BoostOptions, type Plan, planOf } from "./options.js";
import { dropoutParameters } from "./parameters.js";
import { runRounds, type Trained } from "./rounds.js";

/** A margin, its gradient and its hessian. */
const BYTES_PER_MARGIN = 12;

/** Trains a model with the given objective and split finder. */
export async function boost(matrix: DMatrix, options: BoostOptions): Promise<TrainedModel> {
  const plan = planOf(options, dataOf(matrix).targets ?? 1);
  return failTogether(plan.collective, (collective) => carryOut({ ...plan, collective }, matrix));
}

async function carryOut(plan: Plan, matrix: DMatrix): Promise<TrainedModel> {
  const { settings, objective, initModel, signal, onWarning } = plan;
  const data = trainingData(matrix, plan);
  await checkAgreement(data, plan);
  const rows = keptRows(data);
  const position = await positionOf(rows, data.rows, plan);
  const constraints = new Constraints(settings, data.schema);
  checkSupport(rows, constraints, plan);
  checkBaseMargins(rows, plan.outputs);
  if (objective.scope === "group") checkGroups(rows, objective.name, "The training data");
  await pauseAfter(rows.rows);
  const ranges = await labelRanges(rows, plan);
  const schema = { ...data.schema, classes: checkClasses(rows, data.schema, ranges[0], plan) };
  const rules = initModel?.rules ?? {
    ...OWN_RULES,
    absent: rows.absent ?? OWN_RULES.absent,
  };
  await pauseAfter(rows.rows);
  const monitor = await Monitor.create(rows, schema, rules, plan);

  const values = rows.sparse?.values.length ?? rows.rows * rows.features.length;
  const bytes = values + rows.rows * BYTES_PER_MARGIN * plan.outputs;
  const modelOf = ({ baseMargin, trees, rates }: Trained): TrainedModel =>
    new Model({
      schema,
      objective: { name: objective.name, parameters: { ...objective.parameters } },
      link: objective.link,
      defaultOutput: initModel?.defaultOutput ?? "value",
      baseMargin,
      rules,
      parameters: recorded(plan, constraints, rates),
      bestRound: monitor.bestRound,
      history: monitor.history,
      trees,
    });
  const threads = threadsOf(plan);
  const limit = arenaLimit(rows, position, monitor.scoredRows, plan, threads);
  return withExecutor({ threads, bytes, limit, signal, onWarning }, (executor) =>
    runRounds({ rows, position, ranges, constraints, monitor, plan, executor, modelOf }),
  );
}

/** To train on from a model, the data must mean what that model's did. */
function trainingData(matrix: DMatrix, { initModel, onWarning }: Plan): MatrixData {
  if (!initModel || dataOf(matrix).stored) return dataOf(matrix);
  const { schema, rules } = initModel;
  const encoded = matrix.schema === schema;
  return withUnseenMissing(
    encoded
      ? dataOf(matrix)
      : conform(matrix, schema, { labelled: true, absent: rules.absent, onWarning }),
  );
}

function recorded(
  { settings, schedule, splitFinder }: Plan,
  constraints: Constraints,
  rates: readonly number[],
): Settings {
  const all = {
    ...settings,
    ...constraints.recorded,
    ...splitFinder.parameters,
    treeMethod: splitFinder.name,
    eta: schedule.varies ? rates : settings.eta,
    threads: undefined,
  };
  const used = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && (dropsTrees(settings) || !(name in dropoutParameters));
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
