import { type ColumnDrift, type DriftOptions, drift, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import { addModelFile, type ModelFlags } from "../flags/model.js";
import { addReadFlags, DATA_HELP, readIfGiven, splitReadFlags } from "../flags/reading.js";
import { commaList, numberOr } from "../flags/values.js";
import { EXIT } from "../terminal/exit-status.js";
import { plural, printFields, warn } from "../terminal/print.js";

interface DriftFlags extends ModelFlags, Omit<DriftOptions, "reference"> {
  readonly json?: boolean;
  readonly reference?: string;
}

export function addDrift(program: Command, signal: AbortSignal): void {
  const command = program
    .command("drift")
    .description(
      `compare new rows with those that a model learned from; exits with ${EXIT.checkFailed} if they differ`,
    );
  addModelFile(command)
    .argument("<data>", DATA_HELP)
    .option("--reference <file>", "rows to compare with, in place of the model's profile")
    .option("--ignore <columns>", "columns that are expected to change", commaList)
    .option("--max-shift <x>", "the largest shift that is no drift (default: 0.1)", numberOr)
    .option(
      "--max-rate-change <x>",
      "likewise, for the share of missing, unseen or out-of-range values (default: 0.05)",
      numberOr,
    )
    .option("--json", "print every column's measures as JSON");
  addReadFlags(command).action(async (modelPath: string, dataPath: string, flags: DriftFlags) => {
    const [reading, { json, missing, pandasCategorical, reference, ...options }] =
      splitReadFlags(flags);
    const model = await readModel(modelPath, { missing, pandasCategorical, signal });
    const context = { signal, onWarning: warn };
    const result = await drift(
      model,
      await readTable(dataPath, { ...reading, model, ...context }),
      {
        ...options,
        ...context,
        reference: await readIfGiven(reference, { ...reading, model, ...context }),
      },
    );
    if (result.drifted) process.exitCode = EXIT.checkFailed;
    if (json) return console.log(JSON.stringify(result));
    const changed = result.columns.filter(({ changes }) => changes.length > 0);
    const verdict = result.drifted
      ? `Drift in ${changed.length} of ${plural(result.columns.length, "column")}`
      : `No drift${changed.length > 0 ? " in the columns that the model uses" : ""}`;
    console.log(
      `${verdict}, on ${plural(result.rows, "row")} against ${plural(result.trainingRows, "training row")}.`,
    );
    if (changed.length === 0) return;
    console.log();
    printFields(changed.map((own) => [own.column, `${relianceText(own)}  ${own.description}`]));
  });
}

function relianceText({ used, reliance }: ColumnDrift): string {
  return (used ? `${(100 * reliance).toFixed(1)}% of gain` : "not used").padStart(
    "100.0% of gain".length,
  );
}
