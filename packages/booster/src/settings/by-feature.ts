// Settings that name features, in the forms that users write them.
import { counted, didYouMean, type Schema, show, showOption } from "@gbt/core";
import { refuse } from "./refuse.js";

/** JSON, or a Python tuple or list written the same way. Other text comes back as it is. */
export function parseStructure(given: unknown): unknown {
  if (typeof given !== "string") return given;
  for (const text of [
    given,
    given.replaceAll("(", "[").replaceAll(")", "]").replaceAll("'", '"').replace(/,\s*]/g, "]"),
  ]) {
    try {
      const value = JSON.parse(text);
      if (typeof value === "object" && value !== null) return value;
    } catch {}
  }
  return given;
}

export const splitList = (text: string, separator: string): string[] =>
  text.trim() === "" ? [] : text.split(separator).map((part) => part.trim());

/** Finds features by name or else, for a number or for digits, by index: that of the file, for LibSVM. */
export function featureLookup(option: string, schema: Schema): (given: unknown) => number {
  const { features, indexBase = 0 } = schema;
  const byName = new Map<unknown, number>(features.map(({ name }, index) => [name, index]));
  return (given) => {
    const index =
      byName.get(given) ??
      (/^\d+$/.test(String(given)) && !Array.isArray(given) ? Number(given) - indexBase : NaN);
    if (index >= 0 && index < features.length) return index;
    return refuse(
      `${showOption(option)} lists ${show(given)}, which is neither a feature's name nor an index from ${indexBase} to ${indexBase + features.length - 1}.` +
        (typeof given === "string" ? didYouMean(given, byName.keys() as Iterable<string>) : ""),
    );
  };
}

/**
 * Features' indices with their values, from [1, 0, -1], { price: -1 }, a Map, "(1,0,-1)", "1,0,-1" or
 * "price=-1,size=1". `example` is a value for the message about a list of the wrong length.
 */
export function entriesByFeature(
  option: string,
  given: string | object,
  schema: Schema,
  example: number,
): [feature: number, value: unknown][] {
  const { features, indexBase = 0 } = schema;
  let value = ArrayBuffer.isView(given) ? Array.from(given as Float64Array) : parseStructure(given);
  if (typeof value === "string") {
    const parts = splitList(value, ",").map(
      (part) => /^(?:(.*?)\s*[=:]\s*)?([^=:]*)$/.exec(part) as RegExpExecArray,
    );
    const numberOf = (text: string): unknown => (text === "" || Number.isNaN(+text) ? text : +text);
    value = parts.some(([, name]) => name !== undefined)
      ? new Map(parts.map(([whole, name = whole, text]) => [name, numberOf(text)]))
      : parts.map(([text]) => numberOf(text));
  }
  if (!Array.isArray(value)) {
    const find = featureLookup(option, schema);
    const named = value instanceof Map ? [...value] : Object.entries(value as object);
    return named.map(([name, own]) => [find(name), own]);
  }
  // XGBoost gives a LibSVM file that counts from 1 an empty column 0.
  const listed = value.length === features.length + indexBase ? value.slice(indexBase) : value;
  if (listed.length > 0 && listed.length !== features.length)
    refuse(
      `${showOption(option)} has ${counted(listed.length, "entry", "entries")}, but there are ${counted(features.length, "feature")}. ` +
        `Give one for each, or name the features: { price: ${example} }, or price=${example} on the command line.`,
    );
  return [...listed.entries()];
}
