import type { WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  type Given,
  resolveParameters,
  warnOnConsole,
} from "@gbt/core/internal";
import type { DMatrix, TableLike } from "@gbt/dmatrix";
import { allocateValues, checkBaseMargins, conform } from "@gbt/dmatrix/internal";
import type { Model, PredictOptions } from "@gbt/model";
import { checkModel, resolveOutput, treesIn, widthOf } from "@gbt/model/internal";
import { runtimeParameters, withExecutor } from "@gbt/runtime/internal";
import { walk } from "./walk.js";

export interface PredictMatrixOptions extends PredictOptions, Given<typeof runtimeParameters> {
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Told of categories not seen in training. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

const OPTIONS = {
  ...runtimeParameters,
  output: {},
  rounds: {},
  strict: {},
  signal: {},
  onWarning: {},
};

/**
 * Predicts every row, exactly as `model.predict` would. The result is row-major, and a class comes
 * as its index in `model.classes`. Named columns are matched by name; extra ones are not read.
 */
export async function predictMatrix(
  model: Model,
  data: DMatrix | TableLike,
  options: PredictMatrixOptions = {},
): Promise<Float32Array> {
  checkModel(model);
  const named = canonicalOptions(options, OPTIONS);
  const { threads } = resolveParameters(runtimeParameters, named);
  const { strict, signal, onWarning = warnOnConsole, ...wanted }: PredictMatrixOptions = named;
  checkType("strict", strict, "boolean");
  checkType("onWarning", onWarning, "function");
  checkSignal(signal);
  const output = resolveOutput(model, wanted.output);
  const trees = treesIn(model, wanted.rounds);

  const { absent } = model.rules;
  const rows = conform(data, model.schema, { labelled: false, absent, strict, onWarning });
  checkBaseMargins(rows, model.outputs);
  const result = allocateValues(rows.rows, output === "leaf" ? trees : widthOf(model, output));
  if (result.length > 0) {
    await withExecutor({ threads, signal, onWarning }, (executor) =>
      walk(model, rows, output, trees, result, executor),
    );
  }
  return result;
}
