import {
  canonicalOptions,
  checkType,
  resolveParameters,
  type SplitFinder,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { type HistOptions, hist } from "@gbt/split-hist";
import { keepsRounds } from "./resident-rounds.js";
import { prepareSearch } from "./sent-search.js";

/** The options of `webgpu`. */
export interface WebGpuOptions extends HistOptions {
  /** Is told if the adapter is a software one. By default, the console is. */
  readonly onWarning?: WarningHandler;
}

/** The shaders score splits for themselves, so a rule that hist gains is not here until they have it. */
const SUPPORTS = {
  categorical: true,
  monotone: true,
  unseenMissing: true,
  extraTrees: true,
  minDataInLeaf: true,
  smoothing: true,
  distributed: true,
} satisfies SplitFinder["supports"];

/** `hist` on a GPU. It gives the same model file, byte for byte. */
export function webgpu(options: WebGpuOptions = {}): SplitFinder {
  const named = canonicalOptions(options, { ...hist.parameters, onWarning: {} });
  checkType("onWarning", named.onWarning, "function");
  const onWarning = options.onWarning ?? warnOnConsole;
  const settings = resolveParameters(hist.parameters, named);
  // A model does not record where it was trained.
  const { name, parameters } = hist(settings);
  const prepare: SplitFinder["prepare"] = (data, context) =>
    prepareSearch({ data, context, settings, onWarning });
  return {
    name,
    label: "webgpu",
    parameters,
    supports: SUPPORTS,
    prepare: Object.assign(prepare, keepsRounds(settings, onWarning)),
  };
}
