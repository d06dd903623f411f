import { GbtError, showOption } from "@gbt/core";
import type { Tree } from "@gbt/model";

export function checkFinite(tree: Tree): Tree {
  if (allFinite(tree.value)) return tree;
  throw new GbtError(
    "INVALID_GRADIENT",
    `In round ${tree.round}, a leaf's value overflowed: training has diverged. ` +
      `Lower ${showOption("eta")}, raise ${showOption("lambda")}, or set ${showOption("maxDeltaStep")}.`,
  );
}

function allFinite(values: readonly number[]): boolean {
  let zero = 0;
  for (let i = 0; i < values.length; i++) zero *= values[i];
  return zero === 0;
}
