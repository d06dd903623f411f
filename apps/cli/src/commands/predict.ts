import type { Output } from "@gbt/kit";
import { predictBatches, predictionNames } from "@gbt/predict";
import type { Command } from "commander";
import { addRowsFlags, BATCH_RESULTS, type RowsFlags, writeRows } from "../rows/write.js";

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
      const names = predictionNames(model, options);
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
