// The types of a model's rows. Users' text appears only inside string literals, never in a comment or a name.
import type { Feature, Schema } from "@gbt/core";
import { categoryValues } from "../formulas/spellings.js";

/** JSON, with the characters that could end a script element or a line escaped. */
export function literal(value: unknown): string {
  return JSON.stringify(value).replace(
    /[<\u2028\u2029]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export interface RowStyle {
  /** Whether a category must be one that training saw. */
  readonly strict: boolean;
  /** Whether a time may be a number of hours. */
  readonly hours: boolean;
}

export function rowInterface(
  { features, missing = [], baseMarginColumns = [] }: Schema,
  style: RowStyle,
): string {
  const starts = new Set(baseMarginColumns);
  const fields = features
    .filter(({ name }) => !starts.has(name))
    .map((feature) => {
      const types = new Set([...cellTypes(feature, missing, style), "null"]);
      return `${literal(feature.name)}: ${[...types].join(" | ")}`;
    });
  const lines = [...fields, ...Array.from(starts, (name) => `${literal(name)}: number`)];
  return `export interface Row {\n${lines.map((line) => `  readonly ${line};\n`).join("")}}`;
}

/** A column that was written as text in training may be so again. */
function cellTypes(
  feature: Feature,
  missing: readonly string[],
  { strict, hours }: RowStyle,
): string[] {
  const { categories, notation, content, empty } = feature;
  if (content === "tags") return ["readonly (string | number | null)[]"];
  if (content === "vector") return ["ArrayLike<number | null>"];
  if (categories && strict && !empty)
    return [...categories, ...categoryValues(feature), ...missing].map(literal);
  if (categories || content || empty) return ["string", "number", "boolean"];
  const kind = notation?.kind ?? "number";
  const types =
    kind === "date" ? ["Date"] : kind !== "time" ? ["number", "boolean"] : hours ? ["number"] : [];
  return [...types, ...(notation ? ["string"] : missing.map(literal))];
}
