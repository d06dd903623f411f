// The files that a model can be written as.
import { toOnnx, toSql, toTypeScript, toXGBoost } from "@gbt/interop";
import { type Model, saveModelLines } from "@gbt/kit";

type Write = (model: Model, options: never) => string | Uint8Array;

const WRITERS = {
  onnx: toOnnx,
  sql: toSql,
  ts: toTypeScript,
  xgboost: toXGBoost,
} satisfies Record<string, Write>;

export type ExportFormat = keyof typeof WRITERS;

export function modelFile(model: Model): Blob {
  return new Blob([...saveModelLines(model)], { type: "application/json" });
}

/** The writer checks its own options. */
export function exportFile(model: Model, format: ExportFormat, options: object): Blob {
  return new Blob([WRITERS[format](model, options as never) as BlobPart]);
}
