export { watchedAdapter } from "../../../testing/gpu-adapters.js";
