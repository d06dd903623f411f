// What `fitModel` gives, of one model or of a blend.
import type { Model } from "@gbt/model";
import type { DecisionSummary } from "../decisions/decide.js";
import type { HeldOutSummary } from "../held-out/run.js";
import type { Options } from "../learner.js";
import type { Trial } from "../training/trial.js";

/** The model of all rows has more to learn from than those of the folds. */
export const EXTRA_ROUNDS = 1.1;

/** Its scores are held out, and by the last metric. */
export interface MemberSummary {
  readonly name: string;
  readonly weight: number;
  /** Its own score, and that of the other members together, if both have any weight. */
  readonly alone: number;
  readonly without?: number;
  /** For one with trees. */
  readonly rounds?: number;
}

/** What `fit` chose, and how its model scored on held-out rows. */
export interface FitSummary extends HeldOutSummary, DecisionSummary {
  /** The settings with which the learner gives this model's trees, rounds included: 0 if a starting model was kept. For a blend, those of its heaviest member. */
  readonly settings: Options;
  /** For a blend. */
  readonly members?: readonly MemberSummary[];
  /** The rows that the model was trained on, and those that were scored. */
  readonly trainedRows: number;
  readonly scoredRows: number;
  /** What ended training: no further gain, the limit on rounds, or time (also when asked to stop). */
  readonly ending: "converged" | "rounds" | "time";
}

export interface Fitted {
  readonly model: Model;
  readonly summary: FitSummary;
}

export function endingOf(trials: readonly Trial[]): FitSummary["ending"] {
  return (
    (["time", "rounds"] as const).find((own) => trials.some(({ ending }) => ending === own)) ??
    "converged"
  );
}

/** The rates of a trial's first rounds, where they were planned and are not all the same. */
export function plannedRates({ rates, settings }: Trial, rounds: number): Options {
  const own = rates?.slice(0, rounds);
  return own?.some((rate) => rate !== settings.eta) ? { eta: own } : {};
}
