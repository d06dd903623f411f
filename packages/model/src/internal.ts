// Shared among the gbt packages, which always have one version. Not for applications.

export {
  categoryCode as codeOf,
  categoryKey,
  isBlank,
  isDeclaredMissing,
  isSeen,
  missingWords,
  underscored,
  unwrapped,
  valueSpelled,
} from "./cells/cells.js";
export { type Content, contentIn, describeContent, numberIn } from "./cells/contents.js";
export { DAY_MILLISECONDS, dateText, daysOf } from "./cells/dates.js";
export {
  MISSING_MARK,
  MISSING_WORD,
  quantityOf,
  readNotation as readText,
} from "./cells/notation.js";
export { positionOf, valueAtPosition } from "./cells/origins.js";
export { LONGEST_TEXT, readModelFile, textOf } from "./file/load.js";
export { isLargeModel, loadCheckpoint, loadLargeModel, parseModelFile } from "./file/load-lines.js";
export { migrated } from "./file/migrate.js";
export { DERIVED_LIMITS } from "./file/read-derivation.js";
export * from "./file/readers.js";
export { inOneString, modelLines } from "./file/save.js";
export { ZERO_BAND } from "./forest-layout.js";
export { forestOf } from "./model.js";
export {
  addLinear,
  finishOutput,
  repeat,
  resolveOutput,
  scaleMargins,
  widthOf,
  withBounds,
} from "./outputs.js";
export {
  derivedWidth,
  deriveRow,
  eachTerm,
  entryOf,
  FORMULAS,
  finiteOrMissing,
  type RowInputs as Inputs,
  slotOf,
  treeFeatures,
} from "./rows/derive.js";
export {
  encodeRow,
  isPositional,
  isSparseRow,
  namedCell,
  sparseCell,
  spelledOut,
} from "./rows/row.js";
export { FIRST_UNSPACED, stir, wordsIn } from "./rows/words.js";
export { depthOf, Forest } from "./trees/forest.js";
export {
  type PlacedForest,
  type PlacedRows,
  placeForest,
  UNSEEN_RULES,
  WALK_COST,
  walkTask,
} from "./trees/place-forest.js";
export {
  type ColumnProfile,
  needsFloat64,
  type Profile,
} from "./types.js";
export { withCategorySets } from "./views/category-sets.js";
export {
  derivedNames,
  describeDerivation,
  sourcesOf,
  treeView,
} from "./views/features.js";
