// One input for each of the model's columns.
import {
  type Feature,
  remark,
  show,
  showColumn,
  showColumns,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { type Model, needsFloat64 } from "@gbt/model";
import type { Cells } from "../formulas/features.js";
import { readCategory } from "./categories.js";
import type { Graph, Value } from "./graph.js";

const UNITS: Readonly<Record<string, string>> = {
  date: "days since 1970-01-01 UTC",
  time: "hours",
};

/** Adds the inputs, those of base margins last. */
export function onnxCells(
  graph: Graph,
  { schema, derived = [], rules }: Model,
  float64: boolean,
  warn: WarningHandler,
): Cells<Value> {
  const { features, missing = [], baseMarginColumns = [] } = schema;
  const sources = new Set(
    derived.flatMap(({ columns }) => columns.map((column) => features[column])),
  );
  const needsDigits = (feature: Feature): boolean =>
    !!feature.origins || (feature.notation?.kind === "date" && sources.has(feature));
  const inputs = new Map<string, Value>();
  const add = (feature: Feature, isWide: boolean): void => {
    const { name, categories, content, notation } = feature;
    if (inputs.has(name)) return;
    const type = categories || content ? "string" : float64 || isWide ? "double" : "float";
    const input = graph.input({ name, type, width: 1, description: UNITS[notation?.kind ?? ""] });
    inputs.set(name, input);
    if (input.name !== name)
      remark(
        warn,
        "EXPORT",
        `ONNX cannot call an input ${showColumn(name)}, so it is ${show(input.name)}.`,
      );
  };
  for (const feature of features) add(feature, needsDigits(feature));
  for (const name of baseMarginColumns) add({ name }, needsFloat64(rules));

  const named = (test: (feature: Feature) => boolean): string =>
    showColumns(features.filter(test).map(({ name }) => name));
  for (const [kind, unit] of Object.entries(UNITS)) {
    const columns = named(({ notation }) => notation?.kind === kind);
    if (columns) remark(warn, "EXPORT", `Give ONNX ${columns} as ${unit}.`);
  }
  const wide = named(needsDigits);
  if (wide && !float64)
    remark(
      warn,
      "EXPORT",
      `Give ONNX ${wide} as float64: the model reads more digits there than float32 holds.`,
    );
  if (rules.precision === "float64" && !float64)
    remark(
      warn,
      "EXPORT",
      "The model compares in float64, and the inputs are float32. Rounding a value to that can move it " +
        `across a threshold. For inputs that keep all digits, turn ${showOption("float64")} on.`,
    );

  const inputOf = ({ name }: Feature): Value => inputs.get(name) as Value;
  return {
    language: "ONNX",
    number: inputOf,
    category: (feature) => readCategory(graph, inputOf(feature), feature, missing),
  };
}
