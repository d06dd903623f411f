// What train, fit, cv and tune share: their flags, and reading the data.
import {
  checkOptions,
  GbtError,
  parameters,
  type ReadOptions,
  readModel,
  readTable,
  type Table,
  type TrainOptions,
} from "@gbt/kit";
import { type Command, Option } from "commander";
import { readConfig } from "../files/config.js";
import { plural, warn } from "../terminal/print.js";
import type { Progress } from "../terminal/progress.js";
import { addReadFlags, DATA_HELP, type ReadFlags, splitReadFlags } from "./reading.js";
import {
  addMetricAliases,
  addParameter,
  booleanOr,
  commaList,
  DROP_HELP,
  METRICS_HELP,
  once,
  targetsIn,
} from "./values.js";

export interface TrainingFlags extends ReadFlags {
  readonly target?: string;
  readonly config?: string;
  readonly initModel?: string;
  readonly xgbModel?: string;
  readonly xgb_model?: string;
}

export function addTrainingFlags(command: Command): Command {
  command
    .argument("<data...>", DATA_HELP)
    .option(
      "--target <columns>",
      "the column to predict (not for LibSVM); or several, or a time's two bounds",
      once,
    )
    .option("--metrics <names>", METRICS_HELP, commaList)
    .option("--weight <column>", "the column of row weights")
    .option("--group <column>", "the column of query ids, or of rows that belong together")
    .option("--absent <meaning>", "what a LibSVM file leaves out: missing (default) or zero")
    .option(
      "--base-margin <columns>",
      "the column where each margin starts, or one per class",
      commaList,
    )
    .option(
      "--features <columns>",
      "the only columns to learn from, separated by commas",
      commaList,
    )
    .option("--ignore <columns>", "columns to leave out, separated by commas", commaList)
    .option(
      "--categorical <columns>",
      "columns to keep as categories, whatever they look like",
      commaList,
    )
    .option("--numeric <columns>", "columns whose digits are amounts, not codes", commaList)
    .option(
      "--text [columns]",
      "columns of free text, whose words are to be scored; alone, all that look like it",
      commaList,
    )
    .option(
      "--lists [columns]",
      "columns of lists of tags or of vectors, which are to be scored; alone, all such",
      commaList,
    )
    .option("--missing <words>", "more words or numbers that mean a value is missing", commaList)
    .option(
      "--missing-in-target <true|false>",
      "whether those numbers are missing in the target too (default: if far from its other labels)",
      booleanOr,
    )
    .option("--drop-invalid-rows", DROP_HELP)
    .option("--init-model <file>", "a model to go on from, whose settings are the defaults")
    .option("--config <file>", "a JSON object of parameters; flags override it")
    .option("--json", "print the summary as JSON");
  for (const flag of ["--xgb-model", "--xgb_model"])
    command.addOption(new Option(`${flag} <file>`).hideHelp());
  addMetricAliases(addReadFlags(command));
  for (const name of Object.keys(parameters))
    addParameter(command, name, "Parameters (XGBoost's spellings, such as --max_depth, work too):");
  return command;
}

export interface TrainingInput {
  readonly table: Table;
  /** From the flags and --config together. */
  readonly options: TrainOptions;
  readonly reading: ReadOptions;
}

export function initModelPath({
  initModel,
  xgbModel,
  xgb_model,
}: TrainingFlags): string | undefined {
  return initModel ?? xgbModel ?? xgb_model;
}

export function checkOneStandardInput(paths: readonly (string | undefined)[]): void {
  if (paths.filter((path) => path === "-").length > 1)
    throw new GbtError(
      "INVALID_PARAMETER",
      "Standard input can be read only once. Give the others as files.",
    );
}

/** `flags` must no longer hold the command's own. Mistakes in them show before any data is read. */
export async function trainingOptionsOf(
  all: TrainingFlags,
  signal: AbortSignal,
  say = warn,
): Promise<Omit<TrainingInput, "table">> {
  const { config, initModel, xgbModel, xgb_model, ...flags } = all;
  const [readFlags, given] = splitReadFlags(flags);
  const { decimal, dateOrder, ...options } = {
    ...(config === undefined ? {} : await readConfig(config, signal)),
    ...checkOptions(given),
  };
  const onWarning = options.verbosity === 0 ? () => {} : say;
  const path = initModelPath(all);
  const model = path === undefined ? undefined : await readModel(path, { signal });
  return {
    reading: { decimal, dateOrder, ...readFlags, model, signal, onWarning },
    options: { ...options, initModel: model, signal, onWarning },
  };
}

export async function readTrainingInput(
  paths: readonly string[],
  flags: TrainingFlags,
  progress: Progress,
  signal: AbortSignal,
): Promise<TrainingInput> {
  const { options, reading } = await trainingOptionsOf(flags, signal);
  const table = await readWithProgress(paths, reading, progress);
  return {
    table,
    reading,
    options: { ...options, target: targetsIn(table, flags.target) ?? options.target },
  };
}

export async function readWithProgress(
  paths: readonly string[],
  reading: ReadOptions,
  progress: Progress,
): Promise<Table> {
  progress.show(`Reading ${listedFiles(paths)}…`);
  const table = await readTable(paths, reading);
  progress.show(`Preparing ${plural(table.rows, "row")}…`);
  return table;
}

export function listedFiles(paths: readonly string[]): string {
  return `${paths[0]}${paths.length > 1 ? " and the others" : ""}`;
}
