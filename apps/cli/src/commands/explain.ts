import { outputNames, shapBatches } from "@gbt/explain";
import { GbtError, type Model } from "@gbt/kit";
import type { Command } from "commander";
import { addRowsFlags, BATCH_RESULTS, type RowsFlags, writeRows } from "../rows/write.js";

interface ExplainFlags extends RowsFlags {
  readonly interactions?: boolean;
}

export function addExplain(program: Command, signal: AbortSignal): void {
  const command = program
    .command("explain")
    .description("write each row's SHAP values: one column per feature, then bias")
    .option("--interactions", "write one column per pair of features instead");
  addRowsFlags(command).action((modelPath: string, dataPath: string, flags: ExplainFlags) =>
    writeRows([modelPath, dataPath], flags, signal, (model, read, options) => {
      const names = columnNames(model, options.interactions);
      return {
        names,
        batches: shapBatches(model, read(Math.ceil(BATCH_RESULTS / names.length)), options),
      };
    }),
  );
}

function columnNames(model: Model, interactions = false): string[] {
  const features = model.schema.features.map(({ name }) => name);
  let bias = "bias";
  while (features.includes(bias)) bias += "_";
  const terms = [...features, bias];
  const count = model.outputs * terms.length * (interactions ? terms.length : 1);
  if (count > BATCH_RESULTS)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `The output would have ${count} columns, but the limit is ${BATCH_RESULTS}.`,
    );
  const own = interactions
    ? terms.flatMap((first) => terms.map((second) => `${first}*${second}`))
    : terms;
  return model.outputs === 1
    ? own
    : outputNames(model).flatMap((output) => own.map((name) => `${output}:${name}`));
}
