// Shared among the gbt packages, which always have one version. Not for applications.

export {
  categoryKey,
  codeOf,
  isBlank,
  isDeclaredMissing,
  isSeen,
  missingWords,
  underscored,
  unwrapped,
  valueSpelled,
} from "./cells.js";
export { type Content, contentIn, describeContent, numberIn } from "./contents.js";
export { DAY_MILLISECONDS, dateText, daysOf } from "./dates.js";
export {
  derivedWidth,
  deriveRow,
  eachTerm,
  entryOf,
  FORMULAS,
  finiteOrMissing,
  type Inputs,
  slotOf,
  treeFeatures,
} from "./derived.js";
export {
  derivedNames,
  describeDerivation,
  sourcesOf,
  treeView,
  withCategorySets,
} from "./derived-views.js";
export { depthOf, Forest } from "./forest.js";
export { ZERO_BAND } from "./forest-layout.js";
export { inverseLink } from "./inverse-link.js";
export { LONGEST_TEXT, readModelFile, textOf } from "./load.js";
export { isLargeModel, parseModelFile } from "./load-lines.js";
export { migrated } from "./migrate.js";
export { forestOf } from "./model.js";
export { MISSING_MARK, MISSING_WORD, quantityOf, readText } from "./notation.js";
export { positionOf, valueAtPosition } from "./origins.js";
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
  type PlacedForest,
  type PlacedRows,
  placeForest,
  UNSEEN_RULES,
  WALK_COST,
  walkTask,
} from "./place-forest.js";
export { DERIVED_LIMITS } from "./read-derivation.js";
export * from "./reading.js";
export { encodeRow, isPositional, isSparseRow, namedCell, sparseCell, spelledOut } from "./row.js";
export { inOneString, modelLines } from "./save.js";
export {
  type ColumnProfile,
  needsFloat64,
  type Profile,
} from "./types.js";
export { FIRST_UNSPACED, stir, wordsIn } from "./words.js";
