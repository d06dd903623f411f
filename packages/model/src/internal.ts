// Shared among the gbt packages, which always have one version. Not for applications.

export {
  categoryKey,
  isBlank,
  isDeclaredMissing,
  isSeen,
  missingWords,
  underscored,
  unwrapped,
  valueSpelled,
} from "./cells/cells.js";
export { contentIn, describeContent, numberIn } from "./cells/contents.js";
export { DAY_MILLISECONDS, dateText } from "./cells/dates.js";
export { MISSING_MARK, MISSING_WORD, quantityOf, readNotation } from "./cells/notation.js";
export { positionOf, valueAtPosition } from "./cells/origins.js";
export { LONGEST_TEXT, readModelFile, textOf } from "./file/load.js";
export { isLargeModel, loadCheckpoint, loadLargeModel } from "./file/load-lines.js";
export { DERIVED_LIMITS } from "./file/read-derivation.js";
export {
  checked,
  damaged,
  distinct,
  finite,
  float32,
  integer,
  list,
  object,
  parseJson,
  type Reader,
  refuse,
  text,
} from "./file/readers.js";
export { inOneString, modelLines } from "./file/save.js";
export { forestOf } from "./model.js";
export {
  addLinear,
  finishOutput,
  repeatRow,
  scaleMargins,
  withBounds,
} from "./outputs.js";
export {
  derivedWidth,
  deriveRow,
  eachTerm,
  entryOf,
  FORMULAS,
  finiteOrMissing,
  slotOf,
  treeFeatures,
} from "./rows/derive.js";
export { encodeRow, isSparseRow, sparseCell } from "./rows/row.js";
export { FIRST_UNSPACED, mixHash, wordsIn } from "./rows/words.js";
export { depthOf, Forest } from "./trees/forest.js";
export { ZERO_BAND } from "./trees/layout.js";
export {
  type PlacedForest,
  type PlacedRows,
  placeForest,
  UNSEEN_RULES,
  WALK_COST,
  walkTask,
} from "./trees/place-forest.js";
export { withCategorySets } from "./views/category-sets.js";
