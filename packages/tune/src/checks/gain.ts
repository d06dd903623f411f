import type { Scores } from "../learner.js";
import type { Trial } from "../trial.js";
import { deviationOf, meanOf } from "../trial.js";
import { type Finding, findingOf } from "./findings.js";

/** A gain of under this share of the baseline's score is none. Under the larger, it must also stand out from the folds' spread. */
const SHARE = { least: 0.002, sure: 0.1 };
const STANDARD_ERRORS = 2;

/** Remarks on a model that its last metric does not tell from the baseline, whose scores are by fold. */
export function lackOfGain(trial: Trial, baseline: Scores): Finding[] {
  const metric = trial.metrics.at(-1) as string;
  const sign = trial.stopping.higherIsBetter ? 1 : -1;
  const gains = trial.foldScores
    .map((own, fold) => sign * (own[metric] - baseline[fold][metric]))
    .filter((gain) => !Number.isNaN(gain));
  const gain = meanOf(gains);
  const size = Math.abs(meanOf(baseline.map((own) => own[metric])));
  const error = gains.length > 1 ? deviationOf(gains) / Math.sqrt(gains.length - 1) : 0;
  const needed = Math.max(SHARE.least * size, Math.min(SHARE.sure * size, STANDARD_ERRORS * error));
  if (!(gain <= needed)) return [];
  return [
    findingOf(
      "remark",
      "NO_BETTER_THAN_BASELINE",
      `The model is no better than its baseline, which ignores the features: its held-out ${metric} is ` +
        `${gain < 0 ? "worse" : "the same, to within chance"}. Do not rely on its predictions.`,
    ),
  ];
}
