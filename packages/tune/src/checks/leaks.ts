// A column that gives the label away. It may be known only once the label is, and then no new row
// will have it; or it may be all that there is to learn. Only the user can tell.

import { GbtError, showColumns, showOption } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import { type Finding, findingOf } from "../findings.js";
import type { CheckedData, Repeats } from "./check.js";
import { rowsByClass, subjectOf } from "./labels.js";
import { type Sample, verdictOn } from "./leak-tests.js";

/** Columns are judged on at most this many rows, shared evenly among any classes. */
const MOST_ROWS = 4096;

/** Rows that belong together, by any of these keys, are one piece of evidence if their labels are the same. */
type Keys = readonly (ArrayLike<number> | undefined)[];

/** Refuses a table's columns that spell out the label, and remarks on those that come near it. */
export function leaks(
  { data, numbered, used, hasClasses, source }: CheckedData,
  repeats: readonly Repeats[],
): Finding[] {
  const { features } = data.schema;
  if (features.length < 2 || (data.targets ?? 1) > 1 || source?.options.features !== undefined)
    return [];
  const keys = [data.groups, ...repeats.map((own) => own.keys)];
  const sample = sampleOf(data, used, hasClasses, keys);
  const verdicts = features.map((_, index) => verdictOn(numbered, index, sample));
  const named = (wanted: (verdict?: string) => boolean): string[] =>
    features.filter((_, index) => wanted(verdicts[index])).map(({ name }) => name);
  const spelling = named((verdict) => verdict === "spells");
  // Arrays have no options with which to answer.
  if (source && spelling.length > 0 && spelling.length < features.length) {
    const [it, them] = spelling.length > 1 ? ["each", "them"] : ["it", "it"];
    throw new GbtError(
      "INVALID_FEATURE",
      `${showColumns(spelling)} ${spelling.length > 1 ? "each " : ""}alone spells out ${subjectOf(data)}, as a leak does. ` +
        `If ${it} is known only once the label is, leave ${them} out with ${showOption("ignore")}. ` +
        `If new rows will have ${them}, vouch for ${them} by listing the columns to use in ${showOption("features")}.`,
    );
  }
  const near = named(Boolean);
  if (near.length === 0 || near.length === features.length) return [];
  return [
    findingOf(
      "remark",
      "POSSIBLE_LEAK",
      `${showColumns(near)} ${near.length > 1 ? "each " : ""}alone predicts ${subjectOf(data)}${sample.counts.size > 2 && hasClasses ? ", or one of its classes," : ""} all but perfectly. ` +
        `The scores hold only if that is known before the label is${source ? `; if not, leave it out with ${showOption("ignore")}` : ""}.`,
    ),
  ];
}

function sampleOf(data: MatrixData, used: Uint32Array, hasClasses: boolean, keys: Keys): Sample {
  const all = data.exactLabels ?? (data.labels as Float32Array);
  const strata = hasClasses ? rowsByClass(data, used) : [used];
  const most = Math.ceil(MOST_ROWS / strata.length);
  const filters = keys
    .filter((own) => own !== undefined)
    .map((own) => {
      const seen = new Set<string>();
      return (row: number): boolean =>
        own[row] < 0 || seen.size < seen.add(`${own[row]} ${all[row]}`).size;
    });
  // Classes take turns, so that a column which tells nothing shows it within a few rows.
  const rows: number[] = [];
  for (let turn = 0; turn < most; turn++) {
    for (let stratum = 0; stratum < strata.length; stratum++) {
      const own = strata[stratum];
      if (turn >= own.length) continue;
      const row = own[own.length > most ? Math.floor((turn * own.length) / most) : turn];
      if (filters.length === 0 || filters.every((isNew) => isNew(row))) rows.push(row);
    }
  }
  const labels = new Float64Array(rows.length);
  const counts = new Map<number, number>();
  for (let at = 0; at < rows.length; at++) {
    labels[at] = all[rows[at]];
    counts.set(labels[at], (counts.get(labels[at]) ?? 0) + 1);
  }
  return { rows, labels, counts, hasClasses };
}
