// Whether a model can be told from its baseline.

import { type Finding, findingOf } from "../findings.js";
import { deviationOf, meanOf } from "../scores.js";
import type { Against, CheckedScores } from "./check.js";

/** A gain is none under this share of what there was to gain. Under the larger, it must also stand out from its noise. */
const SHARE = { least: 0.002, sure: 0.1, sureOfRanks: 0.3 };
/** Parts of one held-out set need more, since the rounds were chosen on them all. */
const STANDARD_ERRORS = { folds: 2, parts: 3 };

export async function noBetterThanBaseline(checked: CheckedScores): Promise<Finding[]> {
  const { metric, higherIsBetter, baseline: paired, baselineInParts } = checked;
  const gainsOf = ([own, baseline]: Against): number[] =>
    own
      .map((scores, fold) => (higherIsBetter ? 1 : -1) * (scores[metric] - baseline[fold][metric]))
      .filter((gain) => !Number.isNaN(gain));
  const gain = meanOf(gainsOf(paired));
  const baseline = meanOf(paired[1].map((scores) => scores[metric]));
  // Scores that rise mostly end at 1.
  const room = Math.abs(higherIsBetter && baseline < 1 ? 1 - baseline : baseline);
  if (!(gain <= (higherIsBetter ? SHARE.sureOfRanks : SHARE.sure) * room)) return [];
  if (gain > SHARE.least * room) {
    const single = paired[0].length === 1;
    const gains = gainsOf((single && (await baselineInParts?.())) || paired);
    const error = gains.length > 1 ? deviationOf(gains) / Math.sqrt(gains.length - 1) : 0;
    if (gain > STANDARD_ERRORS[single ? "parts" : "folds"] * error) return [];
  }
  return [
    findingOf(
      "remark",
      "NO_BETTER_THAN_BASELINE",
      `The model is no better than its baseline, which ignores the features: its held-out ${metric} is ` +
        `${gain < 0 ? "worse" : "the same, to within chance"}. Do not rely on its predictions.`,
    ),
  ];
}
