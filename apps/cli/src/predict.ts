import { outputNames } from "@gbt/explain";
import type { Model, Output } from "@gbt/kit";
import { predictBatches } from "@gbt/predict";
import type { Command } from "commander";
import type { ModelFlags } from "./model-flags.js";
import { addRowsFlags, type RowsFlags, writeRows } from "./rows/write.js";

/** A batch's results hold at most about this many numbers. */
export const BATCH_RESULTS = 1 << 22;

interface PredictFlags extends RowsFlags {
  readonly output?: Output;
}

export function addPredict(program: Command, signal: AbortSignal): void {
  const command = program
    .command("predict")
    .description("write one row of predictions for each row of the data")
    .option(
      "--output <kind>",
      "class, probability, value, interval, margin or leaf (default: the model's own)",
    );
  addRowsFlags(command).action((modelPath: string, dataPath: string, flags: PredictFlags) =>
    writeRows([modelPath, dataPath], flags, signal, (model, read, options) => {
      const output = options.output ?? model.defaultOutput;
      const names = columnNames(model, output, options);
      const batches = predictBatches(
        model,
        read(Math.ceil(BATCH_RESULTS / (names.length + 1))),
        options,
      );
      return {
        names,
        batches,
        indices: output === "leaf" || (output === "value" && model.link === "argmax"),
        labels: output === "class" ? model.classes : undefined,
      };
    }),
  );
}

function columnNames(model: Model, output: Output, { rounds }: ModelFlags): string[] {
  // Any row shows how many numbers each has, even when the data has none.
  const blank = model.schema.features.map(() => null);
  const { length } = [
    model.predict(blank, { output, rounds, baseMargin: model.baseMargin }),
  ].flat();
  if (output === "interval") return ["prediction", "lower", "upper"];
  if (output === "leaf") return Array.from({ length }, (_, i) => `tree_${i}`);
  if (output === "value" && model.link === "argmax") return ["class_index"];
  const stem = output === "margin" ? "margin" : "prediction";
  if (length === 1) return [stem];
  return model.classes && output !== "margin"
    ? model.classes.map(String)
    : outputNames(model).map((name) => `${stem}_${name}`);
}
