// What `fit` derives and trains under each preset.
import {
  type Declarations,
  GbtError,
  isSparse,
  type Objective,
  showColumns,
  showOption,
  taskOf,
  type Warning,
} from "@gbt/core";
import { messageOf } from "@gbt/core/internal";
import { type DMatrix, dataOf } from "@gbt/dmatrix";
import { dividesFreely, FEW_LEVELS, MOST_TARGETS } from "@gbt/features/internal";
import type { Members } from "../fit/blend/blend.js";
import type { Options } from "../learner.js";
import { classesUnder } from "../rows/classes.js";
import { usedRows } from "../rows/columns.js";
import type { FinderSettings, TrainingOptions } from "./trainer.js";

export const presetParameters = {
  preset: {
    type: "choice",
    choices: ["default", "best"],
    default: "default",
    help: "default gives one plain model, quickly. best derives features from categories, dates and text, and blends several.",
  },
} as const satisfies Declarations;

/** A free division fits noise on this few rows; and up to the second count, unless each level has so many on average. */
const FREE_DIVISION = { leastRows: 2000, safeRows: 10_000, rowsPerLevel: 50 };

/** Up to so many rows and columns, finer bins cost little. They keep a number's special values apart, such as the amounts at which a rule applies. */
const FINE_BINS = { rows: 15_000, columns: 50, count: 1024 };

/**
 * A blend averages many models, which smooths out the noise of longer steps, and of trees that each
 * see a share of the features. With fewer columns, a share would leave too few to interact.
 */
const BLENDED = { etaFactor: 1.2, treeShare: 0.6, leastColumns: 6 };

/** What `fit` tries, beyond the booster's own settings. It keeps the best. */
export function variantsFor(
  matrix: DMatrix,
  objective: Objective,
  options: TrainingOptions,
  finder: FinderSettings,
  derives: boolean,
): Options[] {
  const { values, rows } = dataOf(matrix);
  const isFine = rows <= FINE_BINS.rows && matrix.columns <= FINE_BINS.columns && !isSparse(values);
  return categoryVariants(
    matrix,
    objective,
    derives ? options : { derive: [], ...options },
    finder,
  ).map((own) => ({
    ...own,
    ...(isFine && finder.bins(FINE_BINS.count, options)),
  }));
}

function categoryVariants(
  matrix: DMatrix,
  objective: Objective,
  options: TrainingOptions,
  finder: FinderSettings,
): Options[] {
  const { derive } = options;
  const { oneHot, freeDivision, mostOneHot } = finder;
  if (finder.isDivisionGiven(options) || dividesFreely(options)) return [{}];
  const levels = matrix.schema.features.map((feature) => feature.levels ?? 0);
  if (!levels.some((count) => count > mostOneHot)) return [{}];
  const free = mayDivide(matrix) ? [freeDivision] : [];
  // A mean label says little of a place in a ranking or of censored times, and nothing of the classes that get none.
  const suitsMeans =
    ["regression", "classification"].includes(taskOf(objective)) &&
    classesUnder(objective) <= MOST_TARGETS &&
    !isSparse(dataOf(matrix).values);
  if (!suitsMeans || derive !== undefined) return [oneHot, ...free];
  if (!levels.some((count) => count > FEW_LEVELS)) return [oneHot];
  // Only a free division finds the categories in which other features act alike.
  return [{ derive: "categories", ...oneHot }, ...free];
}

function mayDivide(matrix: DMatrix): boolean {
  const rows = usedRows(dataOf(matrix)).length;
  const { leastRows, safeRows, rowsPerLevel } = FREE_DIVISION;
  const areFull = matrix.schema.features.every(({ levels = 0 }) => levels * rowsPerLevel <= rows);
  return rows > safeRows || (rows > leastRows && areFull);
}

/** By name, what each changes of the usual settings. They differ, so that their errors do. */
export function membersFor(
  matrix: DMatrix,
  options: TrainingOptions,
  finder: FinderSettings,
): Members {
  if (options.rateDrop || options.oneDrop)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("preset")} best cannot go with DART, whose rounds cannot be cut. Leave one out.`,
    );
  const { maxDepth, maxLeaves, growPolicy } = options;
  const derive = (steps: string): Options =>
    isSparse(dataOf(matrix).values) ? {} : { derive: steps };
  const all = derive("categories,pairs,dates,arithmetic,linear");
  const bins = (count: number): Options => finder.bins(count, options);
  const divides =
    !finder.isDivisionGiven(options) &&
    mayDivide(matrix) &&
    matrix.schema.features.some(({ levels = 0 }) => levels > FEW_LEVELS);
  const isSized = (maxDepth ?? maxLeaves ?? growPolicy) !== undefined;
  const leaves = (count: number): Options => ({
    growPolicy: "lossguide",
    maxDepth: 0,
    maxLeaves: count,
  });
  const times = (usual: Options, name: string, factor: number): Options => ({
    [name]: Number((factor * (usual[name] as number)).toPrecision(2)),
  });
  // A large table's usual trees grow leaf by leaf already, and suit it.
  const trees = (usual: Options, own: Options, etaFactor = 1): Options =>
    isSized || usual.maxLeaves
      ? {}
      : { ...own, ...times(usual, "eta", BLENDED.etaFactor * etaFactor) };
  /** So many of all the features at a node. */
  const sampling = (usual: Options, share: number): Options =>
    usual.colsampleBytree || options.colsampleBynode || matrix.columns < BLENDED.leastColumns
      ? { colsampleBynode: share }
      : {
          colsampleBytree: BLENDED.treeShare,
          colsampleBynode: Number((share / BLENDED.treeShare).toFixed(2)),
        };
  return {
    // Short of time, this one is trained alone, so each of its trees sees every feature.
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
      ...trees(usual, { maxDepth: 7 }, 1.3),
      extraTrees: true,
      ...sampling(usual, 0.5),
    }),
    ...(divides && {
      "sets of categories": (usual) => ({
        ...derive("dates"),
        ...trees(usual, {}),
        ...finder.freeDivision,
      }),
    }),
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
  const template = `${showOption("preset")} best would get more from ${parts.join(", and from ")}.`;
  return { code: "SETTINGS", ...messageOf(template) };
}
