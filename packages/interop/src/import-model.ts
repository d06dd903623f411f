import { canonicalOptions, checkType, GbtError, showBytes, showOption } from "@gbt/core";
import { loadModel, Model, type ModelTypes } from "@gbt/model";
import {
  damaged,
  isLargeModel,
  LONGEST_TEXT,
  loadLargeModel,
  missingWords,
  object,
  parseJson,
  readModelFile,
  textOf,
} from "@gbt/model/internal";
import { readLightGBM } from "./lightgbm/read.js";
import { withoutNonFinite } from "./xgboost/non-finite.js";
import { readXGBoost } from "./xgboost/read.js";
import { isUbjson, parseUbjson } from "./xgboost/ubjson.js";

/** Other files that hold a model, by their first bytes, and how to get one that gbt reads. */
const UNREADABLE: readonly (readonly [start: RegExp, what: string, remedy: string])[] = [
  [
    /^\x80[^ -~]|^\(?c[a-z_]+\.[\w.]+\n/,
    "a Python pickle",
    'Load it in Python and call save_model("model.json")',
  ],
  [
    /^binf|^CONFIG-offset|^[^{].{6}\0.{100,300}\0(gbtree|gblinear|dart)/s,
    "in XGBoost's old binary format",
    'Load it with XGBoost 2 and call save_model("model.json")',
  ],
  [
    /^(booster\[0\]:\s+)?0:(\[|leaf=)|^\[\s*\{\s*"nodeid"/,
    "an XGBoost dump, which lacks the base score and the objective",
    "Use save_model instead of dump_model",
  ],
  [/^\{\s*"name":\s*"tree"/, "a LightGBM dump", "Use save_model instead of dump_model"],
  [/^CBM1/, "a CatBoost model", "Only gbt, XGBoost and LightGBM models can be read"],
];
const SNIFFED_BYTES = 512;

/** The options of `importModel`. */
export interface ImportOptions {
  /** More numbers or words that mean "missing". XGBoost does not save its own `missing` in the file. */
  readonly missing?: string | number | readonly (string | number)[];
  /** For a LightGBM model that leaves it in doubt: all the columns that were categories in pandas. */
  readonly pandasCategorical?: readonly string[];
}

/**
 * Opens a model's text or bytes in any format that gbt reads: its own, XGBoost's JSON or UBJSON, or
 * LightGBM's text. Checks all of it first, and refuses by name what it could not score exactly.
 */
export function importModel<Types extends ModelTypes = ModelTypes>(
  source: string | Uint8Array | ArrayBuffer,
  options: ImportOptions = {},
): Model<Types> {
  return readAnyModel(source, options) as Model<Types>;
}

function readAnyModel(source: string | Uint8Array | ArrayBuffer, options: ImportOptions): Model {
  const { missing = [], pandasCategorical }: ImportOptions = canonicalOptions(options, {
    missing: {},
    pandasCategorical: {},
  });
  const stated = pandasCategorical === undefined ? undefined : [pandasCategorical].flat();
  for (const name of stated ?? [])
    checkType(`Each name in ${showOption("pandasCategorical")}`, name ?? null, "string");
  const model = readAny(source, stated);
  const words = missingWords([...(model.schema.missing ?? []), missing].flat());
  return words ? new Model({ ...model, schema: { ...model.schema, missing: words } }) : model;
}

function readAny(
  source: string | Uint8Array | ArrayBuffer,
  pandasCategorical?: readonly string[],
): Model {
  const bytes = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (typeof bytes !== "string" && !(bytes instanceof Uint8Array)) return loadModel(bytes);
  const start =
    typeof bytes === "string"
      ? bytes.slice(0, SNIFFED_BYTES)
      : String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  const isLightGBM = /^(\uFEFF|\xEF\xBB\xBF)?tree\r?\n/.test(start);
  if (pandasCategorical && !isLightGBM)
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("pandasCategorical")} is only for LightGBM's models. Leave it out.`,
    );
  if (typeof bytes !== "string" && isUbjson(bytes)) return readXGBoost(parseUbjson(bytes));
  const [, what, remedy] = UNREADABLE.find(([pattern]) => pattern.test(start)) ?? [];
  if (what) throw new GbtError("UNSUPPORTED", `This file is ${what}. ${remedy}.`);
  if (/^\{L\0/.test(start)) damaged("it is UBJSON, which is not text. Pass its bytes");

  if (isLargeModel(bytes as unknown)) return loadLargeModel(bytes);
  if (typeof bytes !== "string" && bytes.length > LONGEST_TEXT) {
    const remedy = isLightGBM
      ? "Save fewer rounds, with num_iteration"
      : "Save an XGBoost model as .ubj, and leave a gbt model's lines as they were saved";
    throw new GbtError(
      "LIMIT_EXCEEDED",
      `The file has ${showBytes(bytes.length)} of text, but the limit is 536 MB. ${remedy}.`,
    );
  }

  const text = textOf(bytes);
  if (isLightGBM) return readLightGBM(text, pandasCategorical);
  if (!text.trimStart().startsWith("{")) return loadModel(text);
  const file = object(parseJson(withoutNonFinite(text)), "the file");
  return "learner" in file || "Model" in file ? readXGBoost(file) : readModelFile(file);
}
