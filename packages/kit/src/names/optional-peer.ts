import { GbtError } from "@gbt/core";

/** The GPU's split finder, from the one package that kit uses only if it is installed. */
export async function loadWebgpu(): Promise<typeof import("@gbt/split-webgpu").webgpu> {
  let cause: unknown;
  try {
    // Bundlers forgive an absent package only for a `try` around the very import. Some then put in an empty module.
    const { webgpu } = await import(/* turbopackOptional: true */ "@gbt/split-webgpu");
    if (webgpu) return webgpu;
  } catch (error) {
    cause = error;
  }
  throw new GbtError(
    "MISSING_PACKAGE",
    "Training on a GPU needs the package @gbt/split-webgpu, which could not be loaded. Install it beside @gbt/kit, at the same version.",
    { cause },
  );
}
