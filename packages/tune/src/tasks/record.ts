// What `fit` stores in a model that prediction does not read.
import { checkType, showOption } from "@gbt/core";
import type { DMatrix } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import type { Trainer } from "./trainer.js";

export interface RecordOptions {
  /** Store an outline of each column's values, for `drift`. Default: only if the starting model has one. */
  readonly profile?: boolean;
  /** Text of your own to store. */
  readonly notes?: string | readonly string[];
}

export const recordOptions = { profile: {}, notes: {} };

export function recordOf(
  matrix: DMatrix,
  { profile, notes = [], initModel }: { profile?: unknown; notes?: unknown; initModel?: Model },
  trainer: Trainer,
): Pick<Model, "profile" | "notes"> {
  checkType("profile", profile, "boolean");
  const listed = [notes].flat();
  for (const note of listed) checkType(`Each of ${showOption("notes")}`, note ?? null, "string");
  return {
    profile: (profile ?? initModel?.profile) ? trainer.profileOf(matrix) : undefined,
    notes: listed.length > 0 ? (listed as string[]) : undefined,
  };
}
