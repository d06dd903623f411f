// Training on labels that are measured from an origin. The margins then leave the origin out, and
// the model has it in its base margin.
import { GbtError, type Link } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { labelOrigins } from "@gbt/dmatrix/internal";
import { needsFloat64 } from "@gbt/model/internal";
import type { Plan } from "../plan/plan.js";

/** Each target's origin, if the labels need one. A model that is trained on from has settled that. */
export async function originsFor(data: MatrixData, plan: Plan): Promise<number[] | undefined> {
  const { objective, initModel, resumed, collective } = plan;
  if (initModel && !needsFloat64(initModel.rules)) return undefined;
  if (resumed?.keepsSchema) return undefined;
  // Under the other links labels are classes or shares, and in a ranking they are grades.
  const isAmount = ["identity", "exp"].includes(objective.link) && objective.scope !== "group";
  if (!initModel && !objective.shiftInvariant && !isAmount) return undefined;
  const origins =
    initModel?.baseMargin.slice(0, data.targets ?? 1) ?? (await labelOrigins(data, collective));
  if (!origins || objective.shiftInvariant) return origins;
  throw new GbtError(
    "INVALID_LABEL",
    `The labels near ${origins[0]} lie too close together for float32, and ${objective.name} cannot measure them from an origin. ` +
      "Subtract one from them, or use a loss of the residual alone, such as reg:squarederror; your own says so with shiftInvariant.",
  );
}

/** What each output's margin leaves out. Expectiles after the first are steps from it. */
export function marginOrigins(
  origins: readonly number[] | undefined,
  link: Link,
  outputs: number,
): number[] {
  return Array.from({ length: outputs }, (_, output) =>
    !origins || (link === "expectile" && output > 0) ? 0 : origins[output % origins.length],
  );
}
