import {
  type ClassLabel,
  GbtError,
  isSoftmaxLink,
  remark,
  show,
  showColumn,
  showOption,
} from "@gbt/core";
import { type Model, needsFloat64, type Tree } from "@gbt/model";
import { type ExportOptions, exportPlan, withFittingInterval } from "../exporting/options.js";
import { bounds, eitherClass } from "../formulas/decisions.js";
import { type Cells, FeatureFormulas } from "../formulas/features.js";
import { logistic } from "../formulas/links.js";
import { onnxArithmetic } from "./arithmetic.js";
import { forest } from "./forest.js";
import { Graph, type Value } from "./graph.js";
import { onnxCells } from "./inputs.js";
import { applyLink } from "./links.js";
import { type DataType, encodeModel, type Port } from "./protobuf.js";

/** The options of `toOnnx`. */
export interface OnnxOptions extends ExportOptions {
  /** Take every number as a float64. By default only the columns that float32 cannot hold are. */
  readonly float64?: boolean;
}

const OPTIONS = {
  float64: { type: "boolean", default: false, help: "Take every number as a float64." },
} as const;

/** A Protobuf message holds 2 GiB, and a node takes up to 50 bytes of that. */
const MOST_NODES = 40_000_000;

/** The bytes of an .onnx file, with an input for each column and an output for each kind of prediction. */
export function toOnnx(given: Model, options: OnnxOptions = {}): Uint8Array<ArrayBuffer> {
  const { trees, warn, settings } = exportPlan(given, options, OPTIONS);
  checkSize(given, trees);
  const model = withFittingInterval(given, trees, warn, "file");
  const graph = new Graph();
  const cells = onnxCells(graph, model, settings.float64, warn);
  for (const [port, value] of outputsOf(graph, model, trees, cells)) {
    const name = graph.output(port, value);
    if (name !== port.name)
      remark(
        warn,
        "EXPORT",
        `Column ${showColumn(port.name)} is an input, so the output of that name is ${show(name)}.`,
      );
  }
  const { classes, defaultOutput } = model;
  return encodeModel(
    graph.finish({ defaultOutput, ...(classes && { classes: JSON.stringify(classes) }) }),
  );
}

function checkSize({ outputs }: Model, trees: readonly Tree[]): void {
  let nodes = 0;
  for (const { left, output, categories = [] } of trees) {
    nodes += left.length * (output === "all" ? 1 + outputs / 4 : 1);
    for (const { codes } of categories) nodes += 2 * codes.length;
  }
  if (nodes > MOST_NODES)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `This model is too large for an ONNX file, which holds 2 GiB. Export fewer rounds with ${showOption("rounds")}.`,
    );
}

function outputsOf(
  graph: Graph,
  model: Model,
  trees: readonly Tree[],
  cells: Cells<Value>,
): [Port, Value][] {
  const { link, outputs, classes, interval, rules, schema, linear } = model;
  const math = onnxArithmetic(graph);
  const features = new FeatureFormulas(model, math, cells);
  const all = [...model.baseMargin.keys()];
  const type = needsFloat64(rules) ? "double" : "float";

  // The trees' operator gives float32, so an origin is added afterwards.
  const starts =
    schema.baseMarginColumns?.map((name) => cells.number({ name })) ??
    (type === "double" ? model.baseMargin.map((base) => math.sum(base, [])) : undefined);
  let sum = forest(graph, model, features, trees, starts ? all.map(() => 0) : model.baseMargin);
  for (const more of [starts, linear && all.map((k) => features.linearTerm(k) as Value)])
    if (more) sum = math.apply(sum, "+", graph.join("double", more));
  const margin = graph.cast(sum, type);

  const scaled = rules.marginScale ? math.apply(margin, "*", rules.marginScale) : margin;
  const linked = applyLink(graph, math, link, scaled, outputs);
  const likeliest = (): Value => graph.node("ArgMax", "int64", [scaled], { axis: { int: 1 } });
  const found: [Port, Value][] = [
    [{ name: "margin", type, width: outputs }, margin],
    link === "argmax"
      ? [{ name: "value", type, width: 1 }, likeliest()]
      : [{ name: "value", type, width: outputs }, linked],
  ];
  if (classes) {
    const probability = { name: "probability", type, width: classes.length } as const;
    if (isSoftmaxLink(link)) found.push([probability, linked]);
    if (link === "logistic")
      found.push([
        probability,
        graph.join(type, [logistic(math, math.apply(0, "-", scaled)), linked]),
      ]);
    const index =
      classes.length === 2
        ? eitherClass(
            math,
            model,
            all.map((k) => graph.column(margin, k)),
          )
        : likeliest();
    const labels = labelList(graph, classes);
    const label = graph.node("Gather", labels.type, [labels, graph.cast(index, "int64")]);
    found.push([{ name: "class", type: labels.type, width: 1 }, label]);
  }
  if (interval) {
    const value = graph.cast(linked, type);
    const spread = forest(graph, model, features, interval.trees, [0]);
    const three = graph.join(type, [value, ...bounds(math, interval, value, spread)]);
    found.push([{ name: "interval", type, width: 3 }, three]);
  }
  return found;
}

function labelList(graph: Graph, classes: readonly ClassLabel[]): Value {
  const are = (kind: string): boolean => classes.every((label) => typeof label === kind);
  const numbers: DataType = classes.every(Number.isSafeInteger) ? "int64" : "double";
  if (are("number")) return graph.list(numbers, classes);
  return are("boolean") ? graph.list("bool", classes) : graph.list("string", classes.map(String));
}
