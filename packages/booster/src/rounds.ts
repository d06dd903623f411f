import type { Executor } from "@gbt/core/internal";
import type { KeptRows } from "@gbt/dmatrix/internal";
import type { Tree } from "@gbt/model";
import { type Position, totalWeight } from "./all-rows.js";
import { baseMarginOf, startMargins } from "./base-margin.js";
import { type LabelRange, warnIfTooLight } from "./check-rows.js";
import type { Constraints } from "./constraints.js";
import { chooseDropped, dropoutFactors, dropsTrees, scaled } from "./dropout.js";
import { Gradients } from "./gradients.js";
import { HeldMargins } from "./held-margins.js";
import type { Monitor } from "./monitor.js";
import type { Plan } from "./options.js";
import { TreeMaker } from "./tree-maker.js";

export interface Run {
  readonly rows: KeptRows;
  readonly position: Position;
  readonly ranges: readonly LabelRange[];
  readonly constraints: Constraints;
  readonly monitor: Monitor;
  readonly plan: Plan;
  readonly executor: Executor;
}

export interface Trained {
  readonly baseMargin: readonly number[];
  readonly trees: readonly Tree[];
  /** The learning rate of each round that was trained. */
  readonly rates: readonly number[];
}

/** The one round loop. */
export async function runRounds(run: Run): Promise<Trained> {
  const { rows, position, ranges, monitor, plan, executor } = run;
  const { settings, schedule, initModel } = plan;
  const gradients = new Gradients(rows, position, plan, executor);
  const baseMargin = initModel?.baseMargin ?? (await baseMarginOf(rows, ranges, gradients, plan));
  const trees = initModel?.trees.filter(({ round }) => round < schedule.first) ?? [];

  const dart = dropsTrees(settings);
  const hold = async (set: KeptRows): Promise<HeldMargins> => {
    const held = new HeldMargins(set, baseMargin, dart ? "float64" : "float32", executor);
    await held.add(trees);
    return held;
  };
  await monitor.start(hold);
  // The split finder cannot take a tree out of the margins again, so DART keeps its own.
  const own = dart ? await hold(rows) : undefined;
  if (trees.length === 0) startMargins(gradients.margins, rows, baseMargin);
  else
    await executor.arena.temporarily(async () =>
      gradients.margins.set((own ?? (await hold(rows))).margins),
    );
  const update = async (changes: readonly Tree[]): Promise<void> => {
    await own?.add(changes);
    if (own) gradients.margins.set(own.margins);
  };

  const maker = await TreeMaker.prepare(run, gradients);
  const rates: number[] = [];
  let best: Tree[] | undefined;
  for (let round = schedule.first; round <= schedule.last; round++) {
    const eta = schedule.etaOf(round);
    rates.push(eta);
    const dropped = dart ? chooseDropped(trees, round, settings) : [];
    const removed = dropped.map((index) => scaled(trees[index], -1));
    await update(removed);

    const factors = dropoutFactors(dropped.length, eta, settings);
    const fresh = (await maker.round(round, eta)).map((tree) => scaled(tree, factors.fresh));
    for (const index of dropped) trees[index] = scaled(trees[index], factors.old);
    for (const tree of fresh) trees.push(tree);
    const added = [...dropped.map((index) => trees[index]), ...fresh];
    await update(added);

    if (round === 1)
      warnIfTooLight(
        fresh,
        await totalWeight(rows, plan.collective),
        rows.weights !== undefined,
        plan,
      );
    const stop = await monitor.afterRound(round, [...removed, ...added], gradients.margins);
    // Later rounds of DART change the earlier trees' weights, so the best model must be kept apart.
    if (dart && monitor.bestRound === round) best = [...trees];
    await executor.breathe();
    if (stop) break;
  }
  return { baseMargin, trees: best ?? trees, rates };
}
