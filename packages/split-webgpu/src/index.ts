import type { SplitFinder, WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkType,
  remark,
  resolveParameters,
  warnOnConsole,
} from "@gbt/core/internal";
import { SCAN_OPTIONS } from "@gbt/split-core/internal";
import { type HistOptions, hist } from "@gbt/split-hist";
import { chooseCuts, HistSearch, histParameters } from "@gbt/split-hist/internal";
import { uploadBins } from "./device-bins.js";
import { DeviceRows } from "./device-rows.js";
import { Session } from "./session.js";

export { type AdapterInfo, describeAdapter } from "./adapter.js";

export interface WebGpuOptions extends HistOptions {
  /** Is told if the adapter is a software one. By default, the console is. */
  readonly onWarning?: WarningHandler;
}

/** `hist`, with its passes over the rows on a GPU. It gives the same model file, byte for byte. */
export function webgpu(options: WebGpuOptions = {}): SplitFinder {
  const named = canonicalOptions(options, { ...histParameters, onWarning: {} });
  checkType("onWarning", named.onWarning, "function");
  const onWarning = options.onWarning ?? warnOnConsole;
  const settings = resolveParameters(histParameters, named);
  // A model does not record where it was trained.
  const { name, parameters } = hist(settings);
  return {
    name,
    label: "webgpu",
    parameters,
    supports: { ...SCAN_OPTIONS, distributed: true },
    async prepare(data, context) {
      const session = await Session.open();
      try {
        if (session.adapter.software)
          remark(
            onWarning,
            "RESOURCES",
            `The GPU adapter (${session.adapter.name}) is software that runs on the CPU. ` +
              "Training on the CPU itself gives the same model, and is likely to be much faster.",
          );
        const binnings = await chooseCuts(data, settings.maxBin, context);
        const bins = await uploadBins(data, binnings, session, context.executor);
        const rows = new DeviceRows(bins, session, context);
        return new HistSearch(bins.layout, () => rows, settings, context);
      } catch (error) {
        session.close();
        throw error;
      }
    },
  };
}
