import {
  canonicalOptions,
  checkType,
  resolveParameters,
  type SplitFinder,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import type { KeepsRounds } from "@gbt/core/internal";
import { SCAN_OPTIONS } from "@gbt/split-core/internal";
import { type HistOptions, hist } from "@gbt/split-hist";
import { histParameters } from "@gbt/split-hist/internal";
import { prepareRounds, prepareSearch } from "./preparation.js";

export { type AdapterInfo, describeAdapter } from "./adapter.js";
export { type GpuProfile, profileGpu } from "./profile.js";

export interface WebGpuOptions extends HistOptions {
  /** Is told if the adapter is a software one. By default, the console is. */
  readonly onWarning?: WarningHandler;
}

/** `hist` on a GPU. It gives the same model file, byte for byte. */
export function webgpu(options: WebGpuOptions = {}): SplitFinder {
  const named = canonicalOptions(options, { ...histParameters, onWarning: {} });
  checkType("onWarning", named.onWarning, "function");
  const onWarning = options.onWarning ?? warnOnConsole;
  const settings = resolveParameters(histParameters, named);
  // A model does not record where it was trained.
  const { name, parameters } = hist(settings);
  const prepare: SplitFinder["prepare"] = (data, context) =>
    prepareSearch({ data, context, settings, onWarning });
  const residentRounds: KeepsRounds["residentRounds"] = (data, context, loss, trees) =>
    prepareRounds({ data, context, settings, onWarning }, loss, trees);
  return {
    name,
    label: "webgpu",
    parameters,
    supports: { ...SCAN_OPTIONS, distributed: true },
    prepare: Object.assign(prepare, { residentRounds }),
  };
}
