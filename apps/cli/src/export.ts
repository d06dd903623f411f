import {
  GbtError,
  type Rounds,
  readModel,
  saveModelLines,
  toTypeScript,
  toXGBoost,
} from "@gbt/kit";
import { type Command, Option } from "commander";
import { writeResult } from "./files.js";
import { addModelArgument } from "./model-flags.js";
import { checkOutput } from "./output-file.js";
import { warn } from "./terminal.js";

interface ExportFlags {
  readonly to: "xgboost" | "ts" | "gbt";
  readonly missing?: readonly string[];
  readonly pandasCategorical?: readonly string[];
  readonly out?: string;
  readonly rounds?: Rounds;
}

export function addExport(program: Command, signal: AbortSignal): void {
  const command = program
    .command("export")
    .description("write a model as XGBoost JSON, as a TypeScript module, or as a gbt file")
    .addOption(
      new Option("--to <format>", "what to write")
        .choices(["xgboost", "ts", "gbt"])
        .makeOptionMandatory(),
    )
    .option("-o, --out <file>", "where to write it (default: standard output)");
  addModelArgument(command).action(
    async (path: string, { to, out, rounds, missing, pandasCategorical }: ExportFlags) => {
      if (to === "gbt" && rounds !== undefined)
        throw new GbtError(
          "INVALID_PARAMETER",
          "A gbt file holds every round and marks the best. Leave --rounds out.",
        );
      const formats = [to === "ts" ? "TypeScript" : "JSON"] as const;
      if (out !== undefined && out !== "-") await checkOutput(out, { formats }, [path]);
      const model = await readModel(path, { missing, pandasCategorical, signal });
      if (to === "gbt") return writeResult(out, saveModelLines(model), signal);
      const write = { xgboost: toXGBoost, ts: toTypeScript }[to];
      await writeResult(out, [write(model, { rounds, onWarning: warn })], signal);
    },
  );
}
