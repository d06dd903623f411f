// Chooses the folds: as the options say, or else as the data shows.
import { counted, GbtError, showColumn, showOption } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { Repeats } from "../checks/check.js";
import type { TimeOrder } from "../checks/time-order.js";
import type { Finding } from "../findings.js";
import { foldsAtRandom } from "../folds/at-random.js";
import { foldsByColumn } from "../folds/by-column.js";
import { type Folds, IN_TIME, NEVER_SCORED, trainingRows } from "../folds/folds.js";
import { foldsInTime } from "../folds/in-time.js";
import { statedTimes } from "../rows/columns.js";
import {
  LARGEST_UNIT,
  largestOf,
  mergeUnits,
  singleRows,
  sizesOf,
  type Units,
  unitsIn,
} from "../rows/units.js";
import type { Setup } from "./setup.js";

export interface RowsToDivide {
  readonly data: MatrixData;
  readonly valid?: MatrixData;
  /** The rows of positive weight, and those of the held-out rows that are worth scoring. */
  readonly used: Uint32Array;
  readonly scorable: Uint32Array;
  readonly hasClasses: boolean;
  /** How many folds are wanted, and whether fewer will do. */
  readonly count: number;
  readonly mayLower: boolean;
}

export interface Divided {
  readonly folds: Folds;
  readonly units: Units;
  /** For folds in time, the column that orders them. */
  readonly time?: string;
  /** Those that shaped the folds. */
  readonly findings: readonly Finding[];
}

/** What the checks found. It counts only where the options leave the folds open. */
export interface Evidence {
  readonly repeats: readonly Repeats[];
  timeOrder(): TimeOrder | undefined;
}

export function divide(subject: RowsToDivide, setup: Setup, evidence: Evidence): Divided {
  const { data, used } = subject;
  const { split, foldColumn } = setup.foldOptions;
  const own = singleRows(data.rows);
  const units = data.groups ? mergeUnits(own, data.groups, used) : own;
  const stated = (folds: Folds): Divided => ({ folds, units, findings: [] });
  if (subject.valid) return stated(validFold(subject.valid, subject.scorable));
  if (foldColumn !== undefined)
    return stated(foldsByColumn(setup.source, foldColumn, subject.scorable));
  if (split === "time" || IN_TIME.some((name) => setup.named[name] !== undefined))
    return statedInTime(subject, units, setup, evidence);
  if (split) {
    checkSplit(split, data);
    return stated(atRandom(subject, units, split, setup));
  }

  const together = withRepeats(units, evidence.repeats, used);
  const order = data.groups ? undefined : evidence.timeOrder();
  const timed = order && foundInTime(subject, order, together);
  if (timed) return timed;
  const grouped =
    data.groups ||
    together.findings.some(({ code, kind }) => code === "REPEATED_IDENTIFIER" && kind === "action");
  const kind = grouped ? "grouped" : subject.hasClasses ? "stratified" : "plain";
  return { ...together, folds: atRandom(subject, together.units, kind, setup) };
}

function validFold({ rows }: MatrixData, scorable: Uint32Array): Folds {
  const scoredIn = new Int8Array(rows).fill(NEVER_SCORED);
  for (const row of scorable) scoredIn[row] = 0;
  return { split: "valid", count: 1, scoredIn };
}

function checkSplit(split: Folds["split"], { groups, targets = 1 }: MatrixData): void {
  const problem =
    (split === "grouped" &&
      !groups &&
      `but the rows have no groups. Name their column with ${showOption("group")}`) ||
    (split !== "grouped" && groups && "which would break up the groups. Use grouped or time") ||
    (split === "stratified" && targets > 1 && "which needs one label a row. Use plain");
  if (problem)
    throw new GbtError("INVALID_PARAMETER", `${showOption("split")} is ${split}, ${problem}.`);
}

/** `spare` units are never scored. */
function countFor(
  { data, scorable, count, mayLower }: RowsToDivide,
  units: Units,
  spare: number,
): number {
  const { length } = unitsIn(sizesOf(units, scorable));
  const folds = mayLower ? Math.max(2, Math.min(count, length - spare)) : count;
  if (length >= folds + spare) return folds;
  throw new GbtError(
    "INVALID_SHAPE",
    `${folds} folds need at least ${folds + spare} ${data.groups ? "groups" : "rows"} to score, but there are ${length}. Use more data, or lower ${showOption("folds")}.`,
  );
}

function atRandom(subject: RowsToDivide, units: Units, split: Folds["split"], setup: Setup): Folds {
  const { data, scorable: rows, hasClasses } = subject;
  const count = countFor(subject, units, 0);
  const stratified = split === "stratified" || (split === "grouped" && hasClasses && !setup.ranks);
  const strata = stratified ? data.labels : undefined;
  const { seed } = setup.foldOptions;
  return { split, count, scoredIn: foldsAtRandom({ units, rows, count, seed, strata }) };
}

function statedInTime(
  subject: RowsToDivide,
  units: Units,
  { foldOptions, source, ranks, initModel }: Setup,
  evidence: Evidence,
): Divided {
  const { data, used, scorable: rows, mayLower } = subject;
  const { time, gap, horizon, window } = foldOptions;
  const count = countFor(subject, units, 1);
  // Without a column the rows' order counts, unless they show that it is not that of time.
  const order = time === undefined && !data.groups ? evidence.timeOrder() : undefined;
  const sorted = order ? used.toSorted((a, b) => order.times[a] - order.times[b] || a - b) : used;
  const found = sorted.some((row, at) => row !== used[at]) ? order : undefined;
  const times = time === undefined ? positionsOf(units, sorted) : statedTimes(data, time, source);
  const folds = foldsInTime({
    units,
    rows,
    times,
    count,
    gap,
    horizon,
    window,
    mayLower,
    whole: ranks,
  });
  if (horizon && folds.count < (mayLower ? 1 : count))
    throw new GbtError(
      "INVALID_SHAPE",
      `A ${showOption("horizon")} of ${horizon}, in ${time === undefined ? "rows" : `the unit of ${showColumn(time)} or in days`}, leaves room for ${counted(folds.count, "fold")} after some rows to train on. ` +
        (initModel && rows.length < used.length
          ? `Only the ${rows.length} rows that are new to ${showOption("initModel")} count. `
          : "") +
        `Lower it${folds.count > 0 ? `, or ${showOption("folds")}` : ""}.`,
    );
  if (folds.count < (mayLower ? 1 : count))
    throw new GbtError(
      "INVALID_SHAPE",
      `${showColumn(time as string)} has too few different times for ${counted(count, "fold")}` +
        (data.groups
          ? `, since each group counts where it starts. Lower ${showOption("folds")}, or leave ${showOption("group")} out to score later rows of the same groups.`
          : `. Lower ${showOption("folds")}.`),
    );
  const idle = Array.from({ length: folds.count }, (_, fold) => fold).find(
    (fold) => trainingRows(folds, fold, used).length === 0,
  );
  if (idle === undefined)
    return { folds, units, time: time ?? order?.name, findings: found ? [found.finding] : [] };
  throw new GbtError(
    "INVALID_SHAPE",
    window && trainingRows({ ...folds, trainedUntil: undefined }, idle, used).length > 0
      ? `A ${showOption("window")} of ${window} holds no row for fold ${idle + 1} to train on. Raise it.`
      : `No row ends early enough for the first fold to train on. Lower ${gap ? `${showOption("gap")} or ` : ""}${showOption("folds")}.`,
  );
}

/** Where each row's unit starts among the used rows. */
function positionsOf(units: Units, used: Uint32Array): Float64Array {
  const positions = new Float64Array(units.length);
  for (let at = 0; at < used.length; at++) {
    const row = used[at];
    positions[row] = units[row] === row ? at : positions[units[row]];
  }
  return positions;
}

function withRepeats(
  given: Units,
  found: readonly Repeats[],
  used: Uint32Array,
): Omit<Divided, "folds"> {
  const findings: Finding[] = [];
  let units = given;
  for (const { keys, finding, otherwise } of found) {
    const wider = mergeUnits(units, keys, used);
    // Copies within a group change nothing.
    if (wider.every((unit, row) => unit === units[row]) && units === given) continue;
    const fits =
      largestOf(wider, used) <= Math.max(LARGEST_UNIT * used.length, largestOf(given, used));
    if (fits) units = wider;
    findings.push(...(fits ? [finding] : (otherwise ?? [])));
  }
  return { units, findings };
}

/** Units that last through the whole series would leave no past to train on. New rows then continue them, and they are not kept whole. */
function foundInTime(
  { used, scorable: rows, count, mayLower, data }: RowsToDivide,
  { name, times, finding }: TimeOrder,
  together: Omit<Divided, "folds">,
): Divided | undefined {
  const apart = { units: singleRows(data.rows), findings: [] };
  for (const { units, findings } of together.findings.length > 0 ? [together, apart] : [apart]) {
    const folds = foldsInTime({ units, rows, times, count });
    if (folds.count < (mayLower ? 2 : count)) continue;
    const past = trainingRows(folds, folds.count - 1, used).length;
    if (findings.length === 0 || past >= used.length / 2)
      return { folds, units, time: name, findings: [finding, ...findings] };
  }
  return undefined;
}
