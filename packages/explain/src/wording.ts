// How numbers, names and splits are written, in text and in pictures.
import { type Feature, type Notation, positiveIndex, shortestFloat32 } from "@gbt/core";
import { type Model, outputNames, type Tree } from "@gbt/model";
import {
  DAY_MILLISECONDS,
  dateText,
  positionOf,
  treeView,
  valueAtPosition,
} from "@gbt/model/internal";

/** Text for HTML or SVG, as content or as an attribute. */
export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
}

/** Spells out control characters, which XML forbids and a terminal would obey. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function shortened(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

export function rounded(value: number, digits = 4): string {
  return String(Number(value.toPrecision(digits)));
}

/** With commas from five digits on, so that a year has none. */
export function numberText(value: number, digits = 15): string {
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-4 || size >= 1e15)
      ? Number(value.toPrecision(digits)).toExponential()
      : size >= 1e4
        ? rounded(value, digits).replace(/^-?\d+/, (whole) =>
            whole.replace(/\B(?=(\d{3})+$)/g, ","),
          )
        : rounded(value, digits);
  return Number.isFinite(value) ? text.replace(/^-/, "−") : String(value);
}

/** A count, or a sum of weights. */
export function grouped(count: number): string {
  return count < 100 ? numberText(count, 3) : Math.round(count).toLocaleString("en");
}

/** "1 row", "12,000 rows". */
export function countText(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** To a tenth of a point, but never rounded to none or all. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return share < 1 && share >= 0.9995 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

/** A value of a column, as a date or with its unit if the column wrote it so. */
export function valueText(notation: Notation | undefined, value: number, digits?: number): string {
  return notation?.kind === "date" && Math.abs(value) < 1e6
    ? dateOf(value)
    : notation?.unit === "%"
      ? `${numberText(100 * value, digits)}%`
      : notation?.kind === "time"
        ? `${numberText(value, digits)} h`
        : numberText(value, digits);
}

/** Whether the model's one margin speaks against its positive class. Explanations then turn its sign. */
export function explainsNegation({ schema, outputs }: Model): boolean {
  return outputs === 1 && positiveIndex(schema) === 0;
}

/** What an output's SHAP values add up to: "log odds of yes". */
export function marginName(model: Model, output: number): string {
  if (model.outputs > 1) return `margin of ${outputNames(model)[output]}`;
  if (model.rules.marginScale) return "margin";
  if (model.link === "square") return "square root of the prediction";
  if (model.link === "logistic")
    return `log odds of ${model.classes?.[positiveIndex(model.schema)] ?? 1}`;
  if (explainsNegation(model)) return `margin of ${model.schema.positiveClass}`;
  return model.link === "exp"
    ? "log of the prediction"
    : model.link === "step"
      ? "margin"
      : "prediction";
}

/** To the minute; or if `exactly`, to the millisecond. */
export function dateOf(days: number, exactly = false): string {
  if (exactly)
    return dateText(new Date(Math.round(days * DAY_MILLISECONDS))).replace(
      /T(.*?)(\.000)?Z/,
      " $1",
    );
  return dateText(new Date(Math.round(days * 1440) * 60_000)).replace(/T(.{5}).*/, " $1");
}

/** The shortest number that the trees see as this float32. */
export function valueShown({ origins }: Feature, stored: number): number {
  if (!origins) return shortestFloat32(stored);
  const value = valueAtPosition(origins, stored);
  for (let digits = 1; digits < 17 && Number.isFinite(value); digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(positionOf(origins, short)) === stored) return short;
  }
  return value;
}

/** The test at a split, less its feature's name, and whether the rows that pass it go left. */
export function testAt(
  model: Model,
  tree: Tree,
  node: number,
  mostListed: number,
): { test: string; yesIsLeft: boolean } {
  const { schema, rules } = treeView(model);
  const set = tree.categories?.find((entry) => entry.node === node);
  if (!set) {
    const feature = schema.features[tree.feature[node]];
    const threshold = tree.threshold[node];
    const shown = valueShown(feature, threshold);
    if (feature.notation?.kind === "date" && Math.abs(shown) < 1e6) {
      const date = feature.origins
        ? dateOf(valueAtPosition(feature.origins, threshold), true)
        : dateOf(threshold);
      return { test: `< ${date}`, yesIsLeft: true };
    }
    // A float64 threshold is the one just above the last value that goes left.
    const test = rules.precision === "float32" ? `< ${shown}` : `≤ ${rounded(threshold, 12)}`;
    return { test, yesIsLeft: true };
  }
  const { categories } = schema.features[tree.feature[node]];
  const listed = set.codes.slice(0, mostListed).map((code) => categories?.[code] ?? code);
  const more = set.codes.length - listed.length;
  return {
    test: `in {${listed.join(", ")}${more > 0 ? `, +${more}` : ""}}`,
    yesIsLeft: set.side === "left",
  };
}

export function leafValues(
  { outputs }: Model,
  { output, value, weight = 1 }: Tree,
  node: number,
): number[] {
  const width = output === "all" ? outputs : 1;
  return value.slice(node * width, (node + 1) * width).map((entry) => entry * weight);
}
