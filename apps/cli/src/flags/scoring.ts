// The flags of the commands that score labelled data.
import type { EvaluateOptions } from "@gbt/kit";
import type { Command } from "commander";
import type { ModelFlags } from "./model.js";
import {
  addMetricAliases,
  addParameter,
  commaList,
  DROP_HELP,
  METRICS_HELP,
  numberOr,
  once,
} from "./values.js";

const METRIC_PARAMETERS = [
  "huberSlope",
  "quantileAlpha",
  "expectileAlpha",
  "aftLossDistribution",
  "aftLossDistributionScale",
  "ndcgExpGain",
  "labelGain",
  "relevanceCutoff",
];

export const BY_HELP =
  "also score the rows of each value of this column; qid for a LibSVM file's queries";

export interface ScoringFlags extends EvaluateOptions, ModelFlags {
  readonly target?: string;
}

export function addScoringFlags(command: Command): Command {
  command.option("--metrics <names>", `${METRICS_HELP} (default: the objective's)`, commaList);
  addMetricAliases(command);
  return addLabelFlags(command, "the column of ranking groups");
}

/** Those of them that do not name the metrics. */
export function addLabelFlags(command: Command, groupHelp: string): Command {
  command
    .option("--target <columns>", "the labels (default: those used in training)", once)
    .option("--group <column>", `${groupHelp} (default: the one used in training)`)
    .option("--weight <column>", "the column of row weights")
    .option("--drop-invalid-rows", DROP_HELP);
  for (const name of METRIC_PARAMETERS)
    addParameter(command, name, "Settings of metrics (default: those of training):");
  return command;
}

export function addDecisionFlags(command: Command): Command {
  return command
    .option(
      "--positive-class <label>",
      "the class that the metrics speak of (default: the model's)",
    )
    .option(
      "--threshold <x>",
      "the probability from which it is predicted (default: the model's)",
      numberOr,
    );
}
