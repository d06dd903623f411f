import { type EvaluateOptions, evaluate, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import {
  addMetricAliases,
  addModelFlags,
  addParameter,
  commaList,
  DROP_HELP,
  METRICS_HELP,
  type ReadFlags,
  targetsIn,
} from "./flags.js";
import { formatScore, printFields, warn } from "./terminal.js";

const METRIC_PARAMETERS = [
  ...["huberSlope", "quantileAlpha", "expectileAlpha"],
  ...["aftLossDistribution", "aftLossDistributionScale", "ndcgExpGain"],
];

interface EvalFlags extends EvaluateOptions, ReadFlags {
  readonly target?: string;
  readonly json?: boolean;
}

export function addEval(program: Command, signal: AbortSignal): void {
  const command = program
    .command("eval")
    .description("score a model on labelled data")
    .option("--metrics <names>", `${METRICS_HELP} (default: the objective's)`, commaList)
    .option("--target <columns>", "the labels (default: those used in training)")
    .option("--group <column>", "the column of ranking groups (default: the one used in training)")
    .option("--weight <column>", "the column of row weights")
    .option("--drop-invalid-rows", DROP_HELP)
    .option("--json", "print the scores as JSON");
  addMetricAliases(command);
  for (const name of METRIC_PARAMETERS)
    addParameter(command, name, "Settings of metrics (default: those of training):");
  addModelFlags(command).action(
    async (
      modelPath: string,
      dataPath: string,
      { json, format, indexBase, ...options }: EvalFlags,
    ) => {
      const model = await readModel(modelPath);
      const table = await readTable(dataPath, { format, indexBase, signal, onWarning: warn });
      const target = targetsIn(table, options.target);
      const scores = await evaluate(model, table, { ...options, target, signal, onWarning: warn });
      if (json) console.log(JSON.stringify(scores));
      else printFields(Object.entries(scores).map(([name, score]) => [name, formatScore(score)]));
    },
  );
}
