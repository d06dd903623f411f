import { GbtError } from "@gbt/core";
import { findGpu, NO_ADAPTER_ADVICE } from "#host";

/** A GPU adapter, as `describeAdapter` gives it. */
export interface AdapterInfo {
  /** As the driver gives it. Browsers tell less. */
  readonly name: string;
  /** True if it imitates a GPU on the CPU. */
  readonly software: boolean;
}

/** Not every implementation marks these as fall-backs. */
const SOFTWARE = /swiftshader|llvmpipe|lavapipe|basic.render/i;

export async function requestAdapter(): Promise<GPUAdapter> {
  const adapter = await (await findGpu()).requestAdapter({ powerPreference: "high-performance" });
  if (adapter) return adapter;
  throw new GbtError(
    "DEVICE_FAILURE",
    `WebGPU found no GPU adapter. ${NO_ADAPTER_ADVICE}, or train on the CPU.`,
  );
}

export function infoOf({ info }: GPUAdapter): AdapterInfo {
  const { vendor, architecture, device, description, isFallbackAdapter } = info;
  const parts = [vendor, architecture, device, description];
  // Dawn spells a device with hyphens for all punctuation.
  const named = description ? [device.replace(/-$/, ""), description] : parts;
  const name = named.filter(Boolean).join(", ");
  return {
    name: name || "an unnamed adapter",
    software: isFallbackAdapter || SOFTWARE.test(parts.join(" ")),
  };
}

/** The adapter that training would use. Rejects, as training would, if there is none. */
export async function describeAdapter(): Promise<AdapterInfo> {
  return infoOf(await requestAdapter());
}
