// The flags that say how to read a data file, which every command that takes one has.
import { type ReadOptions, readTable, type Table } from "@gbt/kit";
import { type Command, Option } from "commander";
import { commaList, numberOr } from "./values.js";

export const DATA_HELP =
  "CSV, TSV, JSON, JSON Lines, LibSVM, Parquet, Arrow or Excel, plain or compressed; a folder of parts; - for standard input";

const FLAGS: readonly (readonly [
  flag: string,
  help: string,
  parse?: (text: string, earlier?: string[]) => unknown,
])[] = [
  ["--format <name>", "csv, json, libsvm, parquet, arrow or excel"],
  ["--sheet <name>", "a workbook's sheet, by its name or its number from 1"],
  ["--encoding <name>", "such as utf-8, windows-1250 or shift_jis"],
  ["--delimiter <character>", "between fields; tab for a tab, whitespace for runs of spaces"],
  ["--header-line <n>", "the header's line, or 0 for none", numberOr],
  ["--last-line <n>", "the line of the last row", numberOr],
  ["--decimal <mark>", "the decimal mark: . or ,"],
  ["--date-order <order>", "dmy, mdy or ymd"],
  [
    "--na-values <words>",
    "the words that are missing numbers, instead of NA, N/A, NaN, null and #N/A",
    (text, earlier) => (text === "" ? [] : commaList(text, earlier)),
  ],
  ["--keep-unnamed", "keep columns that have no name"],
  ["--keep-empty-rows", "keep rows that have only delimiters"],
  ["--keep-totals", "keep last rows that look like totals or notes"],
  ["--keep-units", "keep a first row that looks like one of units"],
  ["--pad-short-rows", "read the last fields that a row lacks as missing"],
  ["--first-pair <meaning>", "where LibSVM lines start with a pair: weight or feature"],
  ["--index-base <0|1>", "the index of a LibSVM file's first feature", numberOr],
];
const READ_NAMES = FLAGS.map(([flag]) => new Option(flag).attributeName());

export type ReadFlags = Omit<ReadOptions, "model" | "signal" | "onWarning">;

export function addReadFlags(command: Command): Command {
  for (const [flag, help, parse] of FLAGS) {
    const option = new Option(flag, help).helpGroup(
      "Reading files (default: found from each file):",
    );
    command.addOption(
      parse ? option.argParser((text, earlier) => parse(text, earlier as string[])) : option,
    );
  }
  return command;
}

/** Those flags, and all the others. */
export function splitReadFlags<Flags extends ReadFlags>(
  flags: Flags,
): [ReadFlags, Omit<Flags, keyof ReadFlags>] {
  const where = (wanted: boolean): object =>
    Object.fromEntries(
      Object.entries(flags).filter(([name]) => READ_NAMES.includes(name) === wanted),
    );
  return [where(true), where(false) as Flags];
}

export async function readIfGiven(
  path: string | undefined,
  options: ReadOptions,
): Promise<Table | undefined> {
  return path === undefined ? undefined : readTable(path, options);
}
