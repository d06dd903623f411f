// Where to train: the split finder for a device, and what a GPU cannot do.

import { GbtError, type SplitFinder, showOption, type WarningHandler } from "@gbt/core";
import { make, optionsOf, pick } from "./factory.js";
import { FINDERS } from "./finders.js";
import { loadWebgpu } from "./optional-peer.js";

interface Choice {
  readonly device?: "cpu" | "gpu";
  readonly treeMethod?: keyof typeof FINDERS;
  readonly maxMemory?: unknown;
}

/** `sparse` says whether the data is, once that is known. */
export function checkDevice(options: Choice, sparse = false): void {
  const { device, treeMethod = "hist", maxMemory } = options;
  if (device !== "gpu") return;
  if (treeMethod !== "hist" && treeMethod !== "auto")
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("device")} gpu has only the tree method hist, not ${treeMethod}. Use hist, or train on the CPU.`,
    );
  if (maxMemory !== undefined)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("maxMemory")} cannot be kept with the device gpu, whose driver takes memory as it likes. Leave one out.`,
    );
  if (sparse)
    throw new GbtError(
      "UNSUPPORTED",
      "The device gpu does not support sparse data. Give the data as a table or a dense matrix, or train on the CPU.",
    );
}

export async function finderOn(options: Choice, onWarning: WarningHandler): Promise<SplitFinder> {
  const factory = FINDERS[options.treeMethod ?? "hist"];
  if (options.device !== "gpu") return make<SplitFinder>(factory, options);
  const webgpu = await loadWebgpu();
  return webgpu({ ...pick(options, optionsOf(factory)), onWarning });
}
