// The options for reading a file, and those of them that a model remembers.
import {
  canonicalOptions,
  checkSignal,
  checkType,
  GbtError,
  resolveParameters,
  type Schema,
  show,
  showOption,
  type WarningHandler,
} from "@gbt/core";
import { type TextOptions, textParameters } from "@gbt/dmatrix/internal";

export interface CsvOptions extends TextOptions {
  /** One character, or "whitespace". Default: a comma, semicolon, tab, bar or runs of spaces, whichever splits the rows evenly. */
  readonly delimiter?: string;
  /** The header's line, from 1; or 0 if there is none, which names the columns f0, f1, … Default: found. */
  readonly headerLine?: number;
  /** The line of the last row. Default: the last above any totals and notes. */
  readonly lastLine?: number;
  /** Replaces the words that mean "missing" among numbers: NA, N/A, NaN, null and #N/A, in any letter case. */
  readonly naValues?: string | readonly string[];
  /** Keep the columns that have no name, as column_1, column_2, … by position. */
  readonly keepUnnamed?: boolean;
  /** Keep the rows that have nothing but delimiters, as rows of missing values. */
  readonly keepEmptyRows?: boolean;
  /** Keep the last rows that have all their fields, even if they look like totals or notes. */
  readonly keepTotals?: boolean;
  /** Keep the row below the header, even if it looks like one of units. */
  readonly keepUnits?: boolean;
  /** Read the last fields that a row lacks as missing values. */
  readonly padShortRows?: boolean;
}

/** All the options but the choices of `format`, which come from the list of formats. */
export interface FormatOptions extends CsvOptions {
  readonly format?: string;
  /** A label that TextDecoder knows. Default: found from the bytes. */
  readonly encoding?: string;
  /** For a workbook: the sheet's name, or its number from 1. Default: the only visible one with data. */
  readonly sheet?: string | number;
  /** For LibSVM: the index of the first feature. Default: found in training, and kept in the model. */
  readonly indexBase?: 0 | 1;
  /** For LibSVM lines that all start with a pair: whether that is label:weight, or a feature of a line with no label. */
  readonly firstPair?: "weight" | "feature";
  /** The model that the rows are for. The options of its training file are defaults for what this one does not show. */
  readonly model?: { readonly schema: Schema };
  /** Told of each decision about the file. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
}

const SETTINGS = {
  indexBase: { type: "integer", min: 0, max: 1, help: "" },
  headerLine: { type: "integer", min: 0, help: "" },
  lastLine: { type: "integer", min: 1, help: "" },
  keepUnnamed: { type: "boolean", help: "" },
  keepEmptyRows: { type: "boolean", help: "" },
  keepTotals: { type: "boolean", help: "" },
  keepUnits: { type: "boolean", help: "" },
  padShortRows: { type: "boolean", help: "" },
  firstPair: { type: "choice", choices: ["weight", "feature"], help: "" },
  ...textParameters,
} as const;
const OTHERS = {
  format: {},
  delimiter: { aliases: ["sep"] },
  encoding: {},
  naValues: {},
  sheet: {},
  model: {},
  onWarning: {},
  signal: {},
};

/** What a model does not remember: it is particular to one file or call, or is in the schema already. */
const FORGOTTEN = ["lastLine", "sheet", "indexBase", "model", "onWarning", "signal"];

export function checkFormatOptions(given: FormatOptions): FormatOptions {
  const options: FormatOptions = canonicalOptions(given, { ...SETTINGS, ...OTHERS });
  resolveParameters(SETTINGS, { ...options });
  checkType("onWarning", options.onWarning, "function");
  if (typeof options.sheet !== "number") checkType("sheet", options.sheet, "string");
  checkType("encoding", options.encoding, "string");
  checkType("delimiter", options.delimiter, "string");
  for (const word of [options.naValues ?? []].flat())
    checkType("Each entry of naValues", word, "string");
  checkSignal(options.signal);
  const delimiter = options.delimiter?.replace(/^(\\t|tab)$/, "\t");
  if (
    delimiter !== undefined &&
    delimiter !== "whitespace" &&
    !(delimiter.length === 1 && delimiter < "\x80" && /[^\w"\r\n.+-]/.test(delimiter))
  )
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("delimiter")} must be one character, such as ";" or "tab", or "whitespace", but it is ${show(delimiter)}.`,
    );
  const { model } = options;
  if (model !== undefined && !Array.isArray(model?.schema?.features))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("model")} must be a model, as readModel gives, but it is ${show(model)}.`,
    );
  return { ...options, delimiter };
}

const stated = (options: object, keep = (_name: string) => true): FormatOptions =>
  Object.fromEntries(
    Object.entries(options).filter(([name, value]) => value !== undefined && keep(name)),
  );
const isRemembered = (name: string): boolean => !FORGOTTEN.includes(name) && name !== "fields";

/** The options that a model's training file was read with. */
export function rememberedBy({ model }: FormatOptions): FormatOptions {
  return stated(checkFormatOptions(stated(model?.schema.readOptions ?? {}, isRemembered)));
}

/** For the options of which a file shows nothing: those that are given, and then the model's. */
export function withRemembered(options: FormatOptions): FormatOptions {
  return { ...rememberedBy(options), ...stated(options) };
}

/** What a model that is trained on the file is to remember. With no header, that includes its number of `fields`. */
export function toRemember(options: FormatOptions, fields: number): Schema["readOptions"] {
  const own: FormatOptions = stated(withRemembered(options), isRemembered);
  const kept = own.headerLine === 0 ? { ...own, fields } : own;
  return Object.keys(kept).length > 0 ? (kept as Schema["readOptions"]) : undefined;
}
