// Shared among the gbt packages, which always have one version. Not for applications.
export { heldOutOptions, type LaneOptions } from "./cross-validate.js";
export { timeParameters } from "./fit.js";
export { foldParameters } from "./folds.js";
export { type LaneStart, serveLane } from "./remote-lane.js";
export { searchParameters } from "./search.js";
export { LANES } from "./track.js";
