// Encodes rows by a model's schema, after adding to it what they have that is new. Nothing that the
// schema had moves: new categories take the next codes, and new columns the next places.

import {
  allMax,
  type Collective,
  type Feature,
  GbtError,
  LIMITS,
  type Schema,
  showColumn,
  type WarningHandler,
} from "@gbt/core";
import type { Model } from "@gbt/model";
import { conform } from "../conform/conform.js";
import { byModelName } from "../conform/match-columns.js";
import { levelsIn } from "../encoding/array-features.js";
import { type DMatrix, dataOf } from "../encoding/dmatrix.js";
import { newSpellings } from "../inference/spellings.js";
import type { MatrixData } from "../matrices/matrix-data.js";

const isCoded = ({ levels, categories }: Feature): boolean => levels !== undefined && !categories;

/** `found` is what some rows hold, by their own inference. It need not list every feature. */
export function extendedSchema(schema: Schema, found: Pick<Schema, "features" | "named">): Schema {
  const byName = byModelName(found.features);
  const named =
    found.named && (schema.named || schema.features.every(({ name }) => byName.has(name)));
  const matches = schema.features.map(({ name }, index) =>
    named ? byName.get(name) : found.features[index],
  );
  const taken = new Set(matches);
  const ignored = new Set(schema.ignored);
  const features = [
    ...schema.features.map((feature, index) => withCategoriesOf(feature, matches[index])),
    ...found.features.filter(
      (feature) => named && !taken.has(feature) && !feature.empty && !ignored.has(feature.name),
    ),
  ];
  return features.some((feature, index) => feature !== schema.features[index])
    ? { ...schema, features }
    : schema;
}

function withCategoriesOf(feature: Feature, match: Feature | undefined): Feature {
  const { name, levels = 0, categories } = feature;
  if (match && isCoded(feature) && isCoded(match))
    return (match.levels as number) > levels ? { ...feature, levels: match.levels } : feature;
  if (!categories || !match?.categories) return feature;
  const added = newSpellings(feature, match.categories);
  if (added.length === 0) return feature;
  if (levels + added.length > LIMITS.levels)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `Column ${showColumn(name)} would have ${levels + added.length} categories, ${added.length} of them new, but the limit is ${LIMITS.levels}. Train a new model, which has only those of its own rows.`,
    );
  return {
    ...feature,
    levels: levels + added.length,
    categories: [...categories, ...added],
  };
}

/** The matrix, encoded by a schema that extends the given one by all that the matrix has. */
export function extendedData(
  matrix: DMatrix,
  { schema, rules }: Pick<Model, "schema" | "rules">,
  { onWarning, collective }: { onWarning: WarningHandler; collective: Collective },
): Promise<MatrixData> {
  const options = { labelled: true, absent: rules.absent, onWarning };
  return withUsedCodes(
    extendedSchema(schema, dataOf(matrix).schema),
    (own) => conform(matrix, own, options),
    collective,
  );
}

/** Features that were given as codes have no names to compare. So `encode` is let take any code, and those that it met are kept. */
export async function withUsedCodes(
  schema: Schema,
  encode: (schema: Schema) => MatrixData | Promise<MatrixData>,
  collective: Collective,
): Promise<MatrixData> {
  const { features } = schema;
  const coded = [...features.keys()].filter((index) => isCoded(features[index]));
  if (coded.length === 0) return encode(schema);
  const open = features.map((own) => (isCoded(own) ? { ...own, levels: LIMITS.levels } : own));
  const data = await encode({ ...schema, features: open });
  const used = await allMax(collective, levelsIn(data, coded));
  const wider = [...features];
  for (const [k, index] of coded.entries())
    if (used[k] > (features[index].levels as number))
      wider[index] = { ...features[index], levels: used[k] };
  const same = wider.every((feature, index) => feature === features[index]);
  return { ...data, schema: same ? schema : { ...schema, features: wider } };
}
