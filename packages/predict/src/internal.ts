// Shared among the gbt packages, which always have one version. Not for applications.
export {
  allocateResults,
  baseMarginsOf,
  type Encoded,
  eachBatch,
  encode,
  type Request,
  type Results,
  type RowsOptions,
  requestOf,
} from "./request.js";
export { predictEncoded } from "./walk.js";
