// Which rows can tell two models apart, and which of them count as one observation.

import { showColumn, showOption } from "@gbt/core";
import { labelsOf } from "@gbt/dmatrix";
import { withContentsNumbered } from "../checks/contents.js";
import { copiedRows } from "../checks/copies.js";
import { repeatedIdentifiers } from "../checks/repeats.js";
import { LEAST_UNSEEN, seenBy } from "../checks/seen-rows.js";
import { type Finding, findingOf } from "../findings.js";
import { NO_CODE, readableTimes } from "../rows/columns.js";
import { mergeUnits, singleRows, sizesOf, type Units } from "../rows/units.js";
import { OLD_AND_NEW } from "./classes.js";
import type { ModelPair } from "./model-pair.js";
import { mapPair, type Pair, type Verdict } from "./paired.js";

/** Repeats are passed over if they cannot raise the variance by this factor, even were their errors equal. */
const LEAST_EFFECT = 1.05;
/** Fewer different times than this would leave bounds too wide to tell anything. */
const LEAST_TIMES = 5;

export interface Unseen {
  readonly listed: Uint32Array;
  /** Whether each model was trained on some of those all the same. */
  readonly flattered: Pair<boolean>;
  readonly findings: readonly Finding[];
}

/** Leaves out the rows that either model was trained on, with the rest of their queries, if they are known and enough others remain. */
export function unseenRows(
  { models, rows, usable: listed, shared, table }: ModelPair,
  queries?: Uint32Array,
): Unseen {
  const seen = mapPair(models, (model, which) => {
    if (!model.trainedOn) return undefined;
    // It knows its rows by the indices of its own classes.
    const own = shared?.places[which];
    const labels = labelsOf(rows[which]).map((label) => own?.indexOf(label) ?? label);
    const source = table && { table, options: { missing: model.schema.missing } };
    return seenBy(model, { ...rows[which], labels }, listed, { source });
  });
  const flattered = mapPair(seen, Boolean);
  if (!flattered.includes(true)) return { listed, flattered, findings: [] };

  const who = seen.every(Boolean)
    ? "Both models were"
    : `The ${OLD_AND_NEW[seen[0] ? 0 : 1]} model was`;
  const isSeen = (row: number): boolean => seen.some((own) => own?.rows[row]);
  const seenQueries = new Set(queries ? listed.filter(isSeen).map((row) => queries[row]) : []);
  const others = listed.filter((row) => !(queries ? seenQueries.has(queries[row]) : isSeen(row)));
  if (others.length >= LEAST_UNSEEN && seen.every((own) => !own || own.complete)) {
    const time = seen[1]?.time ?? seen[0]?.time;
    const what =
      time === undefined
        ? "some of these rows"
        : `the span of ${showColumn(time)} that holds some of these rows`;
    const template =
      `${who} trained on ${what}, so ${listed.length - others.length} are left out, and the other ${others.length} are compared. ` +
      `To compare them all, give ${showOption("keepSeenRows")}.`;
    const findings = [findingOf("action", "SEEN_ROWS", template)];
    return { listed: others, flattered: [false, false], findings };
  }
  const template = `${who} trained on rows that are compared here, so the difference is not what new rows will show. Give rows that neither model has seen.`;
  return { listed, flattered, findings: [findingOf("remark", "SEEN_ROWS", template)] };
}

/** A verdict stands only if it goes against the model that the rows flatter. */
export function trustedVerdict(verdict: Verdict, [old, own]: Pair<boolean>): Verdict {
  return (verdict === "worse" ? old : own) ? "unknown" : verdict;
}

export interface Resampling {
  readonly units: Units;
  readonly findings: readonly Finding[];
}

/** The data's groups; or else what a held-out run would keep in one fold: an identifier's rows, those of one time, and copies. */
export function unitsOf(modelPair: ModelPair, listed: Uint32Array): Resampling {
  const { table } = modelPair;
  const [, rows] = modelPair.rows;
  const alone = singleRows(rows.rows);
  if (rows.groups) return { units: mergeUnits(alone, rows.groups, listed), findings: [] };
  const source = table && { table, options: { features: [] } };
  // Of several identifiers, the coarsest leaves the fewest observations.
  const identifier = repeatedIdentifiers({ data: rows, used: listed, ranks: false, source }).at(-1);
  const hasClasses =
    !!rows.schema.classes && listed.every((row) => Number.isInteger(labelsOf(rows)[row]));
  for (const repeats of [
    identifier,
    sameTimes(modelPair, listed),
    ...copiedRows({ numbered: withContentsNumbered(rows), used: listed, hasClasses }),
  ]) {
    if (!repeats) continue;
    const units = mergeUnits(alone, repeats.keys, listed);
    const squares = sizesOf(units, listed).reduce((sum, size) => sum + size * size, 0);
    if (squares < LEAST_EFFECT * listed.length) continue;
    const { code, columns } = repeats.finding;
    const seen =
      code !== "REPEATED_ROWS"
        ? `${showColumn(columns[0])} repeats, so rows with the same one`
        : "Some rows repeat an earlier one, in every feature and the label. Such copies";
    const template = `${seen} are resampled together. To resample single rows, give ${showOption("independentRows")}.`;
    return { units, findings: [findingOf("action", code, template)] };
  }
  return { units: alone, findings: [] };
}

interface Together {
  readonly keys: Int32Array;
  readonly finding: Pick<Finding, "code" | "columns">;
}

/** In a series of several stores, what one day does to a forecast it does to all of them. */
function sameTimes({ models, rows, table }: ModelPair, listed: Uint32Array): Together | undefined {
  const [old, own] = mapPair(models, ({ trainedOn }) => trainedOn?.at(-1)?.time);
  const name = own ?? old;
  if (name === undefined) return undefined;
  const source = table && { table, options: { missing: models[1].schema.missing } };
  const times = readableTimes(rows[1], name, source)?.values;
  if (!times) return undefined;
  const firsts = new Map<number, number>();
  const keys = new Int32Array(times.length).fill(NO_CODE);
  for (const row of listed) {
    if (Number.isNaN(times[row])) continue;
    keys[row] = firsts.get(times[row]) ?? row;
    firsts.set(times[row], keys[row]);
  }
  if (firsts.size < LEAST_TIMES) return undefined;
  return { keys, finding: { code: "TIME_ORDER", columns: [name] } };
}
