// Whether more rounds gained anything on a starting model.
import { showOption } from "@gbt/core";
import { type Finding, findingOf } from "../findings.js";
import { meanOf } from "../scores.js";
import type { CheckedScores } from "./check.js";

export function noBetterThanStart({
  metric,
  higherIsBetter,
  start,
  keepsStart,
}: CheckedScores): Finding[] {
  if (!start) return [];
  const [own, theirs] = start.map((scores) =>
    meanOf(scores.map((fold) => Object.values(fold).at(-1) as number)),
  );
  if (!keepsStart && (higherIsBetter ? own > theirs : own < theirs)) return [];
  const template = keepsStart
    ? `No round beat the held-out ${metric} of ${showOption("initModel")}, so that model is kept. To add rounds even so, give ${showOption("rounds")}.`
    : `The held-out ${metric} is no better than that of ${showOption("initModel")}, which would do as well unchanged.`;
  return [findingOf(keepsStart ? "action" : "remark", "NO_BETTER_THAN_START", template)];
}
