// Which rows can tell two models apart, and which of them count as one observation.
import { showColumn, showOption } from "@gbt/core/internal";
import type { Table } from "@gbt/dmatrix";
import { labelsOf, type MatrixData } from "@gbt/dmatrix/internal";
import { copiedRows } from "../checks/copies.js";
import { type Finding, findingOf } from "../checks/findings.js";
import { repeatedIdentifiers } from "../checks/repeats.js";
import { seenBy } from "../checks/seen-rows.js";
import { joined, singleRows, sizesOf, type Units } from "../folds/units.js";
import { OLD_AND_NEW } from "./classes.js";
import { type Both, both, type Verdict } from "./paired.js";
import type { Rivals } from "./rivals.js";

/** Fewer rows than this that neither model has seen are too few to compare on alone. */
const LEAST_UNSEEN = 30;
/** Repeats are passed over if they cannot raise the variance by this factor, even were their errors equal. */
const LEAST_EFFECT = 1.05;

export interface Unseen {
  readonly listed: Uint32Array;
  /** Whether each model was trained on some of those all the same. */
  readonly flattered: Both<boolean>;
  readonly findings: readonly Finding[];
}

/** Leaves out the rows that either model was trained on, with the rest of their queries, if they are known and enough others remain. */
export function unseenRows(
  { models, rows, usable: listed, shared }: Rivals,
  queries?: Uint32Array,
): Unseen {
  const seen = both(models, (model, which) => {
    if (!model.trainedOn) return undefined;
    // It knows its rows by the indices of its own classes.
    const own = shared?.places[which];
    const labels = labelsOf(rows[which]).map((label) => own?.indexOf(label) ?? label);
    return seenBy(model, { ...rows[which], labels }, listed);
  });
  const flattered = both(seen, Boolean);
  if (!flattered.includes(true)) return { listed, flattered, findings: [] };

  const who = seen.every(Boolean)
    ? "Both models were"
    : `The ${OLD_AND_NEW[seen[0] ? 0 : 1]} model was`;
  const isSeen = (row: number): boolean => seen.some((own) => own?.rows[row]);
  const seenQueries = new Set(queries ? listed.filter(isSeen).map((row) => queries[row]) : []);
  const others = listed.filter((row) => !(queries ? seenQueries.has(queries[row]) : isSeen(row)));
  if (others.length >= LEAST_UNSEEN && seen.every((own) => !own || own.complete)) {
    const template =
      `${who} trained on some of these rows, so ${listed.length - others.length} are left out, and the other ${others.length} are compared. ` +
      `To compare them all, give ${showOption("keepSeenRows")}.`;
    const findings = [findingOf("action", "SEEN_ROWS", template)];
    return { listed: others, flattered: [false, false], findings };
  }
  const template = `${who} trained on rows that are compared here, so the difference is not what new rows will show. Give rows that neither model has seen.`;
  return { listed, flattered, findings: [findingOf("remark", "SEEN_ROWS", template)] };
}

/** A verdict stands only if it goes against the model that the rows flatter. */
export function trusted(verdict: Verdict, [old, own]: Both<boolean>): Verdict {
  return (verdict === "worse" ? old : own) ? "unknown" : verdict;
}

export interface Resampling {
  readonly units: Units;
  readonly findings: readonly Finding[];
}

/** The data's groups; or else what a held-out run would keep in one fold: an identifier's rows, and copies. */
export function unitsOf(rows: MatrixData, listed: Uint32Array, table?: Table): Resampling {
  const alone = singleRows(rows.rows);
  if (rows.groups) return { units: joined(alone, rows.groups, listed), findings: [] };
  // Of several identifiers, the coarsest leaves the fewest observations.
  const identifier = repeatedIdentifiers(
    rows,
    listed,
    table && { table, options: { features: [] } },
  ).at(-1);
  const hasClasses =
    !!rows.schema.classes && listed.every((row) => Number.isInteger(labelsOf(rows)[row]));
  for (const repeats of [identifier, copiedRows(rows, listed, hasClasses)]) {
    if (!repeats) continue;
    const units = joined(alone, repeats.keys, listed);
    const squares = sizesOf(units, listed).reduce((sum, size) => sum + size * size, 0);
    if (squares < LEAST_EFFECT * listed.length) continue;
    const { code, columns } = repeats.finding;
    const seen =
      repeats === identifier
        ? `${showColumn(columns[0])} repeats, so rows with the same one`
        : "Some rows repeat an earlier one, in every feature and the label. Such copies";
    const template = `${seen} are resampled together. To resample single rows, give ${showOption("independentRows")}.`;
    return { units, findings: [findingOf("action", code, template)] };
  }
  return { units: alone, findings: [] };
}
