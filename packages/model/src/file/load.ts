import {
  type ClassLabel,
  classCount,
  type Feature,
  GbtError,
  LIMITS,
  type MissingCode,
  type Notation,
  type Schema,
  show,
  type Task,
} from "@gbt/core";
import { LINKS } from "@gbt/core/internal";
import { Model } from "../model.js";
import type { ModelTypes } from "../model-types.js";
import { treeFeatures } from "../rows/derive.js";
import type { Interval, LearningCurve, ModelParts, Rules, TrainedTable } from "../types.js";
import { migrated } from "./migrate.js";
import { absent, derivationReader } from "./read-derivation.js";
import { profileReader } from "./read-profile.js";
import { treeReader } from "./read-tree.js";
import {
  checked,
  damaged,
  distinct,
  finite,
  float32,
  integer,
  list,
  numberOr,
  object,
  oneOf,
  optional,
  parseJson,
  type Reader,
  record,
  refuse,
  text,
} from "./readers.js";
import { FORMAT, VERSION } from "./save.js";

/** Codes travel as float32, which holds integers exactly up to here. */
const MAX_CODES = 0x100_0000;
const MAX_DERIVATIONS = 0x1_0000;
/** The longest string of V8, which has the lowest limit among engines. */
export const LONGEST_TEXT = 536_870_888;

const isScalar = (value: unknown): boolean =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
const scalar = checked<ClassLabel>("text, a number or a boolean", isScalar);

/** An object of any names, each with a scalar or a list of what `entry` reads. */
function named<Shape>(entry: Reader<unknown>): Reader<Shape> {
  return (value, place) => {
    for (const [name, setting] of Object.entries(object(value, place)))
      (Array.isArray(setting) ? list(entry) : scalar)(setting, `${place}.${name}`);
    return value as Shape;
  };
}

const share = checked<number>(
  "from 0 to 1",
  (value) => typeof value === "number" && value >= 0 && value <= 1,
);
const flag = oneOf([true, false]);
const precision = oneOf(["float32", "float64"]);

const readFeature: Reader<Feature> = (value, place) => {
  const feature = record<Feature>({
    name: text,
    levels: optional(integer(0, MAX_CODES)),
    categories: optional(distinct(list(text))),
    notation: optional(
      record<Notation>({
        kind: oneOf(["number", "boolean", "date", "time"]),
        decimal: optional(oneOf([".", ","])),
        unit: optional(text),
        order: optional(oneOf(["dmy", "mdy", "ymd"])),
      }),
    ),
    caseless: optional(flag),
    origins: optional(list(finite, 2)),
    content: optional(oneOf(["text", "tags", "vector"])),
    length:
      (value as Feature | null)?.content === "vector" ? integer(1, LIMITS.vectorLength) : absent,
    empty: optional(flag),
  })(value, place);
  if (feature.origins?.some((origin, i, all) => origin <= all[i - 1]))
    damaged(`${place}.origins must ascend`);
  const names = feature.categories?.length ?? feature.levels;
  return names === feature.levels ? feature : refuse(`${place}.levels`, feature.levels, `${names}`);
};

const readSchema = record<Schema>({
  features: distinct(list(readFeature, 1, LIMITS.columns), (feature) => feature.name),
  named: flag,
  target: optional((value, place) => (Array.isArray(value) ? list(text, 2) : text)(value, place)),
  group: optional(text),
  weight: optional(text),
  ignored: optional(list(text)),
  indexBase: optional(oneOf([0, 1])),
  classes: optional(distinct(list(scalar, 2, LIMITS.classes))),
  positiveClass: optional(scalar),
  baseMarginColumns: optional(list(text)),
  missing: optional(list(text)),
  missingCodes: optional(list(record<MissingCode>({ column: text, code: finite, missing: flag }))),
  durations: optional(oneOf(["counts"])),
  readOptions: optional(named(text)),
});

const readRules = record<Rules>({
  precision,
  sums: precision,
  unseenCategory: oneOf(["missing", "unlisted", "truncated"]),
  absent: oneOf(["missing", "zero"]),
  indexBase: optional(oneOf([0])),
  marginScale: optional(finite),
});

/** Opens what `saveModel` wrote, as text or as UTF-8 bytes. Checks all of it first. */
export function loadModel<Types extends ModelTypes = ModelTypes>(
  source: string | Uint8Array | ArrayBuffer,
): Model<Types> {
  return readModelFile(parseModelText(source)) as Model<Types>;
}

export function parseModelText(source: string | Uint8Array | ArrayBuffer): Record<string, unknown> {
  const json = textOf(source);
  if (json.trimStart().startsWith("{")) return parseJson(json) as Record<string, unknown>;
  if (!json.trim()) damaged("it is empty");
  throw new GbtError(
    "INVALID_MODEL",
    `Not a gbt model: it starts with ${show(json.slice(0, 40))}, not with JSON.`,
  );
}

/** A checkpoint opens as the model so far. */
export function readModelFile(saved: Record<string, unknown>): Model {
  const { format, version, checkpoint: _, ...file } = migrated(saved);
  if (format !== FORMAT) {
    throw new GbtError("INVALID_MODEL", `Not a gbt model: it lacks "format": "${FORMAT}".`);
  }
  if (integer(1, Infinity)(version, "version") > VERSION) {
    throw new GbtError(
      "UNSUPPORTED",
      `This model has format version ${version}, but this gbt reads up to version ${VERSION}. ` +
        "Upgrade gbt to open it.",
    );
  }

  const schema = readSchema(file.schema, "schema");
  const rules = readRules(file.rules, "rules");
  const stored = rules.precision === "float32" ? float32 : finite;
  const summed = rules.sums === "float32" ? float32 : finite;
  const baseMargin = list(summed, 1, LIMITS.classes)(file.baseMargin, "baseMargin");
  const outputs = baseMargin.length;
  const derived = optional(list(derivationReader(schema.features), 1, MAX_DERIVATIONS))(
    file.derived,
    "derived",
  );
  const features = treeFeatures({ schema, derived });
  const weights = outputs * features.length;
  const trees = list(treeReader(features, outputs, stored));
  const parts = record<ModelParts>({
    schema: () => schema,
    derived: () => derived,
    objective: record<ModelParts["objective"]>({
      name: text,
      parameters: named(finite),
      task: optional(text as Reader<Task>),
      metric: optional(text),
    }),
    link: oneOf(LINKS),
    defaultOutput: oneOf(schema.classes ? ["value", "class"] : ["value"]),
    baseMargin: () => baseMargin,
    linear: optional(
      record<NonNullable<ModelParts["linear"]>>({
        weights: list(stored, weights, weights),
        bias: list(stored, outputs, outputs),
      }),
    ),
    rules: () => rules,
    threshold: optional(schema.positiveClass === undefined ? absent : share),
    interval: optional(
      outputs > 1
        ? absent
        : record<Interval>({ level: share, trees, bands: list(list(finite, 4, 4), 1) }),
    ),
    profile: optional(profileReader(schema.features.length)),
    notes: optional(list(text)),
    trainedOn: optional(
      list(
        record<TrainedTable>({
          columns: integer(1, LIMITS.columns),
          rows: integer(1, Infinity),
          runs: list(finite),
          group: optional(text),
          time: optional(text),
          until: optional(finite),
        }),
      ),
    ),
    parameters: named(finite),
    bestRound: optional(finite),
    history: list(
      record<LearningCurve>({
        data: text,
        metric: text,
        scores: list(numberOr("Infinity", "-Infinity", "NaN")),
      }),
    ),
    trees,
  })(file, "");
  checkAgreement(parts);
  return new Model(parts);
}

export function textOf(source: unknown): string {
  if (typeof source === "string") return source.replace(/^\uFEFF/, "");
  if (!(source instanceof ArrayBuffer || ArrayBuffer.isView(source))) {
    throw new GbtError(
      "INVALID_MODEL",
      `loadModel takes a model's text or bytes, but got ${show(source)}. For imported JSON, give JSON.stringify of it.`,
    );
  }
  if (source.byteLength > LONGEST_TEXT)
    throw new GbtError("LIMIT_EXCEEDED", "Open a model of over 536 MB with readModel.");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(source as Uint8Array);
  } catch (error) {
    return damaged(`it cannot be read as text (${(error as Error).message})`);
  }
}

/** The fields that depend on one another. */
function checkAgreement({ schema, link, baseMargin, trees, bestRound }: ModelParts): void {
  const outputs = baseMargin.length;
  const { classes, baseMarginColumns } = schema;
  const expected = classCount(link, outputs);
  if (classes && classes.length !== expected)
    damaged(`schema.classes has ${classes.length} entries, but the link has ${expected}`);
  optional(expected === 2 && classes ? oneOf(classes) : absent)(
    schema.positiveClass,
    "schema.positiveClass",
  );
  if (baseMarginColumns)
    list(text, outputs, outputs)(baseMarginColumns, "schema.baseMarginColumns");
  let round = 0;
  trees.forEach((tree, index) => {
    round = integer(Math.max(1, round), round + 1)(tree.round, `trees[${index}].round`);
  });
  optional(integer(1, round))(bestRound, "bestRound");
}
