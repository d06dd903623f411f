// A table's predictions: in words for the page, and as the file that `gbt predict` writes.
import { shortestFloat32 } from "@gbt/core";
import { csvField, keptNames, writtenCells } from "@gbt/io";
import { type Model, type Output, predictMatrix, type Table } from "@gbt/kit";
import { predictionNames } from "@gbt/predict";
import { percent } from "../wording.js";
import type { LabelFormat } from "./label-format.js";
import { type OnWarning, QUIET, unlessRefused } from "./outcome.js";

const ROWS_PER_PART = 10_000;

export interface Predicted {
  readonly text: string;
  /** How sure it is. */
  readonly note?: string;
  /** For a class: its index. */
  readonly index?: number;
}

/** The outputs that are worth a download. The first is the usual one. */
export function outputsOf(model: Model): Output[] {
  const has = (output: Output): boolean =>
    unlessRefused(() => predictionNames(model, { output })) !== undefined;
  return (
    model.classes ? (["class", "probability"] as const) : (["interval", "value"] as const)
  ).filter(has);
}

/** Predicts every row, and gives the words for any. */
export async function predictionsOf(
  model: Model,
  table: Table,
  { value: write }: LabelFormat,
  onWarning: OnWarning,
): Promise<(row: number) => Predicted> {
  const [output, further] = outputsOf(model);
  const values = await predictMatrix(model, table, { output, onWarning });
  const { classes } = model;
  if (classes) {
    const chances = further && (await predictMatrix(model, table, { ...QUIET, output: further }));
    return (row) => ({
      index: values[row],
      text: String(classes[values[row]]),
      note: chances && likelihood(chances[row * classes.length + values[row]]),
    });
  }
  const names = predictionNames(model, { output });
  return (row) => {
    const texts = Array.from(values.subarray(row * names.length, (row + 1) * names.length), write);
    if (output === "interval") return { text: texts[0], note: `from ${texts[1]} to ${texts[2]}` };
    return { text: texts.join("; "), note: names.length > 1 ? names.join("; ") : undefined };
  };
}

/** Rounding must not make a certainty. */
function likelihood(probability: number): string {
  if (probability < 0.001) return "under 0.1% likely";
  return `${probability > 0.999 ? "over 99.9%" : percent(probability)} likely`;
}

/** `keep` names the table's columns that come before the predictions. */
export async function predictionsFile(
  model: Model,
  table: Table,
  output: Output,
  keep: readonly string[],
): Promise<Blob> {
  const values = await predictMatrix(model, table, { ...QUIET, output });
  const names = predictionNames(model, { output });
  const textOf = (value: number): string => {
    if (output === "class") return csvField(String(model.classes?.[value]));
    if (Number.isNaN(value)) return "";
    return String(values instanceof Float32Array ? shortestFloat32(value) : value);
  };
  const parts = [`${[...keptNames(keep, names), ...names].map((name) => csvField(name)).join()}\n`];
  for (let first = 0; first < table.rows; first += ROWS_PER_PART) {
    const part = table.slice(first, Math.min(first + ROWS_PER_PART, table.rows));
    const kept = keep.map((name) => writtenCells(part.column(name), part.rows));
    const lines = Array.from({ length: part.rows }, (_, row) => {
      const at = (first + row) * names.length;
      const own = Array.from(values.subarray(at, at + names.length), textOf);
      return `${[...kept.map((cells) => csvField(cells[row] ?? "")), ...own].join()}\n`;
    });
    parts.push(lines.join(""));
  }
  return new Blob(parts, { type: "text/csv" });
}
