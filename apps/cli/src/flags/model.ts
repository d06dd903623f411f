import type { Rounds } from "@gbt/kit";
import type { Command } from "commander";
import { addReadFlags, DATA_HELP, type ReadFlags } from "./reading.js";
import { addParameter, commaList } from "./values.js";

/** The flags of the commands that use a saved model. */
export interface ModelFlags extends ReadFlags {
  readonly rounds?: Rounds;
  readonly missing?: readonly string[];
  readonly pandasCategorical?: readonly string[];
  readonly strict?: boolean;
  readonly threads?: number;
}

const MODEL_HELP = "a model of gbt, XGBoost (JSON or UBJSON) or LightGBM (text); gzipped or not";

function addImportFlags(command: Command): Command {
  return command
    .option("--missing <words>", "more words or numbers that mean a value is missing", commaList)
    .option(
      "--pandas-categorical <columns>",
      "for a LightGBM model that leaves it in doubt: the columns that were categories in pandas",
      commaList,
    );
}

function addRoundsFlag(command: Command): Command {
  return command.option("--rounds <which>", "best (default), all, or a count", (text) =>
    /^\d+$/.test(text) ? Number(text) : text,
  );
}

export function addModelFile(command: Command): Command {
  return addImportFlags(command.argument("<model>", MODEL_HELP));
}

export function addModelArgument(command: Command): Command {
  return addRoundsFlag(addModelFile(command));
}

export function addModelFlags(command: Command, data = "<data>"): Command {
  return addPredictionFlags(command.argument("<model>", MODEL_HELP), data);
}

/** The same, for a command that has its own arguments for models. */
export function addPredictionFlags(command: Command, data = "<data>"): Command {
  addRoundsFlag(addImportFlags(command))
    .argument(data, DATA_HELP)
    .option(
      "--strict",
      "refuse categories not seen in training, instead of treating them as missing",
    );
  addParameter(command, "threads");
  return addReadFlags(command);
}
