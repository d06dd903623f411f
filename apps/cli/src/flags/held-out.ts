// The flags that fit, cv and tune share, and the options that they come to.
import type { CrossValidateOptions, Finding, Table, TuneOptions, Warning } from "@gbt/kit";
import type { Command } from "commander";
import { formatScore } from "../terminal/print.js";
import { withProgress } from "../terminal/progress.js";
import {
  addTrainingFlags,
  checkOneStandardInput,
  readTrainingInput,
  readWithProgress,
  type TrainingFlags,
} from "./training.js";
import { numberOr, once } from "./values.js";

/** Those of the three commands' flags that are options of the library's under the same names. */
const PASSED_ON = [
  "folds",
  "split",
  "time",
  "gap",
  "horizon",
  "window",
  "foldColumn",
  "keepSeenRows",
  "by",
  "trials",
  "threshold",
  "falsePositiveCost",
  "falseNegativeCost",
  "preset",
  "profile",
  "notes",
  "calibrate",
  "interval",
];

export interface HeldOutFlags extends TrainingFlags, Pick<TuneOptions, "timeLimit" | "rounds"> {
  readonly valid?: string;
  readonly json?: boolean;
}

export function addHeldOutCommand(program: Command, name: string, description: string): Command {
  return addTrainingFlags(program.command(name).description(description))
    .option("--folds <n>", "how many parts are held out in turn (default: 5)", numberOr)
    .option("--split <kind>", "plain, stratified, grouped or time (default: by the data)")
    .option("--time <column>", "for folds in time, the column that orders the rows")
    .option(
      "--gap <x>",
      "how long before a fold's start its training ends: in the unit of --time, days for dates, or else rows",
      numberOr,
    )
    .option(
      "--horizon <x>",
      "how long a stretch each fold scores, at the end, in that unit",
      numberOr,
    )
    .option("--window <x>", "how long a stretch to train on, in that unit (default: all)", numberOr)
    .option("--fold-column <column>", "the column that names each row's fold")
    .option("--keep-seen-rows", "score the rows that --init-model was trained on too");
}

/** For the commands that choose settings. */
export function addChoiceFlags(command: Command): Command {
  return command
    .option("--valid <file>", "data to score in place of folds", once)
    .option("--time-limit <seconds>", "finish with the best found by then", numberOr);
}

/**
 * Reads the data, and runs `work` under a line of progress that counts in `unit`s. Once there is
 * progress, Ctrl-C finishes with what is known instead of aborting. The time limit includes reading.
 */
export function withHeldOutData<Result>(
  paths: readonly string[],
  { timeLimit, valid, ...flags }: HeldOutFlags,
  { signal, unit }: { readonly signal: AbortSignal; readonly unit: string },
  work: (table: Table, options: CrossValidateOptions) => Promise<Result>,
): Promise<Result> {
  checkOneStandardInput([...paths, valid]);
  const [own, others] = [true, false].map((passed) =>
    Object.fromEntries(
      Object.entries(flags).filter(([name]) => PASSED_ON.includes(name) === passed),
    ),
  );
  return withProgress(async (progress) => {
    const { table, options, reading } = await readTrainingInput(paths, others, progress, signal);
    const scored =
      valid === undefined ? undefined : await readWithProgress([valid], reading, progress);
    const early = new AbortController();
    const abort = (): void => early.abort(signal.reason);
    signal.addEventListener("abort", abort);
    const onProgress: CrossValidateOptions["onProgress"] = ({ done, most, metric, score }) => {
      signal.removeEventListener("abort", abort);
      progress.show(
        `${unit} ${done}${most < Infinity ? ` of at most ${most}` : ""}  best held-out ${metric} ${formatScore(score)}`,
      );
      return signal.aborted ? "stop" : undefined;
    };
    const left =
      typeof timeLimit === "number" && timeLimit > 0
        ? Math.max(Number.MIN_VALUE, timeLimit - performance.now() / 1000)
        : timeLimit;
    // Findings are for the summary, unless there will be none.
    const findings: Warning[] = [];
    const onWarning = (message: string, warning: Warning | Finding): unknown =>
      "kind" in warning ? findings.push(warning) : options.onWarning?.(message, warning);
    const more = {
      ...(left !== undefined && { timeLimit: left }),
      ...(scored && { valid: scored }),
    };
    return work(table, {
      ...options,
      ...own,
      ...more,
      signal: early.signal,
      onProgress,
      onWarning,
    }).catch((error) => {
      for (const finding of findings) options.onWarning?.(finding.message, finding);
      throw error;
    });
  });
}
