// The formats that are read. A binary one loads its reader, and that reader's libraries, on first use.
import { GbtError, resolveParameters, showOption } from "@gbt/core";
import { arrow } from "./arrow/format.js";
import type { FileFormat } from "./contract.js";
import { csv } from "./csv/format.js";
import { excel } from "./excel/format.js";
import { json } from "./json/format.js";
import { libsvm } from "./libsvm/format.js";
import { checkFormatOptions, type FormatOptions } from "./options.js";
import { parquet } from "./parquet/format.js";

/**
 * By the name that the option `format` takes. They are tried in this order. Each is a plain literal,
 * with no call or spread in it, so that a bundle that reads no file can leave its reader out.
 */
export const FORMATS = { csv, json, libsvm, parquet, arrow, excel };

export const ALL_FORMATS: readonly FileFormat[] = /* @__PURE__ */ Object.values(FORMATS);

/** How to read a file. What is left out is found from the file itself. */
export interface ReadOptions extends FormatOptions {
  /** Default: found from the first bytes. "csv" has any delimiter, and "json" includes JSON Lines. */
  readonly format?: keyof typeof FORMATS;
}

export function checkReadOptions(given: ReadOptions): ReadOptions {
  const options = checkFormatOptions(given);
  const format = { type: "choice", choices: Object.keys(FORMATS), help: "" } as const;
  resolveParameters({ format }, { format: options.format });
  return options as ReadOptions;
}

/** Refuses an option that other formats have a use for, and this one has not. */
export function refuseUnusedOptions(options: ReadOptions, format: FileFormat, name: string): void {
  for (const [option, value] of Object.entries(options)) {
    const users = ALL_FORMATS.filter((one) => one.options.includes(option as keyof FormatOptions));
    if (value === undefined || users.length === 0 || users.includes(format)) continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `${showOption(option)} is for ${users.map(({ title }) => title).join(" or ")} files, but ${name} is ${format.title}. Leave it out.`,
    );
  }
}
