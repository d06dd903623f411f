import { allCount } from "@gbt/core";
import type { Model, Tree } from "@gbt/model";
import { baseMarginOf } from "../gradients/base-margin.js";
import { Gradients } from "../gradients/gradients.js";
import { totalWeight } from "../rows/all-rows.js";
import { warnIfTooLight } from "../rows/check-rows.js";
import { HeldMargins, startMargins } from "../rows/held-margins.js";
import type { KeptRows } from "../rows/kept-rows.js";
import { warnIfOverLimit } from "../rows/memory.js";
import type { Run } from "../rows/run.js";
import { treeMakerOf } from "../tree-makers/choose-maker.js";
import { Checkpoints } from "./checkpoints.js";
import { type MonitoredRun, Progress } from "./progress.js";

/** The one round loop. */
export async function runRounds(run: MonitoredRun): Promise<Model> {
  const { rows, position, ranges, marginOrigins, monitor, plan, executor } = run;
  const { schedule, initModel, signal, ensembleRule } = plan;
  const gradients = new Gradients(rows, run.positive, position, plan, executor);
  await executor.yieldIfDue();
  const baseMargin =
    initModel?.baseMargin.map((margin, output) => margin - marginOrigins[output]) ??
    (await baseMarginOf(rows, ranges, marginOrigins, gradients, plan));
  await executor.yieldIfDue();
  const progress = new Progress(run, baseMargin);
  const checkpoints =
    plan.checkpoint && new Checkpoints(plan.checkpoint, plan, rows, monitor.validationSets);
  const earlier = [...progress.ensemble.trees];
  const saved = await checkpoints?.load(progress.soFar());
  const changes = saved ? earlier.concat(progress.replay(saved)) : earlier;
  if (progress.finished) return progress.result();

  const hold = async (set: KeptRows): Promise<HeldMargins> => {
    const held = new HeldMargins(set, baseMargin, ensembleRule.sums, executor, initModel?.rules);
    await held.add(changes);
    return held;
  };
  await monitor.start(hold, executor);
  const own = await ensembleRule.ownMargins(() => hold(rows));
  if (changes.length === 0) startMargins(gradients.margins, rows, baseMargin);
  else
    await executor.arena.temporarily(async () =>
      gradients.margins.set((own ?? (await hold(rows))).margins),
    );
  const update = async (held: HeldMargins, trees: readonly Tree[]): Promise<void> => {
    await held.add(trees);
    gradients.margins.set(held.margins);
  };

  const maker = await treeMakerOf(run, gradients, own === undefined);
  const mayStopEarly =
    plan.onRound !== undefined || plan.settings.earlyStoppingRounds !== undefined;
  let overLimit = false;

  /** Returns whether training goes on. */
  async function runRound(round: number): Promise<boolean> {
    const eta = schedule.etaOf(round);
    const removed = progress.ensemble.open(round);
    if (own) await update(own, removed);
    executor.startStep();
    const grown = await maker.round(round, eta);
    executor.endStep(mayStopEarly ? 0 : schedule.last - round);
    const added = progress.ensemble.close(grown, eta);
    if (own) await update(own, added);
    if (round === 1) await checkFirstRound(grown, run);
    progress.complete(eta, await monitor.score(removed.concat(added), gradients.margins));
    const last = (await monitor.report(round)) || progress.finished;
    if (checkpoints?.isDue(round, last)) await checkpoints.save(progress.soFar());
    return !last;
  }

  // The loop stands alone, or the engine would optimise all the setting up along with it.
  async function runAll(): Promise<void> {
    while (await runRound(progress.round + 1)) {
      overLimit ||= warnIfOverLimit(plan);
      await executor.yieldIfDue();
    }
  }

  try {
    await runAll();
    if (progress.finished) {
      if (!overLimit) warnIfOverLimit(plan);
      await executor.yieldIfDue();
    }
  } catch (error) {
    // The abort may have reached another process first.
    const aborted = signal?.aborted || (error as Error)?.name === "AbortError";
    if (aborted && progress.round >= schedule.first) await checkpoints?.save(progress.soFar());
    throw error;
  } finally {
    await maker.close();
  }
  return progress.result();
}

async function checkFirstRound(grown: readonly Tree[], { rows, ranges, plan }: Run): Promise<void> {
  // Where the labels are all the same, no setting would help.
  if (!rows.baseMargins && ranges.every(([least, greatest]) => least === greatest)) return;
  const weight = await totalWeight(rows, plan.collective);
  const [weighted] = await allCount(plan.collective, [rows.weights ? 1 : 0]);
  warnIfTooLight(grown, weight, weighted > 0, plan);
}
