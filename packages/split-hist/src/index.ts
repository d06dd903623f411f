export { type HistOptions, hist } from "./hist.js";
