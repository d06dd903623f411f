import type { Schema } from "@gbt/core";
import type { Tree } from "@gbt/model";
import { damaged, distinct, finite, integer, list, type Reader, text } from "@gbt/model/internal";
import { type Fields, fields, unsupported } from "../importing/fields.js";
import { categoricalFeature, checkCodes, splitByCategory } from "../importing/nodes.js";

export function readFeatures(
  learner: Fields,
  model: Fields,
  columns: number,
  trees: readonly Tree[],
): Pick<Schema, "features" | "named"> {
  /** Each of these lists is empty when the data did not say. */
  const perFeature = <Value>(
    owner: Fields | undefined,
    name: string,
    read: Reader<Value>,
  ): Value[] =>
    owner?.getOr(
      name,
      (value, place) =>
        list(read, Array.isArray(value) && value.length === 0 ? 0 : columns, columns)(value, place),
      [],
    ) ?? [];
  const names = distinct(() => perFeature(learner, "feature_names", text))(
    undefined,
    "learner.feature_names",
  );
  const types = perFeature(learner, "feature_types", text);
  const texts = perFeature(model.getOr("cats", fields, undefined), "enc", readCategories);
  const declared = [...types.keys()].filter((index) => types[index] === "c");
  const categorical = splitByCategory(trees, declared);
  const features = Array.from({ length: columns }, (_, index) => {
    const name = names[index] ?? `f${index}`;
    return categorical.has(index) ? categoricalFeature(name, texts[index]) : { name };
  });
  checkCodes(trees, features);
  return { features, named: names.length > 0 };
}

/** Text is UTF-8 in signed bytes, cut by offsets. Numbers stand as they are. */
const readCategories: Reader<string[]> = distinct((value, place) => {
  const encoding = fields(value, place);
  if (!encoding.has("offsets")) {
    const numbers = encoding.get("values", list(finite));
    if (numbers.some((number) => Math.abs(number) > Number.MAX_SAFE_INTEGER))
      unsupported(`${place} has a category beyond ±2^53`, "Train with those categories as text");
    return numbers.map(String);
  }
  const bytes = Uint8Array.from(encoding.get("values", list(integer(-128, 255))));
  const offsets = encoding.get("offsets", list(integer(0, bytes.length)));
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  return offsets.slice(1).map((end, code) => {
    if (end < offsets[code]) damaged(`${place}.offsets should never fall`);
    try {
      return decoder.decode(bytes.subarray(offsets[code], end));
    } catch {
      return damaged(`${place} has a category, code ${code}, that is not UTF-8`);
    }
  });
});
