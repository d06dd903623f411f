// Cloudflare compiles the WebAssembly files that a Worker imports, as it is deployed.
import booster from "@gbt/booster/kernels.wasm";
import explain from "@gbt/explain/kernels.wasm";
import features from "@gbt/features/kernels.wasm";
import metrics from "@gbt/metrics/kernels.wasm";
import objectives from "@gbt/objectives/kernels.wasm";
import predict from "@gbt/predict/kernels.wasm";
import splitApprox from "@gbt/split-approx/kernels.wasm";
import splitCore from "@gbt/split-core/kernels.wasm";
import splitExact from "@gbt/split-exact/kernels.wasm";
import splitHist from "@gbt/split-hist/kernels.wasm";
import type * as elsewhere from "./elsewhere.js";

export const kernels: typeof elsewhere.kernels = [
  booster,
  explain,
  features,
  metrics,
  objectives,
  predict,
  splitApprox,
  splitCore,
  splitExact,
  splitHist,
];
