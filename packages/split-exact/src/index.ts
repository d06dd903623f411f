export { type ExactOptions, exact } from "./exact.js";
