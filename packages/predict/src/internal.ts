// Shared among the gbt packages, which always have one version. Not for applications.

export { allocateResults, baseMarginsOf } from "./encoded-rows.js";
export {
  type Encoded,
  eachBatch,
  encode,
  predictEncoded,
  type Request,
  type Results,
  type RowsOptions,
  requestOf,
} from "./request.js";
