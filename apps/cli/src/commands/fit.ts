import { resolve } from "node:path";
import { type FitSummary, fit, GbtError, report, writeModel } from "@gbt/kit";
import type { Command } from "commander";
import { checkOutput, MODEL, outputPath, partialPath, REPORT } from "../files/output-path.js";
import { writeResult } from "../files/write-result.js";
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
  printConfusion,
  printFindings,
  printJson,
  printMembers,
  printScores,
  taskField,
} from "../summaries/held-out.js";
import { modelFields, summarise } from "../summaries/model.js";
import { Interrupted } from "../terminal/interrupted.js";
import { formatScore, plural, printFields } from "../terminal/print.js";

const SHOWN_DERIVATIONS = 8;
const ENDINGS = { converged: "", rounds: "; more might help", time: "; stopped for time" };

interface FitFlags extends HeldOutFlags {
  readonly out?: string;
  readonly report?: string;
}

export function addFit(program: Command, signal: AbortSignal): void {
  const command = addHeldOutCommand(
    program,
    "fit",
    "choose the settings, train a model, and say how good it is",
  );
  addChoiceFlags(command)
    .option("-o, --out <file>", `where to save the model (default: ${MODEL.name})`)
    .option("--report <file>", "write an HTML report too, from the out-of-fold predictions")
    .option(
      "--preset <name>",
      "default: one plain model, quickly; best: derive features from categories, dates and text, and blend several",
    )
    .option(
      "--threshold <x>",
      "the probability from which the positive class is predicted; or f1 or accuracy, to choose it",
      numberOr,
    )
    .option(
      "--false-positive-cost <x>",
      "choose the threshold of least cost (default: 1)",
      numberOr,
    )
    .option("--false-negative-cost <x>", "likewise", numberOr)
    .option("--calibrate", "make probabilities match how often each class occurs")
    .option(
      "--interval <level>",
      "add prediction intervals that hold this share of new rows, such as 0.9",
      numberOr,
    )
    .option("--profile", "store an outline of each column in the model, for gbt drift")
    .option(
      "--notes <text>",
      "text of your own to store in the model; may be given several times",
      (note: string, earlier: string[] = []) => [...earlier, note],
    )
    .action(async (paths: string[], { json, out: given, report: page, ...flags }: FitFlags) => {
      const inputs = [...paths, flags.config, flags.valid];
      const out = await outputPath(given, MODEL, inputs);
      if (page !== undefined) await checkReportPath(page, out, [...inputs, initModelPath(flags)]);
      const started = performance.now();
      const { model, rows, earlier } = await withHeldOutData(
        paths,
        flags,
        { signal, unit: "round" },
        async (table, options) => ({
          model: await fit(table, { ...options, report: page !== undefined }),
          rows: table.rows,
          earlier: options.initModel?.bestRound ?? options.initModel?.rounds ?? 0,
        }),
      );
      const saved = signal.aborted ? await partialPath(out, MODEL) : out;
      await writeModel(saved, model);
      if (signal.aborted)
        throw new Interrupted(
          `${saved} has the model so far, of ${plural(model.rounds, "round")}.`,
        );
      const { summary } = model;
      const facts = summarise(model, out, rows, (performance.now() - started) / 1000);
      if (page !== undefined)
        await writeResult(page, [await report(model, undefined, { signal })], signal);
      if (json) return printJson({ ...facts, ...summary });
      printFields([
        ...modelFields(facts),
        taskField(summary),
        ...(summary.derived.length > 0
          ? [["derived", firstOf(summary.derived)] as [string, string]]
          : []),
        ...(summary.members || model.rounds === earlier
          ? []
          : [["settings", listedSettings(summary.settings)] as [string, string]]),
        [
          "rounds",
          `${roundsOf(model.rounds, earlier, summary)}, in ${facts.seconds.toFixed(1)} s${flags.rounds ? "" : ENDINGS[summary.ending]}`,
        ],
        heldOutField(summary),
        ...decisionFields(summary),
        ["saved", page === undefined ? out : `${out}, ${page}`],
      ]);
      printScores(summary);
      printMembers(summary);
      printConfusion(summary, model.classes);
      printFindings({
        findings: [...summary.findings, ...(summary.suggestion ? [summary.suggestion] : [])],
      });
    });
}

function roundsOf(rounds: number, earlier: number, { trainedRows }: FitSummary): string {
  if (rounds === earlier) return `the starting model's ${rounds}, and no more`;
  const own = `${rounds - earlier} on ${plural(trainedRows, "row")}`;
  return earlier > 0 ? `the starting model's ${earlier}, and ${own}` : own;
}

function firstOf(derived: readonly string[]): string {
  const more = derived.length - SHOWN_DERIVATIONS;
  return (
    derived.slice(0, SHOWN_DERIVATIONS).join(", ") +
    (more > 0 ? `, and ${more} more that --json lists` : "")
  );
}

function decisionFields({
  calibration,
  threshold,
  positiveClass,
  interval,
}: FitSummary): [string, string][] {
  return Object.entries({
    calibrated:
      calibration && `margins are scaled by ${formatScore(calibration.scale, 3)}, and shifted`,
    threshold:
      threshold === undefined ? undefined : `${positiveClass} from a probability of ${threshold}`,
    interval:
      interval && `for ${formatScore(100 * interval)}% of new rows, from predict --output interval`,
  }).filter((field): field is [string, string] => typeof field[1] === "string");
}

/** Before any training. */
async function checkReportPath(
  path: string,
  modelPath: string,
  inputs: readonly (string | undefined)[],
): Promise<void> {
  if (resolve(path) === resolve(modelPath))
    throw new GbtError(
      "INVALID_PARAMETER",
      `${path} is where the model is saved. Give --report another path.`,
    );
  await checkOutput(path, REPORT, [...inputs, modelPath], "--report");
}
