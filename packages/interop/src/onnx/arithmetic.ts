import type { Arithmetic } from "../formulas/arithmetic.js";
import type { Graph, Value } from "./graph.js";

const OPERATORS = { "+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "<": "Less", "=": "Equal" };
const FUNCTIONS = { abs: "Abs", floor: "Floor", exp: "Exp", ln: "Log" };

/** A term is a tensor of shape [N, 1], which is widened to float64 when it is first computed with. */
export function onnxArithmetic(graph: Graph): Arithmetic<Value> {
  const wide = (term: Value | number): Value =>
    typeof term === "number" ? graph.scalar("double", term) : graph.cast(term, "double");
  const where = (test: Value, then: Value | number, otherwise: Value | number): Value =>
    graph.node("Where", "double", [test, wide(then), wide(otherwise)]);
  const apply: Arithmetic<Value>["apply"] = (a, operator, b) => {
    const first = typeof a === "number" && typeof b === "number" ? apply(graph.zeros(), "+", a) : a;
    return graph.node(OPERATORS[operator], "double", [wide(first), wide(b)]);
  };
  return {
    apply,
    call: (name, term) => graph.node(FUNCTIONS[name], "double", [wide(term)]),
    when: (a, comparison, b, then, otherwise) =>
      where(graph.node(OPERATORS[comparison], "bool", [wide(a), wide(b)]), then, otherwise),
    ifMissing: (term, fallback) => where(graph.node("IsNaN", "bool", [wide(term)]), fallback, term),
    float32: (term) => graph.cast(term, "float"),
    sum: (start, [first = 0, ...rest]: readonly (Value | number)[]) =>
      rest.reduce<Value>((total, term) => apply(total, "+", term), apply(start, "+", first)),
    element: (values, index) =>
      graph.node("Gather", "double", [graph.list("double", values), graph.cast(index, "int64")]),
    indexOf: (keys, key) =>
      keys.length === 0
        ? graph.zeros()
        : graph.node("LabelEncoder", "int64", [graph.cast(key, "int64")], {
            keys_int64s: { ints: keys },
            values_int64s: { ints: [...keys.keys()] },
            default_int64: { int: keys.length },
          }),
    rank(bounds, term) {
      if (bounds.length === 0) return graph.zeros();
      const passed = graph.node("GreaterOrEqual", "bool", [
        wide(term),
        graph.list("double", bounds),
      ]);
      return graph.node("ReduceSum", "float", [
        graph.cast(passed, "float"),
        graph.list("int64", [1]),
      ]);
    },
  };
}
