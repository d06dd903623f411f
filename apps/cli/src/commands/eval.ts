import { evaluate, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import { addModelFlags } from "../flags/model.js";
import { splitReadFlags } from "../flags/reading.js";
import { addDecisionFlags, addScoringFlags, BY_HELP, type ScoringFlags } from "../flags/scoring.js";
import { targetsIn } from "../flags/values.js";
import { positiveFieldFor } from "../summaries/model.js";
import { printSegments } from "../summaries/segments.js";
import { formatScore, printFields, warn } from "../terminal/print.js";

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
        ...positiveFieldFor(
          options.positiveClass ?? model.schema.positiveClass,
          Object.keys(scores),
        ),
      ]);
      if (divided) printSegments(by as string, divided.segments);
    },
  );
}
