// AssemblyScript. This package's kernels, in forms that a script can call.
import { exp2 } from "../../kernels/exp";
import { logLanes } from "../../kernels/log";

export { exponentiate } from "../../kernels/exp";
export { log1p } from "../../kernels/log";
export { findPeaks } from "../../kernels/peaks";
export { extendKey } from "../../kernels/random";

export function exp(x: f64): f64 {
  return f64x2.extract_lane(exp2(f64x2.splat(x)), 1);
}

export function log(x: f64): f64 {
  return f64x2.extract_lane(logLanes(f64x2.splat(x)), 1);
}
