import type { LaneOptions } from "@gbt/tune/internal";

/** What a thread that trains folds is started with. */
export const laneModule: LaneOptions["laneModule"] = new URL("../lane.js", import.meta.url).href;
