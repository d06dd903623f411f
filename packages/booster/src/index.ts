export { boost } from "./boost.js";
export type { BoostOptions, RoundReport } from "./options.js";
