// The members of a blend: each a model for every fold, with its out-of-fold margins.
import { selectedRows } from "@gbt/dmatrix";
import {
  type Model as AnyModel,
  type Derivation,
  describeDerivation,
  featuresOf,
  Model,
} from "@gbt/model";
import { scoredRows } from "../../folds/folds.js";
import { type OutOfFold, outOfFold } from "../../held-out/out-of-fold.js";
import type { HeldOutRun } from "../../held-out/run.js";
import type { Setup } from "../../held-out/setup.js";
import type { Options } from "../../learner.js";
import { marginsOf } from "../../rows/margins.js";
import type { Trial } from "../../training/trial.js";
import { plannedRates } from "../summary.js";
import { nameOf } from "./merge.js";

/** An average of models overfits later than they do. */
const AVERAGED_ROUNDS = 1.2;
/** So many linear scores may be members by themselves. */
const MOST_LINEAR = 2;

export interface Member {
  readonly name: string;
  /** For one with trees. */
  readonly settings?: Options;
  readonly folds: readonly AnyModel[];
  /** What goes into the blend: those, or one model of all rows. */
  readonly kept: readonly AnyModel[];
  readonly predicted: OutOfFold;
}

export async function treeMember(name: string, trial: Trial, run: HeldOutRun): Promise<Member> {
  const more = run.examined.folds.count > 1 ? AVERAGED_ROUNDS : 1;
  const rounds = Math.min(trial.round, Math.round(trial.chosenRound * more));
  const kept = (trial.model ? [trial.model] : trial.foldModels).map(
    (model) => new Model({ ...model, trees: model.trees.filter(({ round }) => round <= rounds) }),
  );
  const settings = { ...trial.settings, ...plannedRates(trial, rounds), rounds };
  return { name, settings, folds: trial.foldModels, kept, predicted: await run.outOfFold(trial) };
}

/** The linear scores that all of a member's models have, each as a model of its own, if they are on the margins' scale. */
export async function linearMembers(
  { folds, kept }: Member,
  run: HeldOutRun,
  setup: Setup,
): Promise<Member[]> {
  const { link, outputs } = run.shape;
  const { examined } = run;
  const { schema } = examined.data;
  if (!["identity", "logistic", "softmax", "argmax"].includes(link) || examined.data.baseMargins)
    return [];
  const widthOf = (own: Derivation): number =>
    featuresOf({ schema, derived: [own] }).length - schema.features.length;
  const scoreIn = ({ derived }: AnyModel, wanted: Derivation): Derivation | undefined =>
    derived?.find(
      (own) => nameOf(own) === nameOf(wanted) && own.kind === "linear" && widthOf(own) === outputs,
    );
  const shared = (folds[0].derived ?? []).filter((own) =>
    [...folds, ...kept].every((model) => scoreIn(model, own)),
  );
  const members: Member[] = [];
  for (const score of shared.slice(-MOST_LINEAR)) {
    const alone = (model: AnyModel): AnyModel =>
      scoreAlone(model, scoreIn(model, score) as Derivation);
    const models = folds.map(alone);
    const parts = [];
    for (const [fold, model] of models.entries()) {
      const rows = scoredRows(examined.folds, fold);
      const scored = selectedRows(examined.heldOut, rows);
      parts.push({
        rows,
        margins: await marginsOf(model, scored, { threads: 1, signal: setup.signal }),
      });
    }
    const name = describeDerivation(score, schema);
    members.push({
      name,
      folds: models,
      kept: kept.map(alone),
      predicted: outOfFold(examined, run.shape, parts),
    });
  }
  return members;
}

/** A score of classes has its own intercepts. One of numbers is a distance from their mean. */
function scoreAlone(model: AnyModel, score: Derivation): AnyModel {
  const { schema, outputs, link, baseMargin } = model;
  const derived = [score];
  const weights = featuresOf({ schema, derived }).flatMap((_, feature) =>
    baseMargin.map((_, k) => +(feature === schema.features.length + k)),
  );
  const zeros = Array<number>(outputs).fill(0);
  return new Model({
    ...model,
    derived,
    trees: [],
    linear: { weights, bias: zeros },
    baseMargin: link === "identity" ? baseMargin : zeros,
  });
}
