// Divides rows into folds. Like all of gbt's randomness, the division is a hash of the seed.
import { GbtError, random, randomKey } from "@gbt/core";
import {
  ascendingOrder,
  counted,
  type Declarations,
  didYouMean,
  show,
  showColumn,
  showOption,
} from "@gbt/core/internal";
import { isSparse, type MatrixData, sparseValue } from "@gbt/dmatrix/internal";

export const foldParameters = {
  folds: {
    type: "integer",
    aliases: ["nfold"],
    min: 2,
    max: 100,
    default: 5,
    help: "How many parts are held out in turn.",
  },
  split: {
    type: "choice",
    choices: ["plain", "stratified", "grouped", "time"],
    help: "How rows are divided. Default: grouped if they have groups, stratified for classes, and otherwise plain.",
  },
} as const satisfies Declarations;

export type Split = (typeof foldParameters.split.choices)[number];

/** The part of a row that always trains and is never scored. */
const NEVER_SCORED = -1;

/** Fold k is scored on part k. It trains on the other parts, or if `split` is "time" on the earlier ones. */
export interface Folds {
  readonly split: Split;
  readonly count: number;
  readonly parts: Int8Array;
}

export interface FoldRequest {
  readonly folds: number;
  readonly split?: Split;
  /** For "time": the feature that orders the rows. Default: their order as given. */
  readonly time?: string;
  readonly seed: number;
}

export function foldsOf(data: MatrixData, { folds, time, seed, ...request }: FoldRequest): Folds {
  const { groups, schema, weights } = data;
  const split =
    request.split ??
    (time !== undefined ? "time" : groups ? "grouped" : schema.classes ? "stratified" : "plain");
  const problem =
    (time !== undefined &&
      split !== "time" &&
      `${showOption("time")} has no use with ${split} folds. Leave it out`) ||
    (split === "grouped" &&
      !groups &&
      `${showOption("split")} is grouped, but the rows have no groups. Name their column with ${showOption("group")}`) ||
    (groups &&
      split !== "grouped" &&
      split !== "time" &&
      `${showOption("split")} is ${split}, which would break up the groups. Use grouped or time`) ||
    (split === "stratified" &&
      (data.targets ?? 1) > 1 &&
      `${showOption("split")} is stratified, which needs one label a row. Use plain`);
  if (problem) throw new GbtError("INVALID_PARAMETER", `${problem}.`);

  // A unit is what stays together: a group, or else a row. Each is known by its first row.
  const unitOf = (row: number): number => groups?.[row] ?? row;
  const sizes = new Uint32Array(data.rows);
  const firstRows: number[] = [];
  for (let row = 0; row < data.rows; row++)
    if (weights?.[row] !== 0 && sizes[unitOf(row)]++ === 0) firstRows.push(row);
  const needed = split === "time" ? folds + 1 : folds;
  if (firstRows.length < needed) {
    throw new GbtError(
      "INVALID_SHAPE",
      `${folds} folds need at least ${needed} ${groups ? "groups" : "rows"}, but there are ${firstRows.length}. Use more data, or lower ${showOption("folds")}.`,
    );
  }

  const key = randomKey(seed, "folds");
  const inOrder = (keys: Float32Array): number[] =>
    Array.from(ascendingOrder(keys), (unit) => firstRows[unit]);
  const unitParts = new Int8Array(data.rows);
  if (split === "time") {
    const timeOf = time === undefined ? undefined : timesOf(data, time);
    const ordered = timeOf ? inOrder(Float32Array.from(firstRows, timeOf)) : firstRows;
    let part = NEVER_SCORED;
    ordered.forEach((row, rank) => {
      // Rows of one moment stay together.
      const tied = rank > 0 && timeOf && timeOf(row) === timeOf(ordered[rank - 1]);
      if (!tied && rank * needed >= (part + 2) * ordered.length) part++;
      unitParts[unitOf(row)] = part;
    });
    if (part < folds - 1)
      throw new GbtError(
        "INVALID_SHAPE",
        `${showColumn(time as string)} has too few different times for ${counted(folds, "fold")}. Lower ${showOption("folds")}.`,
      );
  } else {
    const shuffled = inOrder(Float32Array.from(firstRows, (_, unit) => random(key, unit)));
    const labels = data.labels as Float32Array;
    if (split === "stratified") shuffled.sort((a, b) => labels[a] - labels[b]);
    // Each unit joins the part that has fewest rows so far, the largest units first.
    if (groups) shuffled.sort((a, b) => sizes[unitOf(b)] - sizes[unitOf(a)]);
    const filled: number[] = Array(folds).fill(0);
    shuffled.forEach((row, rank) => {
      const alone =
        split === "stratified" &&
        schema.classes &&
        ![rank - 1, rank + 1].some((other) => labels[shuffled[other]] === labels[row]);
      const part = groups ? filled.indexOf(Math.min(...filled)) : filled[0]++ % folds;
      if (groups) filled[part] += sizes[unitOf(row)];
      // A class of one row cannot be both learned and scored.
      unitParts[unitOf(row)] = alone && shuffled.length >= folds * folds ? NEVER_SCORED : part;
    });
  }
  return { split, count: folds, parts: unitParts.map((_, row) => unitParts[unitOf(row)]) };
}

function timesOf(
  { schema: { features }, values, place }: MatrixData,
  name: string,
): (row: number) => number {
  const index = features.findIndex(
    (feature) => feature.name === name && feature.levels === undefined,
  );
  if (index < 0) {
    throw new GbtError(
      "MISSING_COLUMN",
      `${showOption("time")} must name a feature of numbers or dates, but it is ${show(name)}.${didYouMean(
        name,
        features.map((one) => one.name).filter((one) => one !== name),
      )}`,
    );
  }
  return (row) => {
    const value = isSparse(values)
      ? sparseValue(values, row, index)
      : values[row * features.length + index];
    if (!Number.isNaN(value)) return value;
    throw new GbtError(
      "INVALID_FEATURE",
      `At ${place(row)}, the time in ${showColumn(name)} is missing. Correct it, or remove the row.`,
    );
  };
}

/** The rows that a fold trains on and is scored on. The others get no weight, so no values are copied. */
export function foldData(
  data: MatrixData,
  { split, parts }: Folds,
  fold: number,
): [training: MatrixData, scored: MatrixData] {
  const [training, scored] = [0, 1].map(
    () => data.weights?.slice() ?? new Float32Array(data.rows).fill(1),
  );
  clearWeights(parts, fold, split === "time", training, scored);
  return [
    { ...data, weights: training },
    { ...data, weights: scored },
  ];
}

function clearWeights(
  parts: Int8Array,
  fold: number,
  inTime: boolean,
  training: Float32Array,
  scored: Float32Array,
): void {
  for (let row = 0; row < parts.length; row++) {
    if (parts[row] !== fold) scored[row] = 0;
    if (inTime ? parts[row] >= fold : parts[row] === fold) training[row] = 0;
  }
}

/** The real cause, if a fold's labels were refused because it alone has just one class to learn from. */
export function lacksClasses(
  error: unknown,
  data: MatrixData,
  folds: Folds,
  fold: number,
): GbtError | undefined {
  const labelsOf = ({ labels, weights }: MatrixData): number[] =>
    [...(labels ?? [])].filter((_, row) => weights?.[row] !== 0);
  if (!(error instanceof GbtError && error.code === "INVALID_LABEL")) return undefined;
  const [all, own] = [data, foldData(data, folds, fold)[0]].map(labelsOf);
  if (new Set(own).size > 1 || new Set(all).size < 2) return undefined;
  return new GbtError(
    "INVALID_SHAPE",
    `There are too few rows to hold any out: of ${counted(all.length, "row")}, a ${folds.split} fold leaves ` +
      `${own.length} to learn from, all of one class. Give more rows of each class, or use train, which holds out none.`,
    { cause: error },
  );
}
