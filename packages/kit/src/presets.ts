// What `fit` derives and trains under each preset.
import {
  type Declarations,
  GbtError,
  isSparse,
  LIMITS,
  type Objective,
  showColumns,
  showOption,
  taskOf,
  type Warning,
} from "@gbt/core";
import { messageOf } from "@gbt/core/internal";
import { type DMatrix, dataOf } from "@gbt/dmatrix";
import { classesUnder, FEW_LEVELS, MOST_TARGETS } from "@gbt/features/internal";
import type { FitModelOptions } from "@gbt/tune";
import { dividesFreely, usedRows } from "@gbt/tune/internal";
import type { TrainOptions } from "./train.js";

export const presetParameters = {
  preset: {
    type: "choice",
    choices: ["default", "best"],
    default: "default",
    help: "default gives one plain model, quickly. best derives features from categories, dates and text, and blends several.",
  },
} as const satisfies Declarations;

type Settings = Record<string, unknown>;

/** XGBoost tries one category against the rest up to this many levels, and beyond that divides them freely. */
const USUAL_ONE_HOT = 4;
/** A free division fits noise on this few rows; and up to the second count, unless each level has so many on average. */
const FREE_DIVISION = { leastRows: 2000, safeRows: 10_000, rowsPerLevel: 50 };
const ONE_HOT = { maxCatToOnehot: LIMITS.levels };
const FREE = { maxCatToOnehot: USUAL_ONE_HOT };

/** Up to so many rows and columns, finer bins cost little. They keep a number's special values apart, such as the amounts at which a rule applies. */
const FINE_BINS = { rows: 15_000, columns: 50, maxBin: 1024 };

/** What `fit` tries, of the settings that only kit knows. It keeps the best. */
export function variantsFor(
  matrix: DMatrix,
  objective: Objective,
  options: TrainOptions,
  derives: boolean,
): Settings[] {
  const { values, rows } = dataOf(matrix);
  const isFine =
    rows <= FINE_BINS.rows &&
    matrix.columns <= FINE_BINS.columns &&
    !isSparse(values) &&
    options.treeMethod !== "exact";
  return categoryVariants(matrix, objective, derives ? options : { derive: [], ...options }).map(
    (own) => ({
      ...own,
      ...(isFine && { maxBin: FINE_BINS.maxBin }),
    }),
  );
}

function categoryVariants(
  matrix: DMatrix,
  objective: Objective,
  options: TrainOptions,
): Settings[] {
  const { maxCatToOnehot, derive } = options;
  if (maxCatToOnehot !== undefined || dividesFreely(options)) return [{}];
  const levels = matrix.schema.features.map((feature) => feature.levels ?? 0);
  if (!levels.some((count) => count > USUAL_ONE_HOT)) return [{}];
  const free = mayDivide(matrix) ? [FREE] : [];
  // A mean label says little of a place in a ranking or of censored times, and nothing of the classes that get none.
  const suitsMeans =
    ["regression", "classification"].includes(taskOf(objective)) &&
    classesUnder(objective) <= MOST_TARGETS &&
    !isSparse(dataOf(matrix).values);
  if (!suitsMeans || derive !== undefined) return [ONE_HOT, ...free];
  if (!levels.some((count) => count > FEW_LEVELS)) return [ONE_HOT];
  // Only a free division finds the categories in which other features act alike.
  return [{ derive: "categories", ...ONE_HOT }, ...free];
}

function mayDivide(matrix: DMatrix): boolean {
  const rows = usedRows(dataOf(matrix)).length;
  const { leastRows, safeRows, rowsPerLevel } = FREE_DIVISION;
  const areFull = matrix.schema.features.every(({ levels = 0 }) => levels * rowsPerLevel <= rows);
  return rows > safeRows || (rows > leastRows && areFull);
}

/** By name, what each changes of the usual settings. They differ, so that their errors do. */
export function membersFor(matrix: DMatrix, options: TrainOptions): FitModelOptions["members"] {
  if (options.rateDrop || options.oneDrop)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("preset")} best cannot go with DART, whose rounds cannot be cut. Leave one out.`,
    );
  const { maxDepth, maxLeaves, growPolicy, treeMethod } = options;
  const derive = (steps: string): Settings =>
    isSparse(dataOf(matrix).values) ? {} : { derive: steps };
  const all = derive("categories,pairs,dates,arithmetic,linear");
  const bins = (maxBin: number): Settings => (treeMethod === "exact" ? {} : { maxBin });
  const divides =
    options.maxCatToOnehot === undefined &&
    mayDivide(matrix) &&
    matrix.schema.features.some(({ levels = 0 }) => levels > FEW_LEVELS);
  const isSized = (maxDepth ?? maxLeaves ?? growPolicy) !== undefined;
  // A large table's usual trees grow leaf by leaf already, and suit it.
  const trees = (usual: Settings, own: Settings): Settings =>
    isSized || usual.maxLeaves ? {} : own;
  const leaves = (count: number): Settings => ({
    growPolicy: "lossguide",
    maxDepth: 0,
    maxLeaves: count,
  });
  const times = (usual: Settings, name: string, factor: number): Settings => ({
    [name]: Number((factor * (usual[name] as number)).toPrecision(2)),
  });
  return {
    "all features": (usual) => ({
      ...all,
      ...bins(256),
      ...trees(usual, leaves(24)),
      colsampleBynode: 0.3,
    }),
    "light penalties": (usual) => ({
      ...derive("categories,dates"),
      ...trees(usual, leaves(16)),
      ...times(usual, "lambda", 1 / 15),
      ...times(usual, "minChildWeight", 1e-3),
      minDataInLeaf: 4,
      colsampleBynode: 0.6,
    }),
    "random thresholds": (usual) => ({
      ...all,
      ...bins(64),
      ...trees(usual, { maxDepth: 7, ...times(usual, "eta", 1.3) }),
      extraTrees: true,
      colsampleBynode: 0.5,
    }),
    ...(divides && { "sets of categories": () => ({ ...derive("dates"), ...FREE }) }),
  };
}

/** What the default preset makes little of. */
export function suggestionFor(
  { schema }: DMatrix,
  unusedText: readonly string[],
): Warning | undefined {
  const dates = schema.features
    .filter(({ notation }) => notation?.kind === "date")
    .map(({ name }) => name);
  const parts = [
    unusedText.length > 0 && `the free text in ${showColumns(unusedText)}`,
    dates.length > 0 && `the dates in ${showColumns(dates)}`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  return {
    code: "SETTINGS",
    ...messageOf(`${showOption("preset")} best would get more from ${parts.join(", and from ")}.`),
  };
}
