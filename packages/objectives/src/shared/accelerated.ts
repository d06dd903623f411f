import type { Objective } from "@gbt/core";
import type { Accelerated } from "@gbt/core/internal";

/** XGBoost's floor on a hessian, so that a saturated row still has some. */
export const MIN_HESSIAN = Math.fround(1e-16);

/** Marks `gradients` as having a kernel, which the booster runs on threads in its place. */
export function accelerated(
  kernel: Accelerated["kernel"],
  gradients: Objective["gradients"],
  { severalOutputs = false, formula }: Pick<Accelerated, "severalOutputs" | "formula"> = {},
): Objective["gradients"] {
  return Object.assign(gradients, { kernel, severalOutputs, formula } satisfies Accelerated);
}
