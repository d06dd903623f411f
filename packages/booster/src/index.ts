export { boost } from "./boost.js";
export type { CheckpointStore } from "./checkpoints.js";
export type { BoostOptions, RoundReport } from "./options.js";
