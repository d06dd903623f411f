// A group whose labels are all the same has no right order, and would score the same in any.
import { counted, GbtError, showOption } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { type Finding, findingOf } from "../findings.js";
import { subjectOf } from "./labels.js";

/** Those of the rows whose groups have two different labels. */
export function rowsToRank({ groups, labels }: MatrixData, used: Uint32Array): Uint32Array {
  if (!groups || !labels) return used;
  const firsts = new Float32Array(
    groups.reduce((most, group) => Math.max(most, group), 0) + 1,
  ).fill(NaN);
  const differs = new Uint8Array(firsts.length);
  for (const row of used) {
    if (Number.isNaN(firsts[groups[row]])) firsts[groups[row]] = labels[row];
    else if (firsts[groups[row]] !== labels[row]) differs[groups[row]] = 1;
  }
  return used.filter((row) => differs[groups[row]]);
}

/** Says how many groups are not scored. Refuses if none is. */
export function groupsLeftOut(data: MatrixData, used: Uint32Array, ranked: Uint32Array): Finding[] {
  if (ranked.length === used.length) return [];
  if (ranked.length === 0)
    throw new GbtError(
      "INVALID_GROUP",
      `No group has two different labels, so there is nothing to rank. Check ${showOption("group")}, or predict ` +
        `${subjectOf(data)} itself, with an ${showOption("objective")} and ${showOption("metrics")} that do not rank.`,
    );
  const [all, kept] = [used, ranked].map(
    (rows) => new Set(rows.map((row) => data.groups?.[row] ?? 0)).size,
  );
  return [
    findingOf(
      "remark",
      "NOTHING_TO_RANK",
      `In ${all - kept} of the ${counted(all, "group")}, ${subjectOf(data)} is the same for every row. ` +
        "Those have nothing to rank, and are left out of the scores.",
    ),
  ];
}
