// Shared among the gbt packages, which always have one version. Not for applications.
export {
  type PermutationImportance,
  permutationParameters,
  permute,
} from "./effects/permutation.js";
export { findSegments } from "./segments/search.js";
