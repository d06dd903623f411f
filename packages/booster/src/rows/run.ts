import type { Executor } from "@gbt/core";
import type { Plan } from "../plan/plan.js";
import type { Constraints } from "../settings/constraints.js";
import type { Position } from "./all-rows.js";
import type { LabelRange } from "./check-rows.js";
import type { KeptRows } from "./kept-rows.js";

/** What stays the same from round to round: the checked rows, the plan, and the threads. */
export interface Run {
  readonly rows: KeptRows;
  /** The label of the rows that `scalePosWeight` weighs. */
  readonly positive: number;
  readonly position: Position;
  readonly ranges: readonly LabelRange[];
  /** For each output, the labels' origin that its margins leave out. */
  readonly marginOrigins: readonly number[];
  readonly constraints: Constraints;
  readonly plan: Plan;
  readonly executor: Executor;
}
