import { GbtError } from "@gbt/core";

/**
 * One export of a package that kit uses only if it is installed. `purpose` completes "… needs the
 * package". `load` must spell out the name that it imports, so that a bundler can follow it.
 */
export async function fromPeer<Module, Name extends keyof Module>(
  purpose: string,
  peer: string,
  load: () => Promise<Module>,
  name: Name,
): Promise<Module[Name]> {
  let cause: unknown;
  try {
    // For an absent peer, a bundler may put in an empty module instead of one that throws.
    const found = (await load())[name];
    if (found) return found;
  } catch (error) {
    cause = error;
  }
  throw new GbtError(
    "MISSING_PACKAGE",
    `${purpose} needs the package ${peer}, which could not be loaded. Install it beside @gbt/kit, at the same version.`,
    { cause },
  );
}
