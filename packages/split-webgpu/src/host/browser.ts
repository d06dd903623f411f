import { GbtError } from "@gbt/core";
import type * as node from "./node.js";

export const NO_ADAPTER_ADVICE: string = "Turn on the browser's hardware acceleration";

export const findGpu: typeof node.findGpu = async () => {
  if (navigator.gpu) return navigator.gpu;
  throw new GbtError(
    "DEVICE_FAILURE",
    "This page has no WebGPU (navigator.gpu). Serve it over HTTPS or from localhost, in a browser " +
      "that has WebGPU, or train on the CPU.",
  );
};

/** A browser's WebGPU does not poll. */
export const waitFor: typeof node.waitFor = (pending) => pending;
