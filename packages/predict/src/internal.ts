// Shared among the gbt packages, which always have one version. Not for applications.
export {
  type Encoded,
  eachBatch,
  encode,
  type Request,
  type RowsOptions,
  requestOf,
} from "./request.js";
export { predictEncoded } from "./walk.js";
