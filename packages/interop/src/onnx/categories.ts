// Finds a category by its text. ONNX can change the case of A to Z and no more, so other likely spellings are listed.
import type { Feature } from "@gbt/core";
import { categoryCode } from "@gbt/model";
import {
  asciiLower,
  codeOfText,
  LONE_SURROGATE,
  likelySpellings,
  UNSEEN,
  valueSpellings,
} from "../formulas/spellings.js";
import type { Graph, Value } from "./graph.js";

type Entry = readonly [text: string, code: number];

/** The code, −1 for an unseen category, or NaN. */
export function readCategory(
  graph: Graph,
  input: Value,
  feature: Feature,
  missing: readonly string[],
): Value {
  const meaning = (text: string): Entry => [text, codeOfText(feature, missing, text)];
  const likely = ["", ...(feature.categories ?? []).flatMap(likelySpellings)].map(meaning);
  const all = [...likely, ...missing.map(meaning), ...valueSpellings(feature, missing)].filter(
    ([text, code]) => code !== UNSEEN && !LONE_SURROGATE.test(text),
  );
  if (!feature.caseless) return lookUp(graph, input, all);

  // A word is missing only as it was declared, so those are among the exceptions.
  const lowered = all
    .map(([text]) => asciiLower(text))
    .map((text): Entry => [text, categoryCode(feature, text)]);
  const byLowerCase = new Map(lowered.filter(([, code]) => code !== UNSEEN));
  const code = lookUp(graph, lowerCase(graph, input), [...byLowerCase]);
  const exceptions = all.filter(
    ([text, own]) => !Object.is(own, byLowerCase.get(asciiLower(text))),
  );
  if (exceptions.length === 0) return code;
  const exception = lookUp(graph, input, exceptions);
  const isUsual = graph.node("Equal", "bool", [exception, graph.scalar("float", UNSEEN)]);
  return graph.node("Where", "float", [isUsual, code, exception]);
}

function lookUp(graph: Graph, texts: Value, entries: readonly Entry[]): Value {
  const codes = new Map(entries);
  return graph.node("LabelEncoder", "float", [texts], {
    keys_strings: { strings: [...codes.keys()] },
    values_floats: { floats: [...codes.values()] },
    default_float: { float: UNSEEN },
  });
}

/** The operator takes a list, which may not be empty, so one more text is added and then dropped. */
function lowerCase(graph: Graph, texts: Value): Value {
  const [first, last, second] = [0, -1, 1].map((index) => graph.list("int64", [index]));
  const node = (operator: string, inputs: Value[], attributes = {}): Value =>
    graph.node(operator, "string", inputs, attributes);
  const list = node("Concat", [node("Squeeze", [texts, second]), graph.list("string", ["a"])], {
    axis: { int: 0 },
  });
  const lowered = node("StringNormalizer", [list], {
    case_change_action: { string: "LOWER" },
    is_case_sensitive: { int: 1 },
    // The only one that every host has.
    locale: { string: "C" },
  });
  return node("Unsqueeze", [node("Slice", [lowered, first, last]), second]);
}
