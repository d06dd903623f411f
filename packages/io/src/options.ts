import { GbtError, type WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  resolveParameters,
  show,
  showOption,
} from "@gbt/core/internal";
import { type TextOptions, textParameters } from "@gbt/dmatrix/internal";

const FORMATS = ["csv", "json", "libsvm", "parquet", "arrow"] as const;
export type Format = (typeof FORMATS)[number];

export interface CsvOptions extends TextOptions {
  /** One character. Default: a comma, semicolon, tab or bar, whichever splits the rows evenly. */
  readonly delimiter?: string;
  /** The header's line, from 1; or 0 if there is none, which names the columns f0, f1, … Default: found. */
  readonly headerLine?: number;
  /** The line of the last row, to leave out totals and notes. */
  readonly lastLine?: number;
  /** Replaces the words that mean "missing" among numbers: NA, N/A, NaN, null and #N/A, in any letter case. */
  readonly naValues?: string | readonly string[];
  /** Keep the columns that have no name, as column_1, column_2, … by position. */
  readonly keepUnnamed?: boolean;
  /** Keep the rows that have nothing but delimiters, as rows of missing values. */
  readonly keepEmptyRows?: boolean;
}

export interface ReadOptions extends CsvOptions {
  /** Default: found from the first bytes. "csv" has any delimiter, and "json" includes JSON Lines. */
  readonly format?: Format;
  /** A label that TextDecoder knows. Default: UTF-8, UTF-16 or Windows-1252, as the bytes show. */
  readonly encoding?: string;
  /** For LibSVM: the index of the first feature. Default: found in training, and kept in the model. */
  readonly indexBase?: 0 | 1;
  /** Told of each decision about the file. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
}

const SETTINGS = {
  format: { type: "choice", choices: FORMATS, help: "" },
  indexBase: { type: "integer", min: 0, max: 1, help: "" },
  headerLine: { type: "integer", min: 0, help: "" },
  lastLine: { type: "integer", min: 1, help: "" },
  keepUnnamed: { type: "boolean", help: "" },
  keepEmptyRows: { type: "boolean", help: "" },
  ...textParameters,
} as const;
const OTHERS = {
  delimiter: { aliases: ["sep"] },
  encoding: {},
  naValues: {},
  onWarning: {},
  signal: {},
};

/** The options that only some formats have a use for. */
const USED_BY: Readonly<Record<string, readonly Format[]>> = {
  ...Object.fromEntries(
    ["delimiter", "headerLine", "lastLine", "naValues", "keepUnnamed", "keepEmptyRows"].map(
      (name) => [name, ["csv"]],
    ),
  ),
  encoding: ["csv", "json", "libsvm"],
  decimal: ["csv", "json", "parquet", "arrow"],
  dateOrder: ["csv", "json", "parquet", "arrow"],
  indexBase: ["libsvm"],
};
const TITLES = { csv: "CSV", json: "JSON", libsvm: "LibSVM", parquet: "Parquet", arrow: "Arrow" };

export function checkReadOptions(given: ReadOptions): ReadOptions {
  const options: ReadOptions = canonicalOptions(given, { ...SETTINGS, ...OTHERS });
  resolveParameters(SETTINGS, { ...options });
  checkType("onWarning", options.onWarning, "function");
  checkType("encoding", options.encoding, "string");
  checkType("delimiter", options.delimiter, "string");
  for (const word of [options.naValues ?? []].flat())
    checkType("Each entry of naValues", word, "string");
  checkSignal(options.signal);
  const delimiter = options.delimiter?.replace(/^(\\t|tab)$/, "\t");
  if (
    delimiter !== undefined &&
    !(delimiter.length === 1 && delimiter < "\x80" && /[^\w"\r\n.+-]/.test(delimiter))
  )
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption("delimiter")} must be one character, such as ";" or "tab", but it is ${show(delimiter)}.`,
    );
  return { ...options, delimiter };
}

export function refuseIdleOptions(options: ReadOptions, format: Format, name: string): void {
  const [idle] =
    Object.entries(options).find(
      ([option, value]) => value !== undefined && USED_BY[option]?.includes(format) === false,
    ) ?? [];
  if (idle === undefined) return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `${showOption(idle)} is for ${USED_BY[idle].map((one) => TITLES[one]).join(" or ")} files, but ${name} is ${TITLES[format]}. Leave it out.`,
  );
}
