// Behind its own subpath, because the plotting library takes a while to load.
export { writeReport } from "./report.js";
