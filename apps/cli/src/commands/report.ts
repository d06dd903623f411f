import { readModel, report } from "@gbt/kit";
import type { Command } from "commander";
import { outputPath, REPORT } from "../files/output-path.js";
import { writeResult } from "../files/write-result.js";
import { addModelFlags } from "../flags/model.js";
import { readIfGiven, splitReadFlags } from "../flags/reading.js";
import { addScoringFlags, type ScoringFlags } from "../flags/scoring.js";
import { refuseUnusedFlags, targetsIn } from "../flags/values.js";
import { printFields, warn } from "../terminal/print.js";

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
      refuseUnusedFlags(
        dataPath === undefined && { ...reading, strict: options.strict },
        "without data",
      );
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
