// Flags from the parameter declarations, and the parsers of flags' values.

import { GbtError, metricNames, type ParameterInfo, parameters, type Table } from "@gbt/kit";
import { type Command, InvalidArgumentError, Option } from "commander";
import { flagOf } from "../terminal/spelling.js";

const PLACEHOLDERS = {
  integer: "<n>",
  number: "<x>",
  numbers: "<x,…>",
  boolean: "[true|false]",
  choice: "<name>",
  label: "<label>",
  structure: "<text>",
};

/** Adds a flag for the parameter, and hidden ones for XGBoost's spellings of it. */
export function addParameter(command: Command, name: string, group?: string): void {
  const parameter = parameters[name];
  const value = PLACEHOLDERS[parameter.type];
  const usual = parameter.default === undefined ? "" : `; default ${parameter.default}`;
  const help = `${parameter.help} (${parameter.range.replaceAll('"', "")}${usual})`;
  for (const spelling of parameter.spellings) {
    const option = new Option(`${flagOf(spelling)} ${value}`, help).hideHelp(spelling !== name);
    if (group) option.helpGroup(group);
    const isList = parameter.type === "numbers" || parameter.type === "structure";
    command.addOption(
      option.argParser((text, earlier) => parse(parameter, isList ? once(text, earlier) : text)),
    );
  }
}

/** Text that is not a number is passed on, for the library to refuse in its own words. */
export function numberOr(text: string): string | number {
  return text.trim() === "" || Number.isNaN(Number(text)) ? text : Number(text);
}

export function booleanOr(text: string): string | boolean {
  return /^(true|false)$/i.test(text) ? /true/i.test(text) : text;
}

function parse({ type }: ParameterInfo, text: string): unknown {
  if (type === "choice" || type === "label" || type === "structure") return text;
  if (type === "boolean" && /^(true|false)$/i.test(text)) return booleanOr(text);
  if (type !== "numbers" || !/[,[]/.test(text)) return numberOr(text);
  return text
    .replace(/^\s*[[(]|,?\s*[\])]\s*$/g, "")
    .split(",")
    .map(numberOr);
}

/** For a flag that takes a list, of which a repeat would otherwise drop the first part. */
export function once(text: string, earlier: unknown): string {
  if (earlier === undefined) return text;
  throw new InvalidArgumentError("The flag is given twice. Give it once, with all of its values.");
}

/** For a flag that may be repeated, and may list several values with commas. `\,` is a comma. */
export function commaList(text: string, earlier: readonly string[] = []): string[] {
  const entries = text.split(/(?<!\\),/).map((entry) => entry.replaceAll("\\,", ",").trim());
  if (entries.includes("")) throw new InvalidArgumentError("The list has an empty entry.");
  return [...earlier, ...entries];
}

/** XGBoost's name for --metrics. */
export function addMetricAliases(command: Command): void {
  for (const flag of ["--eval-metric", "--eval_metric"]) {
    command.addOption(new Option(`${flag} <names>`).hideHelp().argParser(commaList));
  }
}

/** The columns that --target names: one whose name holds commas, or else a list. */
export function targetsIn(
  table: Pick<Table, "has">,
  text: string | undefined,
): string | string[] | undefined {
  return text === undefined || table.has(text) || !text.includes(",") ? text : commaList(text);
}

export const METRICS_HELP = `metrics, separated by commas: ${metricNames.join(", ")}; also error@0.7, coverage@0.9, ndcg@10, …`;
export const DROP_HELP = "skip rows whose label, weight or base margin is missing or infinite";

export function refuseUnusedFlags(flags: object | false, when: string): void {
  const [name] = Object.entries(flags).find(([, value]) => value !== undefined) ?? [];
  if (name) throw new GbtError("INVALID_PARAMETER", `${flagOf(name)} has no use ${when}.`);
}
