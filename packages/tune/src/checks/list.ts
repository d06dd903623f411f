// The checks of every held-out run, by stage. Findings come in this order.
import { noBetterThanBaseline } from "./baseline-gain.js";
import type { DataCheck, FoldCheck, RepeatCheck, ScoreCheck } from "./check.js";
import { copiedRows, copiesInValid } from "./copies.js";
import { rareClasses } from "./labels.js";
import { leaks } from "./leaks.js";
import { identifyingFeatures, repeatedIdentifiers } from "./repeats.js";
import { noBetterThanStart } from "./start-gain.js";

/** They find rows that must share a fold. Where not all can be kept together, the earlier win. */
export const REPEAT_CHECKS: readonly RepeatCheck[] = [repeatedIdentifiers, copiedRows];

/** Before the rows are divided. */
export const DATA_CHECKS: readonly DataCheck[] = [leaks, copiesInValid];

/** Once the folds are known, and before any training. */
export const FOLD_CHECKS: readonly FoldCheck[] = [rareClasses, identifyingFeatures];

/** After training. */
export const SCORE_CHECKS: readonly ScoreCheck[] = [noBetterThanBaseline, noBetterThanStart];
