export { defaultThreads } from "./cores.js";
