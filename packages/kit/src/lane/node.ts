import type { LearnerOptions } from "@gbt/tune";

/** What a thread that trains folds is started with. */
export const laneModule: LearnerOptions["laneModule"] = new URL("../lane.js", import.meta.url).href;
