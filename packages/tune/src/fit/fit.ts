import { roundsOf } from "@gbt/booster/internal";
import { GbtError, type Given, resolveParameters, type Settings, showOption } from "@gbt/core";
import { type DMatrix, matrixOf } from "@gbt/dmatrix";
import { type Model as AnyModel, Model } from "@gbt/model";
import { checkClock } from "@gbt/runtime/internal";
import { withTrainedTable } from "../checks/seen-rows.js";
import {
  checkDecisions,
  type DecisionOptions,
  type Decisions,
  decide,
  decisionOptions,
  decisionsOf,
} from "../decisions/decide.js";
import { inheritedDecisions } from "../decisions/inherited.js";
import { finalData } from "../folds/fold-data.js";
import { foldParameters, MOST_FOLDS, scoredRows, trainingRows } from "../folds/folds.js";
import { type Examined, examine, type Sizing } from "../held-out/examine.js";
import { HeldOutRun } from "../held-out/run.js";
import {
  type ChoiceOptions,
  choiceOptions,
  type LearnerOptions,
  setupOf,
} from "../held-out/setup.js";
import { canBeCut, type Learner, withoutUndefined } from "../learner.js";
import { meanOf } from "../scores.js";
import { type Defaults, defaultsFor } from "../settings/defaults.js";
import { plansRates, runInTime, type TimedRun, timeParameters } from "../settings/time-limit.js";
import { withTreeSize } from "../settings/tree-size.js";
import { onceForAllFolds } from "../training/pool.js";
import type { Trial } from "../training/trial.js";
import { blend, type Members, memberDefaults } from "./blend/blend.js";
import { blendOnStart } from "./blend/on-start.js";
import { EXTRA_ROUNDS, endingOf, type FitSummary, type Fitted, plannedRates } from "./summary.js";

/** Up to this many rows, every fold is scored. With more, one part of at most HELD_OUT_ROWS is. */
const MOST_CROSS_VALIDATED = 10_000;
const HELD_OUT_ROWS = 25_000;
/** Beyond this many rows, the held-out ones would add too little to repay a second run. */
const MOST_REFITTED = 200_000;

/** The options of `fitModel`: the learner and its folds, what to choose among, and the time that it may take. */
export interface FitModelOptions
  extends LearnerOptions,
    ChoiceOptions,
    DecisionOptions,
    Given<typeof timeParameters> {
  /** For `interval`: a learner of positive amounts under the link "exp", such as one with the gamma loss. */
  readonly spreadLearner?: Learner;
  /** To blend several models: by name, what each changes of the usual settings. It needs `metrics`. */
  readonly members?: Members;
}

const sizing: Sizing = (rows) => ({
  count: Math.min(
    MOST_FOLDS,
    Math.max(foldParameters.folds.default, Math.ceil(rows / HELD_OUT_ROWS)),
  ),
  one: rows > MOST_CROSS_VALIDATED,
});

/** A blend keeps its folds' models, so up to this many rows it has more of them, and each lacks fewer rows. */
const BLEND_FOLDS = { rows: MOST_CROSS_VALIDATED, count: 10 };

const blendSizing: Sizing = (rows) => ({
  count: rows <= BLEND_FOLDS.rows ? BLEND_FOLDS.count : foldParameters.folds.default,
  one: false,
});

/** Chooses the settings that are not given, and trains with them. */
export async function fitModel(matrix: DMatrix, options: FitModelOptions): Promise<Fitted> {
  const started = performance.now();
  const setup = setupOf(options, {
    ...timeParameters,
    ...choiceOptions,
    ...decisionOptions,
    spreadLearner: {},
    members: {},
  });
  const { timeLimit = Infinity } = resolveParameters(timeParameters, setup.named);
  if (timeLimit < Infinity) checkClock("timeLimit");
  const asked = decisionsOf(setup.named);
  const cuttable = canBeCut(setup.settings);
  if (!cuttable && timeLimit < Infinity)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("timeLimit")} cannot be kept with DART, which must be trained again once its rounds are chosen. Leave one out.`,
    );
  const deadline = started + 1000 * timeLimit;
  const members = setup.named.members as FitModelOptions["members"];
  if (members && !(setup.metrics && cuttable))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("members")} needs the learner's ${showOption("metrics")}, and cannot go with DART.`,
    );
  const examined = await examine(matrix, setup, members ? blendSizing : sizing);
  const decisions = inheritedDecisions(asked, examined, setup);
  const fitted = await fitExamined(examined, { setup, decisions, deadline });
  const { model, summary } = fitted;
  if (summary.settings.rounds === 0) return fitted;
  const group = setup.ranks ? undefined : matrix.schema.group;
  const { start, data, used, time } = examined;
  const shaping = { group, time, source: setup.source };
  const trainedOn = withTrainedTable(start?.trainedOn, data, used, shaping);
  return { model: new Model({ ...model, trainedOn }), summary };
}

interface Call extends Pick<TimedRun, "setup" | "deadline" | "fuller"> {
  readonly decisions: Decisions;
}

async function fitExamined(
  examined: Examined,
  { setup, decisions, deadline }: Call,
): Promise<Fitted> {
  const { data, folds, used, start } = examined;
  const members = setup.named.members as FitModelOptions["members"];
  const cuttable = canBeCut(setup.settings);
  const variants = (folds.split === "time" && setup.variantsInTime) || setup.variants;
  const usual = defaultsFor(data, { ...setup, variants });
  // A sample of the labels says nothing of what a starting model leaves to learn.
  const defaults = start ? usual : await withTreeSize(usual, examined, setup, deadline);
  // Folds in time hold out the newest rows, which matter most. A validation set takes none away.
  const mustRefit = (own: Examined): boolean =>
    own.folds.count > 1 || folds.split === "time" || !cuttable;
  const full = {
    examined,
    defaults,
    refits: folds.split !== "valid" && (used.length <= MOST_REFITTED || mustRefit(examined)),
  };
  const shared = { ...setup, onWarning: onceForAllFolds(setup.onWarning) };
  const attempt = (plan: Plan, fuller?: number): Promise<Fitted | undefined> =>
    fitAs(plan, { setup: shared, decisions, deadline, fuller });
  const inFull = async (): Promise<Fitted> => {
    const blending = members && { members, examined, defaults, setup: shared, decisions, deadline };
    const blended = blending && (await (start ? blendOnStart(blending, start) : blend(blending)));
    return blended ?? ((await attempt(full)) as Fitted);
  };
  if (deadline === Infinity) return inFull();

  // Against the clock the fewest runs go first, and show by their first rounds whether there is time for all.
  // Thresholds and intervals need all the rows that the folds score.
  const { onePart } = examined;
  const narrows = onePart && !decisions.asked && full.refits;
  const least = narrows ? { ...examined, folds: onePart() } : examined;
  const brief = {
    examined: least,
    defaults: memberDefaults(Object.values(members ?? {})[0] ?? (() => ({})), defaults, setup),
    refits: full.refits && mustRefit(least),
  };
  const fuller = runsOf(full) / runsOf(brief);
  const differs = fuller > 1 || (plansRates(setup) && !members);
  return (differs && (await attempt(brief, fuller))) || inFull();
}

/** Which runs to train: every candidate on every fold, and if it `refits`, on all rows too. */
interface Plan {
  readonly examined: Examined;
  readonly defaults: Defaults;
  readonly refits: boolean;
}

function runsOf({ examined, defaults, refits }: Plan): number {
  return defaults.candidates.length * (examined.folds.count + +refits);
}

/** Gives nothing if it gave way to a fuller plan. */
function fitAs(plan: Plan, call: Call): Promise<Fitted | undefined> {
  const { examined, defaults, refits } = plan;
  const { folds, used, start } = examined;
  const { setup, decisions } = call;
  const expected = {
    runs: runsOf(plan),
    rounds: setup.rounds ?? defaults.rounds / 4,
    keepsModels: true,
  };
  return HeldOutRun.with(examined, setup, expected, async (run) => {
    checkDecisions(decisions, run, setup);
    const keep = !canBeCut(setup.settings) ? undefined : refits ? "whole" : "fold";
    const trials = await runInTime({ ...call, run, defaults, keep, pastBest: EXTRA_ROUNDS });
    if (!trials) return undefined;
    const trial = trials.reduce((winner, own) =>
      own.lossAt(own.chosenRound) < winner.lossAt(winner.chosenRound) ? own : winner,
    );

    const chosen = Math.min(
      trial.round,
      Math.round(trial.chosenRound * (refits ? EXTRA_ROUNDS : 1)),
    );
    const settings = { ...trial.settings, ...plannedRates(trial, chosen), rounds: chosen };
    const { learner, signal, onWarning, threads } = setup;
    const whole =
      (chosen === 0 ? start : trial.model) ??
      (await learner(
        matrixOf(finalData(examined)),
        withoutUndefined({
          ...settings,
          metrics: undefined,
          initModel: start,
          signal,
          onWarning,
          threads,
        }),
      ));
    const scored = run.scored(trial);
    const decided = await decide(firstRounds(whole, chosen, trial, roundsOf(start)), decisions, {
      run,
      scored,
      setup,
      refitted: refits && chosen > 0,
    });
    const summary: FitSummary = {
      settings,
      trainedRows: chosen === 0 ? 0 : trainingRows(folds, refits ? folds.count : 0, used).length,
      scoredRows: scoredRows(folds).length,
      ...(await run.summary(scored, decided.scores, decisions.calibrate)),
      ...withoutUndefined({ ...decided.summary }),
      ending: endingOf([trial]),
    };
    return { model: decided.model, summary };
  });
}

/** So many rounds after the `earlier` ones of a starting model, with the trial's held-out scores for its history. */
function firstRounds(model: AnyModel, rounds: number, trial: Trial, earlier: number): AnyModel {
  const planned = trial.rates && { eta: trial.settings.eta, ...plannedRates(trial, rounds) };
  const { eta } = (planned as Settings | undefined) ?? model.parameters;
  const before = (metric: string): number[] =>
    Array.from({ length: earlier }, (_, round) =>
      round < earlier - 1 ? NaN : meanOf(trial.stopping.start?.map((own) => own[metric]) ?? []),
    );
  return new Model({
    ...model,
    trees: model.trees.filter(({ round }) => round <= earlier + rounds),
    parameters:
      rounds === 0
        ? model.parameters
        : { ...model.parameters, rounds, eta: Array.isArray(eta) ? eta.slice(0, rounds) : eta },
    history: trial.metrics.map((metric) => ({
      data: "held-out",
      metric,
      scores: [...before(metric), ...trial.curve(metric).slice(0, rounds)],
    })),
  });
}
