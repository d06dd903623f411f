// fit, cv and tune.
import { writeAtomically } from "@gbt/io";
import {
  type CrossValidateOptions,
  crossValidate,
  type FitSummary,
  fit,
  type Table,
  type TuneOptions,
  tune,
  writeModel,
} from "@gbt/kit";
import type { Command } from "commander";
import { readJsonObject } from "./files.js";
import { numberOr } from "./flags.js";
import { Interrupted } from "./interrupted.js";
import { addLearningFlags, type LearningFlags, readLesson } from "./learning.js";
import { CONFIG, MODEL, outputPath, partialPath } from "./output-file.js";
import { type Progress, withProgress } from "./progress.js";
import { modelFields, summarise } from "./summary.js";
import { formatScore, plural, printFields, printTable } from "./terminal.js";

/** What tune's file holds beside the settings, so that train needs no other flag. */
const COLUMN_OPTIONS = [
  "target",
  "weight",
  "group",
  "baseMargin",
  "ignore",
  "categorical",
  "numeric",
  "missing",
  "missingInTarget",
  "absent",
  "dropInvalidRows",
] as const;

interface Flags
  extends LearningFlags,
    Pick<TuneOptions, "folds" | "split" | "time" | "timeLimit" | "trials" | "rounds"> {
  readonly out?: string;
  readonly space?: string;
  readonly json?: boolean;
}

const LISTED_TRIALS = 5;
const TIME_LIMIT = [
  "--time-limit <seconds>",
  "finish with the best found by then",
  numberOr,
] as const;
const ENDINGS = { converged: "", rounds: "; more might help", time: "; stopped for time" };

function addCommand(program: Command, name: string, description: string): Command {
  return addLearningFlags(program.command(name).description(description))
    .option("--folds <n>", "how many parts are held out in turn (default: 5)", numberOr)
    .option("--split <kind>", "plain, stratified, grouped or time (default: by the data)")
    .option("--time <column>", "for time-ordered folds, the column that orders the rows");
}

export function addFit(program: Command, signal: AbortSignal): void {
  addCommand(program, "fit", "choose the settings, train a model, and say how good it is")
    .option("-o, --out <file>", `where to save the model (default: ${MODEL.name})`)
    .option(...TIME_LIMIT)
    .action(async (path: string, { json, out: given, ...flags }: Flags) => {
      const out = await outputPath(given, MODEL, [path, flags.config]);
      const started = performance.now();
      const { model, rows } = await withProgress(async (progress) => {
        const { table, options } = await prepare(path, flags, progress, signal, "round");
        return { model: await fit(table, options), rows: table.rows };
      });
      const saved = signal.aborted ? await partialPath(out, MODEL) : out;
      await writeModel(saved, model);
      if (signal.aborted)
        throw new Interrupted(
          `${saved} has the model so far, of ${plural(model.rounds, "round")}.`,
        );
      const { summary } = model;
      const facts = summarise(model, out, rows, (performance.now() - started) / 1000);
      if (json) return console.log(JSON.stringify({ ...facts, ...summary }));
      printFields([
        ...modelFields(facts),
        taskField(summary),
        ["settings", listedSettings(summary.settings)],
        [
          "rounds",
          `${model.rounds} on ${plural(summary.trainedRows, "row")}, in ${facts.seconds.toFixed(1)} s${flags.rounds ? "" : ENDINGS[summary.ending]}`,
        ],
        [
          "held out",
          summary.folds > 1
            ? `${summary.folds} ${summary.split} folds`
            : `${plural(summary.scoredRows, "row")} (${summary.split})`,
        ],
        ["saved", out],
      ]);
      printScores(summary);
    });
}

export function addCv(program: Command, signal: AbortSignal): void {
  addCommand(program, "cv", "score exactly the settings given, by cross-validation").action(
    async (path: string, { json, ...flags }: Flags) => {
      const result = await withProgress(async (progress) => {
        const { table, options } = await prepare(path, flags, progress, signal, "round");
        return crossValidate(table, { ...options, signal });
      });
      if (json) return console.log(JSON.stringify(result));
      printFields([
        taskField(result),
        ["held out", `${result.folds} ${result.split} folds`],
        ["rounds", String(result.rounds)],
      ]);
      printScores(result);
    },
  );
}

export function addTune(program: Command, signal: AbortSignal): void {
  addCommand(
    program,
    "tune",
    "search for the settings that cross-validate best, and save them for --config",
  )
    .option("-o, --out <file>", `where to save the settings (default: ${CONFIG.name})`)
    .option(
      "--trials <n>",
      "the most choices to try (default: 32, or no limit with --time-limit)",
      numberOr,
    )
    .option(...TIME_LIMIT)
    .option(
      "--space <file>",
      'what to vary, as JSON: {"max_depth": [3, 6], "lambda": {"min": 0.1, "max": 10, "log": true}}',
    )
    .action(async (path: string, { json, out: given, space: spacePath, ...flags }: Flags) => {
      const out = await outputPath(given, CONFIG, [path, flags.config, spacePath]);
      const space =
        spacePath === undefined
          ? undefined
          : ((await readJsonObject(spacePath, "--space", signal)) as TuneOptions["space"]);
      const { result, columns } = await withProgress(async (progress) => {
        const { table, options } = await prepare(path, flags, progress, signal, "trial");
        return {
          result: await tune(table, { ...options, space }),
          columns: Object.fromEntries(COLUMN_OPTIONS.map((name) => [name, options[name]])),
        };
      });
      const saved = signal.aborted ? await partialPath(out, CONFIG) : out;
      await writeAtomically(
        saved,
        `${JSON.stringify({ ...columns, ...result.settings }, null, 2)}\n`,
      );
      if (signal.aborted)
        throw new Interrupted(
          `${saved} has the best settings so far, of ${plural(result.trials.length, "trial")}.`,
        );
      if (json) return console.log(JSON.stringify({ config: out, ...result }));
      const { trials, scores } = result;
      printFields([
        taskField(result),
        ["held out", `${result.folds} ${result.split} folds`],
        [
          "trials",
          `${trials.length}, of which ${trials.filter(({ dropped }) => dropped).length} dropped early`,
        ],
        ["best", listedSettings(result.settings)],
        ["saved", `${out}, for --config`],
      ]);
      printScores(result);
      console.log("These scores chose the settings, so expect slightly worse on new data.\n");
      const metric = Object.keys(scores).at(-1) as string;
      const best =
        trials.find(({ settings }) =>
          Object.entries(settings).every(([name, value]) => result.settings[name] === value),
        ) ?? trials[0];
      const leaders = [...trials]
        .sort((a, b) => Math.abs(a.score - best.score) - Math.abs(b.score - best.score))
        .slice(0, LISTED_TRIALS);
      printTable([
        ["trial", metric, ...Object.keys(best.settings)],
        ...leaders.map((trial) =>
          [
            trials.indexOf(trial) + 1,
            formatScore(trial.score, 4),
            ...Object.values(trial.settings),
          ].map(String),
        ),
      ]);
    });
}

/** Once there is progress, Ctrl-C finishes with what is known instead of aborting. The time limit includes reading. */
async function prepare(
  path: string,
  { folds, split, time, timeLimit, trials, ...flags }: Flags,
  progress: Progress,
  signal: AbortSignal,
  unit: string,
): Promise<{ table: Table; options: CrossValidateOptions }> {
  const { table, options } = await readLesson(path, flags, progress, signal);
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
  const own = Object.entries({ folds, split, time, timeLimit: left, trials }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    table,
    options: { ...options, ...Object.fromEntries(own), signal: early.signal, onProgress },
  };
}

function taskField({
  task,
  objective,
  reason,
}: Pick<FitSummary, "task" | "objective" | "reason">): [string, string] {
  return [
    "task",
    `${task} (${objective})${reason ? `, because ${reason}; --objective overrides` : ""}`,
  ];
}

function listedSettings({ objective: _, ...settings }: FitSummary["settings"]): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${typeof value === "object" ? JSON.stringify(value) : value}`)
    .join(", ");
}

function printScores({ scores, folds, task }: Pick<FitSummary, "scores" | "folds" | "task">): void {
  console.log();
  printTable([
    [
      "",
      "held-out",
      ...(folds > 1 ? ["± over folds"] : []),
      `baseline (${task === "ranking" ? "random order" : "a constant"})`,
    ],
    ...Object.entries(scores)
      .reverse()
      .map(([metric, { score, deviation, baseline }]) => [
        metric,
        ...[score, ...(folds > 1 ? [deviation] : []), baseline].map((value) =>
          formatScore(value, 4),
        ),
      ]),
  ]);
}
