import { GbtError, type Regularisation, type Settings } from "@gbt/core";
import { type Executor, gather, show } from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { checkBaseMargins, dataOf, type KeptRows, keptRows } from "@gbt/dmatrix/internal";
import type { Model as TrainedModel, Tree } from "@gbt/model";
import { Model, OWN_RULES } from "@gbt/model/internal";
import { withExecutor } from "@gbt/runtime/internal";
import { baseMarginOf, startMargins } from "./base-margin.js";
import { checkClasses, checkNotEmpty, labelRange, warnIfTooLight } from "./check-rows.js";
import { FeatureSampler } from "./feature-sampler.js";
import { Gradients, type Position } from "./gradients.js";
import { grow } from "./grow.js";
import { GrowingTree } from "./growing-tree.js";
import { Monitor } from "./monitor.js";
import { type BoostOptions, type Plan, planOf } from "./options.js";

/** XGBoost's least gain for a split. */
const MIN_GAIN = Math.fround(1e-6);
const TINY_LABEL_SPAN = 1 / 32;
/** About what labels of unit variance span. */
const USUAL_LABEL_SPAN = 8;

/** A margin, its gradient and its hessian. */
const BYTES_PER_MARGIN = 12;

/** Trains a model with the given objective and split finder. */
export async function boost(data: DMatrix, options: BoostOptions): Promise<TrainedModel> {
  const plan = planOf(options);
  const { settings, objective, splitFinder, signal, onWarning } = plan;
  const rows = keptRows(dataOf(data));
  const position = await positionOf(rows, data.rows, plan);
  checkSupport(rows, plan);
  checkBaseMargins(rows, plan.outputs);
  const range = await labelRange(rows, plan);
  const schema = { ...data.schema, classes: checkClasses(rows, data.schema, range, plan) };
  const monitor = await Monitor.create(rows, schema, plan);

  const { threads, ...recorded } = settings;
  const bytes = rows.rows * (data.columns + BYTES_PER_MARGIN * plan.outputs);
  const { baseMargin, trees } = await withExecutor(
    { threads, bytes, signal, onWarning },
    (executor) => runRounds({ rows, position, range, monitor, plan, executor }),
  );
  const parameters = { ...recorded, treeMethod: splitFinder.name, ...splitFinder.parameters };
  return new Model({
    schema,
    objective: { name: objective.name, parameters: { ...objective.parameters } },
    link: objective.link,
    defaultOutput: "value",
    baseMargin,
    rules: OWN_RULES,
    parameters: Object.fromEntries(
      Object.entries(parameters).filter(([, value]) => value !== undefined),
    ) as Settings,
    bestRound: monitor.bestRound,
    history: monitor.history,
    trees,
  });
}

interface Run {
  readonly rows: KeptRows;
  readonly position: Position;
  readonly range: readonly number[];
  readonly monitor: Monitor;
  readonly plan: Plan;
  readonly executor: Executor;
}

/** The one round loop. */
async function runRounds(run: Run): Promise<{ baseMargin: number[]; trees: Tree[] }> {
  const { rows, position, range, monitor, plan, executor } = run;
  const { settings, outputs, collective } = plan;
  const regularisation: Regularisation = {
    lambda: Math.fround(settings.lambda),
    alpha: Math.fround(settings.alpha),
    maxDeltaStep: Math.fround(settings.maxDeltaStep),
    minChildWeight: Math.fround(settings.minChildWeight),
  };
  const minGain = minGainFor(range[1] - range[0]);

  const gradients = new Gradients(rows, position, plan, executor);
  const baseMargin = await baseMarginOf(rows, range, gradients, plan);
  startMargins(gradients.margins, rows, baseMargin);
  monitor.start(baseMargin, executor);
  const { features, weights, batches } = rows;
  const search = await plan.splitFinder.prepare(
    { features, rows: rows.rows, weights, batches, ...position },
    { executor, collective, regularisation, minGain },
  );

  const trees: Tree[] = [];
  for (let round = 1; round <= settings.rounds; round++) {
    await gradients.derive(round);
    let heaviestRoot = 0;
    for (let output = 0; output < outputs; output++) {
      const sampler = new FeatureSampler(features.length, settings, round, output);
      const root = await search.startTree(await gradients.forTree(round, output), sampler.tree);
      const growing = new GrowingTree(root, settings.eta, regularisation);
      await grow(growing, search, sampler, settings);
      trees.push(checkFinite(growing.finish(round, output)));
      await search.finishTree(growing.leaves(), gradients.margins, output, outputs);
      heaviestRoot = Math.max(heaviestRoot, root.hess);
      await executor.breathe();
    }
    if (round === 1) warnIfTooLight(heaviestRoot, settings, weights !== undefined, plan.onWarning);
    const stop = await monitor.afterRound(round, trees.slice(-outputs), gradients.margins);
    await executor.breathe();
    if (stop) break;
  }
  return { baseMargin, trees };
}

/** Gains go with the square of the labels' scale, so XGBoost's floor would stop tiny labels from fitting. */
function minGainFor(span: number): number {
  const scale = span > 0 && span < TINY_LABEL_SPAN ? span / USUAL_LABEL_SPAN : 1;
  return MIN_GAIN * scale * scale;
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
  return { offset: sum(counts.slice(0, collective.rank), 0), totalRows: sum(counts, 0) };
}

function checkSupport({ features }: KeptRows, { splitFinder, collective }: Plan): void {
  const refuse = (what: string): never => {
    throw new GbtError(
      "UNSUPPORTED",
      `The split finder ${splitFinder.name} does not support ${what}. Use hist.`,
    );
  };
  const categorical = features.find(({ levels }) => levels !== undefined);
  if (categorical && !splitFinder.supports?.categorical)
    refuse(`categorical features, such as ${show(categorical.name)}`);
  if (collective.size > 1 && !splitFinder.supports?.distributed)
    refuse("training in several processes");
}

function checkFinite(tree: Tree): Tree {
  if (tree.value.every(Number.isFinite)) return tree;
  throw new GbtError(
    "INVALID_GRADIENT",
    `In round ${tree.round}, a leaf's value overflowed: training has diverged. ` +
      "Lower eta, raise lambda, or set maxDeltaStep.",
  );
}
