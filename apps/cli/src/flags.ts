// Turns the parameter declarations into command-line flags.
import { metricNames, type ParameterInfo, parameters, type Rounds } from "@gbt/kit";
import { type Command, InvalidArgumentError, Option } from "commander";

const flagOf = (name: string): string =>
  `--${name.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;

/** Adds a flag for the parameter, and hidden ones for XGBoost's spellings of it. */
export function addParameter(command: Command, name: string, group?: string): void {
  const parameter = parameters[name];
  const value = { integer: "<n>", number: "<x>", choice: "<name>" }[parameter.type];
  const usual = parameter.default === undefined ? "" : `; default ${parameter.default}`;
  const help = `${parameter.help} (${parameter.range.replaceAll('"', "")}${usual})`;
  for (const spelling of parameter.spellings) {
    const option = new Option(`${flagOf(spelling)} ${value}`, help).hideHelp(spelling !== name);
    if (group) option.helpGroup(group);
    command.addOption(option.argParser((text) => parse(parameter, text)));
  }
}

/** Text that is not a number is passed on, for the library to refuse in its own words. */
function parse({ type }: ParameterInfo, text: string): string | number {
  return type === "choice" || text.trim() === "" || Number.isNaN(Number(text))
    ? text
    : Number(text);
}

/** Rewrites a message that starts with a parameter's name to start with its flag. */
export function withFlagNames(message: string): string {
  return message.replace(/^\w+/, (word) => (Object.hasOwn(parameters, word) ? flagOf(word) : word));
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

/** The flags of the commands that use a saved model. */
export interface ModelFlags {
  readonly rounds?: Rounds;
  readonly strict?: boolean;
  readonly threads?: number;
}

export function addModelFlags(command: Command): Command {
  command
    .argument("<model>", "a model file")
    .argument("<data>", "a CSV file with a header line, gzipped or not")
    .option("--rounds <which>", "best (default), all, or a count", (text) =>
      /^\d+$/.test(text) ? Number(text) : text,
    )
    .option(
      "--strict",
      "refuse categories not seen in training, instead of treating them as missing",
    );
  addParameter(command, "threads");
  return command;
}

export const METRICS_HELP = `metrics, separated by commas: ${metricNames.join(", ")}`;
export const DROP_HELP = "skip rows whose label, weight or base margin is missing or infinite";
