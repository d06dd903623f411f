import { type EvaluateOptions, evaluate, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import {
  addMetricAliases,
  addParameter,
  commaList,
  DROP_HELP,
  METRICS_HELP,
  once,
  targetsIn,
} from "./flags.js";
import { addModelFlags, type ModelFlags } from "./model-flags.js";
import { splitReadFlags } from "./reading.js";
import { formatScore, printFields, warn } from "./terminal.js";

const METRIC_PARAMETERS = [
  ...["huberSlope", "quantileAlpha", "expectileAlpha"],
  ...["aftLossDistribution", "aftLossDistributionScale", "ndcgExpGain"],
];

export interface ScoringFlags extends EvaluateOptions, ModelFlags {
  readonly target?: string;
}

/** The flags of the commands that score labelled data. */
export function addScoringFlags(command: Command): Command {
  command
    .option("--metrics <names>", `${METRICS_HELP} (default: the objective's)`, commaList)
    .option("--target <columns>", "the labels (default: those used in training)", once)
    .option("--group <column>", "the column of ranking groups (default: the one used in training)")
    .option("--weight <column>", "the column of row weights")
    .option("--drop-invalid-rows", DROP_HELP);
  addMetricAliases(command);
  for (const name of METRIC_PARAMETERS)
    addParameter(command, name, "Settings of metrics (default: those of training):");
  return command;
}

export function addEval(program: Command, signal: AbortSignal): void {
  const command = program
    .command("eval")
    .description("score a model on labelled data")
    .option("--json", "print the scores as JSON");
  addModelFlags(addScoringFlags(command)).action(
    async (
      modelPath: string,
      dataPath: string,
      { json, missing, pandasCategorical, ...flags }: ScoringFlags & { json?: boolean },
    ) => {
      const [reading, options] = splitReadFlags(flags);
      const model = await readModel(modelPath, { missing, pandasCategorical, signal });
      const table = await readTable(dataPath, { ...reading, model, signal, onWarning: warn });
      const target = targetsIn(table, options.target);
      const scores = await evaluate(model, table, { ...options, target, signal, onWarning: warn });
      if (json) console.log(JSON.stringify(scores));
      else printFields(Object.entries(scores).map(([name, score]) => [name, formatScore(score)]));
    },
  );
}
