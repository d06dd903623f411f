import type { Rounds } from "@gbt/kit";
import type { Command } from "commander";
import { addParameter, commaList } from "./flags.js";
import { addReadFlags, DATA_HELP, type ReadFlags } from "./reading.js";

/** The flags of the commands that use a saved model. */
export interface ModelFlags extends ReadFlags {
  readonly rounds?: Rounds;
  readonly missing?: readonly string[];
  readonly pandasCategorical?: readonly string[];
  readonly strict?: boolean;
  readonly threads?: number;
}

export function addModelFile(command: Command): Command {
  return command
    .argument(
      "<model>",
      "a model of gbt, XGBoost (JSON or UBJSON) or LightGBM (text); gzipped or not",
    )
    .option("--missing <words>", "more words or numbers that mean a value is missing", commaList)
    .option(
      "--pandas-categorical <columns>",
      "for a LightGBM model that leaves it in doubt: the columns that were categories in pandas",
      commaList,
    );
}

export function addModelArgument(command: Command): Command {
  return addModelFile(command).option(
    "--rounds <which>",
    "best (default), all, or a count",
    (text) => (/^\d+$/.test(text) ? Number(text) : text),
  );
}

export function addModelFlags(command: Command, data = "<data>"): Command {
  addModelArgument(command)
    .argument(data, DATA_HELP)
    .option(
      "--strict",
      "refuse categories not seen in training, instead of treating them as missing",
    );
  addParameter(command, "threads");
  return addReadFlags(command);
}
