export { type ApproxOptions, approx } from "./approx.js";
