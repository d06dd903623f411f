import { resolve } from "node:path";
import { GbtError, readModel, report } from "@gbt/kit";
import type { Command } from "commander";
import { addScoringFlags, type ScoringFlags } from "./eval.js";
import { writeResult } from "./files.js";
import { targetsIn } from "./flags.js";
import { refuseIdle } from "./inspect.js";
import { addModelFlags } from "./model-flags.js";
import { checkOutput, outputPath, REPORT } from "./output-file.js";
import { readIfGiven, splitReadFlags } from "./reading.js";
import { printFields, warn } from "./terminal.js";

interface ReportFlags extends ScoringFlags {
  readonly out?: string;
  readonly title?: string;
  readonly heldOut?: boolean;
}

export function addReport(program: Command, signal: AbortSignal): void {
  const command = program
    .command("report")
    .description("write one self-contained HTML page about a model, and how it does on some data")
    .option("-o, --out <file>", `where to write it (default: ${REPORT.name})`)
    .option("--title <text>", "the page's heading")
    .option("--held-out", "say that the model was not trained on these rows")
    .option("--no-held-out", "say that it was");
  addModelFlags(addScoringFlags(command), "[data]").action(
    async (
      modelPath: string,
      dataPath: string | undefined,
      { out: given, missing, pandasCategorical, ...flags }: ReportFlags,
    ) => {
      const [reading, options] = splitReadFlags(flags);
      refuseIdle(dataPath === undefined && { ...reading, strict: options.strict }, "without data");
      const out = given === "-" ? given : await outputPath(given, REPORT, [modelPath, dataPath]);
      const model = await readModel(modelPath, { missing, pandasCategorical, signal });
      const table = await readIfGiven(dataPath, { ...reading, model, signal, onWarning: warn });
      const target = table ? targetsIn(table, options.target) : options.target;
      await writeResult(
        out,
        [await report(model, table, { ...options, target, signal, onWarning: warn })],
        signal,
      );
      if (out !== "-") printFields([["saved", out]]);
    },
  );
}

/** For `fit --report`, before any training. */
export async function checkReportPath(
  path: string,
  modelPath: string,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  if (resolve(path) === resolve(modelPath))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${path} is where the model is saved. Give --report another path.`,
    );
  await checkOutput(path, REPORT, [...inputs, modelPath], "--report");
}
