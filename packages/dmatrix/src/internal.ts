// Shared among the gbt packages, which always have one version. Not for applications.

export { type Quantities, quantitiesIn } from "./columns/quantities.js";
export { ABSENT_DATA_OPTIONS } from "./encoding/absent-options.js";
export { withUnseenMissing } from "./encoding/array-features.js";
export { withOneIndexBase } from "./encoding/index-base.js";
export {
  everyLabel,
  withClassesAsNumbers,
  withNumericClasses,
} from "./encoding/numeric-classes.js";
export { IDENTIFIER } from "./inference/categories.js";
export { planOf } from "./inference/roles.js";
export { withMissing } from "./inference/views.js";
export {
  allocateValues,
  checkBaseMargins,
  checkCellCount,
  NARROW,
} from "./matrices/matrix-data.js";
export { copyRows } from "./matrices/row-source.js";
export { RowStage } from "./matrices/row-stage.js";
export {
  ARROW_TYPES,
  type ArrowChunk,
  type ArrowField,
  type ArrowType,
  type ArrowTypeName,
  arrowReader,
  cellsOf,
  dictionaryReader,
} from "./tables/arrow-types.js";
export {
  convertedType,
  dayType,
  float16Type,
  type Interval,
  intervalType,
  listType,
  textOrBytes,
  textType,
  unreadType,
  uuidType,
  withStored,
} from "./tables/column-types.js";
export { fromColumns, isArrayLike } from "./tables/memory-table.js";
export { pandasMarks } from "./tables/pandas-metadata.js";
export { firstAbove, sortRow } from "./tables/sparse-rows.js";
export {
  checkColumnCount,
  type TextOptions,
  type TextStyle,
  textParameters,
} from "./tables/table.js";
export { isStreamed, type Part, type StreamContext, TableStream } from "./tables/table-stream.js";
export { Tally } from "./tables/tally.js";
export { contentColumns } from "./training/content-columns.js";
export { extendedData, extendedSchema } from "./training/extended-schema.js";
export { refuseNewColumns, remarkOnExtension } from "./training/extension-messages.js";
