import { once } from "node:events";
import { shortestFloat32 } from "@gbt/core";
import { writeAtomically } from "@gbt/io";
import { GbtError, type Model, type Output, predictMatrix, readModel, readTable } from "@gbt/kit";
import type { Command } from "commander";
import { csvField } from "./csv.js";
import { checkOutput } from "./files.js";
import { addModelFlags, commaList, type ModelFlags } from "./flags.js";
import { warn } from "./terminal.js";

const CELLS_PER_WRITE = 16_384;

interface PredictFlags extends ModelFlags {
  readonly out?: string;
  readonly output?: Output;
  readonly keep?: readonly string[];
}

export function addPredict(program: Command, signal: AbortSignal): void {
  const command = program
    .command("predict")
    .description("write one CSV row of predictions for each row of the data")
    .option("-o, --out <file>", "where to write them (default: standard output)")
    .option(
      "--output <kind>",
      "class, probability, value, margin or leaf (default: the model's own)",
    )
    .option("--keep <columns>", "input columns to copy before the predictions", commaList);
  addModelFlags(command).action((model: string, data: string, flags: PredictFlags) =>
    run(model, data, flags, signal),
  );
}

async function run(
  modelPath: string,
  dataPath: string,
  flags: PredictFlags,
  signal: AbortSignal,
): Promise<void> {
  const { out: given, keep = [], format, indexBase, ...options } = flags;
  const out = given === "-" ? undefined : given;
  if (out !== undefined) await checkOutput(out, [modelPath, dataPath]);
  const model = await readModel(modelPath);
  const table = await readTable(dataPath, { format, indexBase, signal, onWarning: warn });
  const kept = keep.map((name) => table.column(name, "to keep"));
  const values = await predictMatrix(model, table, { ...options, signal, onWarning: warn });

  const output = options.output ?? model.defaultOutput;
  const names = columnNames(model, output, options);
  const clash = keep.find((name, i) => names.includes(name) || keep.indexOf(name) < i);
  if (clash !== undefined) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `The output would have two columns named ${JSON.stringify(clash)}. Take it out of --keep.`,
    );
  }
  const labels =
    output === "class" ? model.classes?.map((label) => csvField(String(label))) : undefined;

  function* lines(): Generator<string> {
    yield `${[...keep, ...names].map(csvField).join(",")}\n`;
    const step = Math.ceil(CELLS_PER_WRITE / (names.length + 1));
    for (let first = 0; first < table.rows; first += step) {
      let text = "";
      for (let row = first; row < Math.min(table.rows, first + step); row++) {
        const fields = kept.map((column) => csvField(column.text(row) ?? ""));
        for (let i = row * names.length; i < (row + 1) * names.length; i++) {
          fields.push(labels ? labels[values[i]] : String(shortestFloat32(values[i])));
        }
        text += `${fields.join(",")}\n`;
      }
      yield text;
    }
  }

  if (out !== undefined) return writeAtomically(out, lines(), { signal });
  for (const text of lines()) {
    if (!process.stdout.write(text)) await once(process.stdout, "drain", { signal });
  }
}

function columnNames(model: Model, output: Output, { rounds }: ModelFlags): string[] {
  const numbered = (stem: string, length: number): string[] =>
    Array.from({ length }, (_, i) => `${stem}_${i}`);
  // Any row shows how many numbers each has, even when the data has none.
  const blank = model.schema.features.map(() => null);
  const width = [model.predict(blank, { output, rounds, baseMargin: model.baseMargin })].flat()
    .length;
  if (output === "leaf") return numbered("tree", width);
  if (output === "value" && model.link === "argmax") return ["class_index"];
  const stem = output === "margin" ? "margin" : "prediction";
  if (width === 1) return [stem];
  if (model.classes)
    return model.classes.map((label) => (output === "margin" ? `margin_${label}` : String(label)));
  const { quantileAlpha, expectileAlpha } = model.objective.parameters;
  const meanings = [quantileAlpha ?? expectileAlpha ?? model.schema.target].flat();
  return new Set(meanings).size === width
    ? meanings.map((meaning) => `${stem}_${meaning}`)
    : numbered(stem, width);
}
