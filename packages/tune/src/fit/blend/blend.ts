// Trains a few different members on folds, and blends them by their out-of-fold predictions.

import type { Metric } from "@gbt/core";
import { relearnDerivations } from "@gbt/features/internal";
import type { Model } from "@gbt/model";
import { checkDecisions, type Decisions, decide } from "../../decisions/decide.js";
import { finalData } from "../../folds/fold-data.js";
import { scoredRows, trainingRows } from "../../folds/folds.js";
import type { Examined } from "../../held-out/examine.js";
import { scoresOf } from "../../held-out/out-of-fold.js";
import { HeldOutRun } from "../../held-out/run.js";
import type { Setup } from "../../held-out/setup.js";
import { type Options, withoutUndefined } from "../../learner.js";
import { classesUnder } from "../../rows/classes.js";
import { meanOf } from "../../scores.js";
import type { Defaults } from "../../settings/defaults.js";
import { plansRates, runInTime } from "../../settings/time-limit.js";
import type { Trial } from "../../training/trial.js";
import { endingOf, type Fitted, type MemberSummary } from "../summary.js";
import { linearMembers, type Member, treeMember } from "./members.js";
import { averageModels, formulasOf, withUsualSettings } from "./merge.js";
import { BlendScores, blendMargins, type Weights } from "./weights.js";

/** Blending and the last derivations are left this share of the time. */
const FINISHING = 0.15;

/** The mean score of many folds is steady, so a member waits this share of the usual time for a gain. */
const PATIENCE = 0.5;

/** By name, what each changes of the usual settings. */
export type Members = Readonly<Record<string, (usual: Options) => Options>>;

/** The defaults of one member. What is given stays as it is. */
export function memberDefaults(
  member: Members[string],
  defaults: Defaults,
  { settings }: Setup,
): Defaults {
  const [usual] = defaults.candidates;
  return { ...defaults, candidates: [{ ...usual, ...member(usual), ...settings }] };
}

interface Blending {
  readonly members: Members;
  readonly examined: Examined;
  readonly defaults: Defaults;
  readonly setup: Setup;
  readonly decisions: Decisions;
  readonly deadline: number;
}

export function blend(blending: Blending): Promise<Fitted> {
  const { examined, defaults, setup, decisions } = blending;
  const { folds, used } = examined;
  const expected = {
    runs: folds.count,
    rounds: setup.rounds ?? defaults.rounds,
    keepsModels: true,
  };
  return HeldOutRun.with(examined, setup, expected, async (run) => {
    checkDecisions(decisions, run, setup);
    const trials = await trainMembers(run, blending);
    const members: Member[] = [];
    for (const [name, trial] of trials) members.push(await treeMember(name, trial, run));
    // One part cannot both choose the weights and score them.
    const chooses = folds.count > 1;
    if (chooses) members.push(...(await linearMembers(members[0], run, setup)));

    const metrics = setup.metrics as readonly Metric[];
    const metric = metrics[metrics.length - 1];
    const judged = members.map(({ predicted }) => run.asJudged(predicted));
    const scores = new BlendScores(judged, metric);
    const weightsWithout = async (fold?: number): Promise<Weights> => {
      const best = chooses ? await scores.best(fold) : members.map(() => 1 / members.length);
      return withTrees(best, members);
    };
    const weights = await weightsWithout();
    // Each fold is scored under the weights that the others would choose, so that the choice cannot flatter it.
    const byFold: Weights[] = [];
    for (let fold = 0; fold < folds.count; fold++) byFold.push(await weightsWithout(fold));
    const margins = blendMargins(judged, (fold) => byFold[fold]);
    const predicted = { ...members[0].predicted, margins };
    const scored = {
      foldScores: await scoresOf({ ...judged[0], margins }, metrics),
      outOfFold: async () => predicted,
    };

    const leader = members
      .filter(({ settings }) => settings)
      .reduce((best, own) =>
        weights[members.indexOf(own)] > weights[members.indexOf(best)] ? own : best,
      );
    const merged = await modelOf(members, weights, leader, finalData(examined));
    const model = withUsualSettings(merged, leader.settings as Options, defaults.candidates[0]);
    const decided = await decide(model, decisions, { run, scored, setup, refitted: false });
    return {
      model: decided.model,
      summary: {
        settings: leader.settings as Options,
        members: await summariesOf(members, weights, scores),
        trainedRows: trainingRows(folds, folds.count, used).length,
        scoredRows: scoredRows(folds).length,
        ...(await run.summary(scored, decided.scores, decisions.calibrate)),
        ...withoutUndefined({ ...decided.summary }),
        ending:
          trials.size < Object.keys(blending.members).length
            ? "time"
            : endingOf([...trials.values()]),
      },
    };
  });
}

/** In turn, each in its share of the time that is left. The first is always trained. */
async function trainMembers(
  run: HeldOutRun,
  { members, defaults, setup, deadline }: Blending,
): Promise<Map<string, Trial>> {
  const started = performance.now();
  const end = deadline - FINISHING * (deadline === Infinity ? 0 : deadline - started);
  const all = Object.entries(members);
  const trials = new Map<string, Trial>();
  let [done, stopped] = [0, false];
  /** What the first member took to derive its features and begin. */
  let setUp: number | undefined;
  const onProgress: Setup["onProgress"] = async (progress) => {
    setUp ??= performance.now() - started;
    const rounds = {
      done: done + progress.done,
      most: done + (all.length - trials.size) * progress.most,
    };
    stopped ||= (await setup.onProgress?.({ ...progress, ...rounds })) === "stop";
    return stopped ? "stop" : undefined;
  };
  for (const [name, own] of all) {
    const now = performance.now();
    if (stopped || (trials.size > 0 && end - now < (setUp ?? 0))) break;
    const timed = {
      run,
      setup: { ...setup, onProgress },
      defaults: { ...memberDefaults(own, defaults, setup), patience: defaults.patience * PATIENCE },
      deadline: now + (end - now) / (all.length - trials.size),
      // The folds of a series know nothing of its last rows.
      keep: run.examined.folds.split === "time" ? ("whole" as const) : undefined,
      keepsFolds: true,
    };
    const planned =
      deadline < Infinity && plansRates(setup)
        ? await runInTime({ ...timed, fuller: 1 })
        : undefined;
    const [trial] = planned ?? ((await runInTime(timed)) as Trial[]);
    trials.set(name, trial);
    done += trial.round;
  }
  return trials;
}

/** A model needs a round, so the first member always has a little weight if no other with trees has. */
function withTrees(weights: Weights, members: readonly Member[]): Weights {
  if (members.some(({ settings }, k) => settings && weights[k] > 0)) return weights;
  const least = 1 / 16;
  return weights.map((weight, k) => (k === 0 ? least : weight * (1 - least)));
}

async function modelOf(
  members: readonly Member[],
  weights: Weights,
  leader: Member,
  data: Examined["data"],
): Promise<Model> {
  const parts = [leader, ...members.filter((own) => own !== leader)].flatMap((member) => {
    const weight = weights[members.indexOf(member)] / member.kept.length;
    return weight > 0 ? member.kept.map((model) => ({ model, weight })) : [];
  });
  // The folds' tables and weights give way to those of all rows, which are better and are stored once.
  const formulas = formulasOf(parts.map(({ model }) => model));
  const derived =
    formulas.length > 0
      ? await relearnDerivations(formulas, data, {
          classes: classesUnder(parts[0].model),
          trainedShare: 1 - (leader.kept.length > 1 ? 1 / leader.kept.length : 0),
        })
      : [];
  return averageModels(parts, derived);
}

async function summariesOf(
  members: readonly Member[],
  weights: Weights,
  scores: BlendScores,
): Promise<MemberSummary[]> {
  const summaries: MemberSummary[] = [];
  for (const [index, { name, settings }] of members.entries()) {
    const others = weights.with(index, 0);
    summaries.push({
      name,
      weight: weights[index],
      alone: meanOf(await scores.of(weights.map((_, k) => +(k === index)))),
      ...(weights[index] > 0 &&
        others.some(Boolean) && { without: meanOf(await scores.of(others)) }),
      ...(settings && { rounds: settings.rounds as number }),
    });
  }
  return summaries;
}
