// What comes before any training: the checks of the data, and the folds that follow from them.

import {
  checkNotEmpty,
  dataToContinue,
  positiveClassOf,
  startingModelFor,
} from "@gbt/booster/internal";
import {
  type ClassLabel,
  isSparse,
  LIMITS,
  positiveIndex,
  singleProcess,
  type WarningHandler,
} from "@gbt/core";
import { pauseAfter } from "@gbt/core/internal";
import { conform, type DMatrix, dataOf, labelsOf, type MatrixData } from "@gbt/dmatrix";
import { withUnseenMissing } from "@gbt/dmatrix/internal";
import { OWN_RULES } from "@gbt/model";
import type { Repeats } from "../checks/check.js";
import { withContentsNumbered } from "../checks/contents.js";
import { checkLabels, classCounts } from "../checks/labels.js";
import { DATA_CHECKS, FOLD_CHECKS, REPEAT_CHECKS } from "../checks/list.js";
import { groupsLeftOut, rowsToRank } from "../checks/ranking.js";
import {
  LEAST_UNSEEN,
  onlyNewScored,
  seenBy,
  seenScored,
  tooFewUnseen,
} from "../checks/seen-rows.js";
import { inheritedOrder, timeOrderOf } from "../checks/time-order.js";
import type { Finding } from "../findings.js";
import { halfOfFold } from "../folds/at-random.js";
import type { Division } from "../folds/fold-data.js";
import { type Folds, scoredRows, singleFold } from "../folds/folds.js";
import { usedRows } from "../rows/columns.js";
import type { Units } from "../rows/units.js";
import { divide } from "./divide.js";
import type { Setup } from "./setup.js";

export interface Examined extends Division {
  /** The data's rows of positive weight, and which of them stay in one fold. */
  readonly used: Uint32Array;
  readonly units: Units;
  /** For folds in time, the column that orders them. */
  readonly time?: string;
  readonly findings: readonly Finding[];
  /** Where a starting model's margins stand in for it, as the rows' base margins: the run without them. */
  readonly original?: Examined;
  /** Gives one part to hold out in place of the folds, if the options and the classes allow that. */
  onePart?(): Folds;
}

/** One held-out part is enough only if it has this many rows outside the commonest class. */
const LEAST_OF_RARER = 20;

/** For so many rows, how many folds to make when the options do not say, and whether to score only one. */
export type Sizing = (rows: number) => { readonly count: number; readonly one: boolean };

/** Each finding is also a warning. */
export async function examine(matrix: DMatrix, setup: Setup, sizing?: Sizing): Promise<Examined> {
  const { source, ranks, foldOptions, named, initModel, onWarning } = setup;
  const given = initModel
    ? await dataToContinue(matrix, initModel, { onWarning, collective: singleProcess })
    : dataOf(matrix);
  const used = usedRows(given);
  checkNotEmpty("The training data", used.length, given.rows);
  const hasClasses = (setup.classifies ?? !!given.schema.classes) && holdsClasses(given, used);
  checkLabels(given, used, hasClasses);
  const valid = setup.valid && conformed(setup.valid, given, onWarning);
  const candidates = valid ? usedRows(valid) : used;
  checkNotEmpty("The validation set", candidates.length, (valid ?? given).rows);
  const telling = ranks ? rowsToRank(valid ?? given, candidates) : candidates;
  const findings = groupsLeftOut(valid ?? given, candidates, telling);
  const isStated = valid || foldOptions.foldColumn !== undefined || foldOptions.keepSeenRows;
  const seen =
    initModel && seenBy(initModel, valid ?? given, candidates, isStated ? undefined : { source });
  const unseen = seen && !isStated ? telling.filter((row) => !seen.rows[row]) : undefined;
  if (seen && unseen) {
    if (!seen.complete || unseen.length < LEAST_UNSEEN) throw tooFewUnseen(seen, unseen.length);
    findings.push(onlyNewScored(seen, telling.length - unseen.length, unseen.length));
  }
  const scorable = unseen ?? telling;

  const numbered = withContentsNumbered(given);
  const checked = { data: given, numbered, used, hasClasses, ranks, source, valid, initModel };
  const repeats: Repeats[] = [];
  for (const check of REPEAT_CHECKS) {
    await pauseAfter(given.rows);
    repeats.push(...check(checked));
  }
  await pauseAfter(given.rows);
  for (const check of DATA_CHECKS) findings.push(...check(checked, repeats));

  const mayLower = named.folds === undefined;
  // A horizon says how much a fold scores, however large the table is.
  const isSized = mayLower && foldOptions.horizon === undefined;
  const { count = foldOptions.folds, one = false } =
    (isSized && sizing?.((unseen ?? used).length)) || {};
  const divided = divide(
    { data: given, valid, used, scorable, hasClasses, count, mayLower },
    setup,
    {
      repeats,
      timeOrder: () =>
        timeOrderOf(given, used, source) ?? inheritedOrder(initModel, given, used, source),
    },
  );
  const rarer = hasClasses ? outsideCommonest(given, unseen ?? used) / count : Infinity;
  const mayBeOne = mayLower && rarer >= LEAST_OF_RARER && !divided.folds.names;
  const folds = one && mayBeOne ? singleFold(divided.folds) : divided.folds;
  if (seen && scoredRows(folds).some((row) => seen.rows[row])) findings.push(seenScored());
  await pauseAfter(given.rows);

  const { group, ignored = [] } = given.schema;
  const schema = {
    ...given.schema,
    // Every fold must take the same class for the positive one.
    positiveClass: await settledPositiveClass(given, used, setup),
    ...(!ranks && group !== undefined && { group: undefined, ignored: [...ignored, group] }),
  };
  const prepared = (own: MatrixData): MatrixData => ({
    ...own,
    schema,
    groups: ranks ? own.groups : undefined,
  });
  // A blend's features are derived from other units' rows; in time, from other periods'.
  const together = (): Uint32Array =>
    folds.split === "time" ? Uint32Array.from(folds.scoredIn, (fold) => fold + 1) : divided.units;
  const data = {
    ...prepared(given),
    ...(setup.named.members !== undefined && { units: together() }),
  };
  const start = initModel && startingModelFor(initModel, schema);
  const division = { data, heldOut: valid ? prepared(valid) : data, folds, start };
  const { units, time } = divided;
  findings.push(...divided.findings);
  const isSplitGiven = foldOptions.split !== undefined;
  for (const check of FOLD_CHECKS)
    findings.push(...check({ ...checked, ...division, time, isSplitGiven }));
  for (const finding of findings) onWarning(finding.message, finding);
  const onePart = (): Folds => {
    const part = singleFold(divided.folds);
    const strata = hasClasses && !ranks ? given.labels : undefined;
    const isLarge = count === foldOptions.folds && rarer >= 2 * LEAST_OF_RARER;
    return isLarge && !valid && !part.trainedFrom
      ? halfOfFold(part, units, foldOptions.seed, strata)
      : part;
  };
  return { ...division, used, units, time, findings, onePart: mayBeOne ? onePart : undefined };
}

function outsideCommonest(data: MatrixData, used: Uint32Array): number {
  return used.length - Math.max(...classCounts(data, used));
}

function conformed(
  valid: DMatrix,
  { schema, values }: MatrixData,
  warn: WarningHandler,
): MatrixData {
  const absent = isSparse(values) ? values.absent : OWN_RULES.absent;
  // Rows that this very schema encoded have had their unseen categories reported.
  const onWarning = valid.schema?.features === schema.features ? () => {} : warn;
  return withUnseenMissing(conform(valid, schema, { labelled: true, absent, onWarning }));
}

/** Labels that are not such are left for the learner to refuse in their places, or are probabilities. */
function holdsClasses(data: MatrixData, used: Uint32Array): boolean {
  const labels = labelsOf(data);
  if (data.schema.classes) return true;
  const isIndex = (label: number): boolean =>
    Number.isInteger(label) && label >= 0 && label < LIMITS.classes;
  return (data.targets ?? 1) === 1 && used.every((row) => isIndex(labels[row]));
}

async function settledPositiveClass(
  { schema, labels }: MatrixData,
  used: Uint32Array,
  { settings, initModel }: Setup,
): Promise<ClassLabel | undefined> {
  if (schema.classes?.length !== 2 || !labels) return undefined;
  if (initModel && settings.positiveClass === undefined)
    return schema.classes[positiveIndex(schema)];
  const own =
    used.length === labels.length ? labels : Float32Array.from(used, (row) => labels[row]);
  return positiveClassOf(
    schema,
    own,
    settings.positiveClass as ClassLabel | undefined,
    singleProcess,
  );
}
