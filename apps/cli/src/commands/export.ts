import {
  GbtError,
  type Model,
  type Output,
  type Rounds,
  readModel,
  saveModelLines,
  toOnnx,
  toSql,
  toTypeScript,
  toTypes,
  toXGBoost,
} from "@gbt/kit";
import { type Command, Option } from "commander";
import type { Format } from "../files/names.js";
import { checkOutput } from "../files/output-path.js";
import { writeResult } from "../files/write-result.js";
import { addModelArgument } from "../flags/model.js";
import { warn as onWarning } from "../terminal/print.js";
import { flagOf } from "../terminal/spelling.js";

/** The flags that only some formats take. */
interface FormatFlags {
  readonly rounds?: Rounds;
  readonly dialect: "sqlite" | "postgres" | "duckdb";
  readonly table?: string;
  readonly schema?: string;
  readonly output?: Output;
  readonly float64?: boolean;
  readonly strict?: boolean;
}

interface Target {
  readonly format: Format;
  readonly takes: readonly (keyof FormatFlags)[];
  write(model: Model, flags: FormatFlags): Iterable<string | Uint8Array>;
}

const TARGETS = {
  onnx: {
    format: "ONNX",
    takes: ["rounds", "float64"],
    write: (model, flags) => [toOnnx(model, { ...flags, onWarning })],
  },
  sql: {
    format: "SQL",
    takes: ["rounds", "dialect", "table", "schema", "output"],
    write: (model, flags) => [toSql(model, { ...flags, onWarning })],
  },
  ts: {
    format: "TypeScript",
    takes: ["rounds", "strict"],
    write: (model, flags) => [toTypeScript(model, { ...flags, onWarning })],
  },
  types: { format: "TypeScript", takes: [], write: (model) => [toTypes(model)] },
  xgboost: {
    format: "JSON",
    takes: ["rounds"],
    write: (model, flags) => [toXGBoost(model, { ...flags, onWarning })],
  },
  gbt: { format: "JSON", takes: [], write: saveModelLines },
} satisfies Record<string, Target>;

interface ExportFlags extends FormatFlags {
  readonly to: keyof typeof TARGETS;
  readonly missing?: readonly string[];
  readonly pandasCategorical?: readonly string[];
  readonly out?: string;
}

export function addExport(program: Command, signal: AbortSignal): void {
  const command = program
    .command("export")
    .description("write a model as ONNX, SQL, TypeScript, its types, XGBoost JSON or a gbt file")
    .addOption(
      new Option("--to <format>", "what to write")
        .choices(Object.keys(TARGETS))
        .makeOptionMandatory(),
    )
    .option("-o, --out <file>", "where to write it (default: standard output)")
    .addOption(
      new Option("--dialect <engine>", "sql: the engine that will run it").choices([
        "sqlite",
        "postgres",
        "duckdb",
      ]),
    )
    .option("--table <name>", "sql: the table or view to score (default: data)")
    .option("--schema <name>", "sql: the schema that holds it")
    .option(
      "--output <kind>",
      "sql: class, probability, value, interval, margin or leaf (default: the model's own)",
    )
    .option("--float64", "onnx: take every number as a float64")
    .option("--strict", "ts: let only the categories seen in training compile");
  addModelArgument(command).action(
    async (path: string, { to, out, missing, pandasCategorical, ...flags }: ExportFlags) => {
      const { format, write }: Target = TARGETS[to];
      for (const name of Object.keys(flags)) checkTaken(to, name as keyof FormatFlags);
      if (out !== undefined && out !== "-") await checkOutput(out, { formats: [format] }, [path]);
      if (out === undefined && format === "ONNX" && process.stdout.isTTY)
        throw new GbtError(
          "INVALID_PARAMETER",
          "ONNX is not text. Name a file, as in -o model.onnx.",
        );
      const model = await readModel(path, { missing, pandasCategorical, signal });
      await writeResult(out, write(model, flags), signal);
    },
  );
}

function checkTaken(to: string, name: keyof FormatFlags): void {
  const takers = Object.entries<Target>(TARGETS).flatMap(([own, { takes }]) =>
    takes.includes(name) ? own : [],
  );
  if (takers.includes(to)) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${flagOf(name)} is for --to ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(takers)}, not ${to}. Leave it out.`,
  );
}
