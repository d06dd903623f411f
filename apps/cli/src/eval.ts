import { type EvaluateOptions, evaluate, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import {
  addMetricAliases,
  addParameter,
  commaList,
  DROP_HELP,
  METRICS_HELP,
  numberOr,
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

/** The metrics that would be different for the other class. */
const OF_POSITIVE_CLASS = /^(aucpr|precision|recall|f1|error@.*)$/;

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
    .option("--json", "print the scores as JSON")
    .option(
      "--positive-class <label>",
      "the class that the metrics speak of (default: the model's)",
    )
    .option(
      "--threshold <x>",
      "the probability from which it is predicted (default: the model's)",
      numberOr,
    );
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
      if (json) return console.log(JSON.stringify(scores));
      const positive = options.positiveClass ?? model.schema.positiveClass;
      const named =
        positive !== undefined && Object.keys(scores).some((name) => OF_POSITIVE_CLASS.test(name));
      printFields([
        ...Object.entries(scores).map(([name, score]) => [name, formatScore(score)] as const),
        ...(named ? [["positive", String(positive)] as const] : []),
      ]);
    },
  );
}
