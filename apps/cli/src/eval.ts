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
import { BY_HELP, printSegments } from "./segments.js";
import { formatScore, printFields, warn } from "./terminal.js";

const METRIC_PARAMETERS = [
  ...["huberSlope", "quantileAlpha", "expectileAlpha"],
  ...[
    "aftLossDistribution",
    "aftLossDistributionScale",
    "ndcgExpGain",
    "labelGain",
    "relevanceCutoff",
  ],
];

/** The metrics that would be different for the other class. */
const OF_POSITIVE_CLASS = /^(aucpr|precision|recall|f1|error@.*)$/;

export interface ScoringFlags extends EvaluateOptions, ModelFlags {
  readonly target?: string;
}

/** The flags of the commands that score labelled data. */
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

/** The line that names the positive class, if any of these metrics depends on it. */
export function positiveField(positive: unknown, metrics: readonly string[]): [string, string][] {
  return positive !== undefined && metrics.some((name) => OF_POSITIVE_CLASS.test(name))
    ? [["positive", String(positive)]]
    : [];
}

export function addEval(program: Command, signal: AbortSignal): void {
  const command = program
    .command("eval")
    .description("score a model on labelled data")
    .option("--by <column>", BY_HELP)
    .option("--json", "print the scores as JSON");
  addModelFlags(addScoringFlags(addDecisionFlags(command))).action(
    async (
      modelPath: string,
      dataPath: string,
      {
        json,
        by,
        missing,
        pandasCategorical,
        ...flags
      }: ScoringFlags & { json?: boolean; by?: string },
    ) => {
      const [reading, given] = splitReadFlags(flags);
      const model = await readModel(modelPath, { missing, pandasCategorical, signal });
      const table = await readTable(dataPath, { ...reading, model, signal, onWarning: warn });
      const options = { ...given, target: targetsIn(table, given.target), signal, onWarning: warn };
      const divided =
        by === undefined ? undefined : await evaluate(model, table, { ...options, by });
      const scores = divided?.scores ?? (await evaluate(model, table, options));
      if (json) return console.log(JSON.stringify(divided ?? scores));
      printFields([
        ...Object.entries(scores).map(([name, score]) => [name, formatScore(score)] as const),
        ...positiveField(options.positiveClass ?? model.schema.positiveClass, Object.keys(scores)),
      ]);
      if (divided) printSegments(by as string, divided.segments);
    },
  );
}
