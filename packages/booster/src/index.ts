export { boost } from "./boost.js";
export type { CheckpointStore } from "./plan/checkpoint-store.js";
export type { BoostOptions, RoundReport } from "./plan/options.js";
export { marginScorer } from "./scoring/margin-scorer.js";
