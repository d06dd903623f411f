import { GbtError } from "@gbt/core";

export const NO_ADAPTER_ADVICE: string =
  "Install the GPU's driver (on Linux, its Vulkan driver and libvulkan1)";

/** Dawn then zeroes workgroup storage with a loop. SwiftShader takes 9 s to compile its own way. */
const DAWN_FLAGS = ["disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension"];

/** Never let go: if Dawn's instance is collected before all that it made, the process crashes. */
let dawn: GPU | undefined;

/** A native addon cannot be bundled, so bundlers are not shown its name. */
const importUnbundled = (name: "webgpu"): Promise<typeof import("webgpu")> =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ name);

/** The runtime's own WebGPU if it has one, and otherwise that of the webgpu package. */
export async function findGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  try {
    const { create } = await importUnbundled("webgpu");
    dawn ??= create(DAWN_FLAGS);
    return dawn;
  } catch (cause) {
    throw new GbtError(
      "DEVICE_FAILURE",
      `Training on a GPU needs the package webgpu, which did not load: ${(cause as Error).message}. ` +
        "Install it with npm install webgpu, or train on the CPU.",
      { cause },
    );
  }
}
