// Rows that a model was trained on cannot score it. So a model from `fit` records enough of each
// table to know its rows again: hashes of some runs of them, and how far its time went.
import { counted, GbtError, showColumn, showOption } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { type Finding, findingOf } from "../findings.js";
import { readableTimes, type Source, type Times } from "../rows/columns.js";
import { runHashes, runsOf, tableAmong } from "./row-runs.js";

/** A model remembers so many of the latest tables. */
const MOST_TABLES = 12;
/** Fewer rows than this that a model has not seen are too few to score alone. */
export const LEAST_UNSEEN = 30;

export interface Seen {
  /** By row: 1 if the model was trained on it, or may have been. */
  readonly rows: Uint8Array;
  /** If not, the old rows are scattered among the others, and only a few of them are marked. */
  readonly complete: boolean;
  /** The column of times, if rows were marked for being no later than those that it was trained on. */
  readonly time?: string;
}

/** The columns that shaped a table's folds. */
interface Shaping {
  readonly group?: string;
  readonly time?: string;
  readonly source?: Source;
}

/** Those of a model, and the rows that it has now learned from. */
export function withTrainedTable(
  earlier: Model["trainedOn"] = [],
  data: MatrixData,
  used: Uint32Array,
  { group, time, source }: Shaping,
): Model["trainedOn"] {
  const runs = runsOf(data, used);
  const times = time === undefined ? undefined : readableTimes(data, time, source)?.values;
  let until = -Infinity;
  if (times) for (const row of used) if (times[row] > until) until = times[row];
  const own = {
    columns: data.schema.features.length,
    rows: used.length,
    runs,
    ...(group !== undefined && { group }),
    ...(Number.isFinite(until) && { time, until }),
  };
  const others = earlier.filter((table) => String(table.runs) !== String(runs));
  const all = runs.length > 0 ? [...others, own] : others;
  return all.length > 0 ? all.slice(-MOST_TABLES) : undefined;
}

/**
 * Which of the listed rows a model has learned from, if any is known. Its schema must have encoded
 * them. With `byTime`, rows that are in no stretch of their own are told by their times.
 */
export function seenBy(
  model: Model,
  data: MatrixData,
  listed: Uint32Array,
  byTime?: { readonly source?: Source },
): Seen | undefined {
  const hashes = new Map<number, Uint32Array>();
  const times = new Map<string, Times | undefined>();
  const rows = new Uint8Array(data.rows);
  let [any, complete] = [false, true];
  let toldBy: string | undefined;
  for (const table of model.trainedOn ?? []) {
    const { columns, time, until } = table;
    if (!hashes.has(columns)) hashes.set(columns, runHashes(data, listed, columns));
    const found = tableAmong(table, hashes.get(columns) as Uint32Array, listed);
    let early: Uint32Array | undefined;
    if (byTime && time !== undefined && until !== undefined && !found?.isWhole) {
      if (!times.has(time)) times.set(time, readableTimes(data, time, byTime.source));
      early = rowsUntil(until, times.get(time), listed, !!found);
    }
    const marked = early ?? found?.rows;
    if (!marked) continue;
    any = true;
    if (early) toldBy = time;
    else complete &&= !!found?.isWhole;
    for (const row of marked) rows[row] = 1;
  }
  return any ? { rows, complete, time: toldBy } : undefined;
}

/**
 * Those that are no later than a model's own, if there are some and enough later ones. Numbers may
 * start again in each table, so unless some of its rows were found, only dates tell.
 */
function rowsUntil(
  until: number,
  times: Times | undefined,
  listed: Uint32Array,
  isFound: boolean,
): Uint32Array | undefined {
  if (!times || !(isFound || times.isDate)) return undefined;
  const early = listed.filter((row) => !(times.values[row] > until));
  const overlaps = isFound || early.some((row) => times.values[row] < until);
  return overlaps && listed.length - early.length >= LEAST_UNSEEN ? early : undefined;
}

export function onlyNewScored({ time }: Seen, seen: number, others: number): Finding {
  const cause =
    time === undefined
      ? `was trained on ${counted(seen, "row")} of these, so those are trained on again`
      : `has seen the span of ${showColumn(time)} that holds ${counted(seen, "row")} of these, so those are trained on`;
  return findingOf(
    "action",
    "SEEN_ROWS",
    `${showOption("initModel")} ${cause}, and only the other ${others} are scored. ` +
      `To choose the rows yourself, give ${showOption("foldColumn")}.`,
  );
}

/** Where the user has chosen the rows to score. */
export function seenScored(): Finding {
  return findingOf(
    "remark",
    "SEEN_ROWS",
    `${showOption("initModel")} was trained on rows that are scored here, so the scores are too good, and favour it over more rounds.`,
  );
}

/** Where the folds would have to score rows that the starting model has seen. */
export function tooFewUnseen({ complete }: Seen, unseen: number): GbtError {
  const [cause, remedy] = complete
    ? [
        unseen > 0 ? `all but ${unseen} of these rows` : "these rows",
        `Add ${LEAST_UNSEEN} new rows or more, give some as ${showOption("valid")}, or leave ${showOption("initModel")} out`,
      ]
    : [
        "rows that are mixed in among these",
        `Put the new rows last or give them alone, or name them with ${showOption("foldColumn")}`,
      ];
  return new GbtError(
    "INVALID_PARAMETER",
    `${showOption("initModel")} was trained on ${cause}, so held-out scores would be too good. ${remedy}. ` +
      `To score all the rows even so, give ${showOption("keepSeenRows")}.`,
  );
}
