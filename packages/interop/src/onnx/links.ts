import type { Link } from "@gbt/core";
import type { Arithmetic } from "../formulas/arithmetic.js";
import { expectiles, logistic } from "../formulas/links.js";
import type { Graph, Value } from "./graph.js";

/** Takes and gives a tensor of shape [N, outputs]. "argmax" gives probabilities here, as "softmax" does. */
export function applyLink(
  graph: Graph,
  math: Arithmetic<Value>,
  link: Link,
  margins: Value,
  outputs: number,
): Value {
  const { type } = margins;
  switch (link) {
    case "identity":
      return margins;
    case "logistic":
      return logistic(math, margins);
    case "exp":
      return math.call("exp", margins);
    case "square":
      return math.apply(margins, "*", math.call("abs", margins));
    case "step":
      return math.when(0, "<", margins, 1, 0);
    case "softmax":
    case "argmax":
      return graph.node("Softmax", type, [margins]);
    case "sorted":
      return graph.node("TopK", type, [margins, graph.list("int64", [outputs])], {
        largest: { int: 0 },
      });
    case "expectile": {
      const columns = Array.from({ length: outputs }, (_, k) => graph.column(margins, k));
      return graph.join("double", expectiles(math, columns));
    }
  }
}
