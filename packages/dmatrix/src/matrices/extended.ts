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
} from "@gbt/core";
import { categoryKey, codeOf, isSeen, underscored } from "@gbt/model/internal";
import type { MatrixData } from "./matrix-data.js";
import { rowSource } from "./row-source.js";

const BATCH_VALUES = 1 << 20;

const isCoded = ({ levels, categories }: Feature): boolean => levels !== undefined && !categories;

/** `found` is what some rows hold, by their own inference. It need not list every feature. */
export function extendedSchema(schema: Schema, found: Pick<Schema, "features" | "named">): Schema {
  const byName = new Map(found.features.map((feature) => [underscored(feature.name), feature]));
  for (const feature of found.features) byName.set(feature.name, feature);
  const named =
    found.named && (schema.named || schema.features.every(({ name }) => byName.has(name)));
  const twins = schema.features.map(({ name }, index) =>
    named ? byName.get(name) : found.features[index],
  );
  const matched = new Set(twins);
  const ignored = new Set(schema.ignored);
  const features = [
    ...schema.features.map((feature, index) => withCategoriesOf(feature, twins[index])),
    ...found.features.filter(
      (feature) => named && !matched.has(feature) && !feature.empty && !ignored.has(feature.name),
    ),
  ];
  return features.some((feature, index) => feature !== schema.features[index])
    ? { ...schema, features }
    : schema;
}

function withCategoriesOf(feature: Feature, twin: Feature | undefined): Feature {
  const { name, levels = 0, categories, caseless } = feature;
  if (twin && isCoded(feature) && isCoded(twin))
    return (twin.levels as number) > levels ? { ...feature, levels: twin.levels } : feature;
  if (!categories || !twin?.categories) return feature;
  const added = new Map<string, string>();
  for (const text of twin.categories) {
    const key = categoryKey(text, caseless);
    if (codeOf(feature, text) < 0 && !added.has(key)) added.set(key, text);
  }
  if (added.size === 0) return feature;
  if (levels + added.size > LIMITS.levels)
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `Column ${showColumn(name)} would have ${levels + added.size} categories, ${added.size} of them new, but the limit is ${LIMITS.levels}. Train a new model, which has only those of its own rows.`,
    );
  return {
    ...feature,
    levels: levels + added.size,
    categories: [...categories, ...added.values()],
  };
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

/** For each of these features, one more than its highest code in a row of positive weight. */
function levelsIn(data: MatrixData, features: readonly number[]): number[] {
  const width = data.schema.features.length;
  const levels = features.map(() => 0);
  let row = 0;
  for (const batch of rowSource(data).batches(Math.ceil(BATCH_VALUES / width))) {
    for (let at = 0; at < batch.length; at += width, row++) {
      if (data.weights?.[row] === 0) continue;
      for (let k = 0; k < features.length; k++) {
        const code = batch[at + features[k]];
        if (code >= levels[k] && isSeen(code, LIMITS.levels)) levels[k] = code + 1;
      }
    }
  }
  return levels;
}
