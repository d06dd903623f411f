import { writeAtomically } from "@gbt/io";
import { type TuneOptions, tune } from "@gbt/kit";
import type { Command } from "commander";
import { readJsonObject } from "../files/config.js";
import { CONFIG, outputPath, partialPath } from "../files/output-path.js";
import {
  addChoiceFlags,
  addHeldOutCommand,
  type HeldOutFlags,
  withHeldOutData,
} from "../flags/held-out.js";
import { initModelPath } from "../flags/training.js";
import { numberOr } from "../flags/values.js";
import {
  heldOutField,
  listedSettings,
  printFindings,
  printJson,
  printScores,
  taskField,
} from "../summaries/held-out.js";
import { positiveFields } from "../summaries/model.js";
import { Interrupted } from "../terminal/interrupted.js";
import { formatScore, plural, printFields, printTable } from "../terminal/print.js";

/** What tune's file holds beside the settings, so that train needs no other flag. */
const COLUMN_OPTIONS = [
  "target",
  "weight",
  "group",
  "baseMargin",
  "features",
  "ignore",
  "categorical",
  "numeric",
  "text",
  "lists",
  "missing",
  "missingInTarget",
  "absent",
  "dropInvalidRows",
] as const;

interface Flags extends HeldOutFlags {
  readonly out?: string;
  readonly space?: string;
}

const LISTED_TRIALS = 5;

export function addTune(program: Command, signal: AbortSignal): void {
  const command = addHeldOutCommand(
    program,
    "tune",
    "search for the settings that cross-validate best, and save them for --config",
  );
  addChoiceFlags(command)
    .option("-o, --out <file>", `where to save the settings (default: ${CONFIG.name})`)
    .option(
      "--trials <n>",
      "the most choices to try (default: 32, or no limit with --time-limit)",
      numberOr,
    )
    .option(
      "--space <file>",
      'what to vary, as JSON: {"max_depth": [3, 6], "lambda": {"min": 0.1, "max": 10, "log": true}}',
    )
    .action(async (paths: string[], { json, out: given, space: spacePath, ...flags }: Flags) => {
      const out = await outputPath(given, CONFIG, [
        ...paths,
        initModelPath(flags),
        flags.config,
        flags.valid,
        spacePath,
      ]);
      const space =
        spacePath === undefined
          ? undefined
          : ((await readJsonObject(spacePath, "--space", signal)) as TuneOptions["space"]);
      const { result, columns } = await withHeldOutData(
        paths,
        flags,
        { signal, unit: "trial" },
        async (table, options) => {
          return {
            result: await tune(table, { ...options, space }),
            columns: Object.fromEntries(COLUMN_OPTIONS.map((name) => [name, options[name]])),
          };
        },
      );
      const saved = signal.aborted ? await partialPath(out, CONFIG) : out;
      await writeAtomically(
        saved,
        `${JSON.stringify({ ...columns, ...result.settings }, null, 2)}\n`,
      );
      if (signal.aborted)
        throw new Interrupted(
          `${saved} has the best settings so far, of ${plural(result.trials.length, "trial")}.`,
        );
      if (json) return printJson({ config: out, ...result });
      const { trials, scores } = result;
      printFields([
        taskField(result),
        ...positiveFields(result),
        heldOutField(result),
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
      printFindings(result);
    });
}
