import { type EvaluateOptions, evaluate, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import { addMetricAliases, addModelFlags, commaList, DROP_HELP, METRICS_HELP } from "./flags.js";
import { formatScore, printFields, warn } from "./terminal.js";

interface EvalFlags extends EvaluateOptions {
  readonly json?: boolean;
}

export function addEval(program: Command, signal: AbortSignal): void {
  const command = program
    .command("eval")
    .description("score a model on labelled data")
    .option("--metrics <names>", `${METRICS_HELP} (default: the objective's)`, commaList)
    .option("--target <column>", "the column of labels (default: the one used in training)")
    .option("--weight <column>", "the column of row weights")
    .option("--drop-invalid-rows", DROP_HELP)
    .option("--json", "print the scores as JSON");
  addMetricAliases(command);
  addModelFlags(command).action(
    async (modelPath: string, dataPath: string, { json, ...options }: EvalFlags) => {
      const model = await readModel(modelPath);
      const table = await readTable(dataPath, { signal, onWarning: warn });
      const scores = await evaluate(model, table, { ...options, signal, onWarning: warn });
      if (json) console.log(JSON.stringify(scores));
      else printFields(Object.entries(scores).map(([name, score]) => [name, formatScore(score)]));
    },
  );
}
