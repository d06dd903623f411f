#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { GbtError } from "@gbt/kit";
import { Command, CommanderError } from "commander";
import { addCompare } from "./commands/compare.js";
import { addCv } from "./commands/cv.js";
import { addDrift } from "./commands/drift.js";
import { addEval } from "./commands/eval.js";
import { addExplain } from "./commands/explain.js";
import { addExport } from "./commands/export.js";
import { addFit } from "./commands/fit.js";
import { addInspect } from "./commands/inspect.js";
import { ReportedElsewhere } from "./commands/job.js";
import { addPredict } from "./commands/predict.js";
import { addReport } from "./commands/report.js";
import { addTrain } from "./commands/train.js";
import { addTune } from "./commands/tune.js";
import { EXIT } from "./terminal/exit-status.js";
import { Interrupted, isAbort } from "./terminal/interrupted.js";
import { printable } from "./terminal/print.js";
import { spellFor, withFlagNames } from "./terminal/spelling.js";

const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const program = new Command("gbt")
  .description("Gradient boosted trees, with XGBoost's settings.")
  .version(version)
  .showHelpAfterError("Add --help for usage.")
  .hook("preAction", (_, command) => spellFor(command))
  .exitOverride();

// The first Ctrl-C stops cleanly, leaving no half-written file. A second one kills. Launchers and
// schedulers send SIGTERM instead.
const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interruption.abort());
// A terminal that closes may send this twice, and cannot be written to afterwards.
process.on("SIGHUP", () => interruption.abort());
process.stderr.on("error", () => {});

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // The reader has seen enough, as `head` does.
  if (error.code === "EPIPE") process.exit(0);
  console.error(`gbt: Cannot write to standard output: ${error.message}.`);
  process.exit(EXIT.badData);
});

for (const add of [
  addFit,
  addTrain,
  addCv,
  addTune,
  addPredict,
  addEval,
  addCompare,
  addDrift,
  addExplain,
  addInspect,
  addReport,
  addExport,
])
  add(program, interruption.signal);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode =
    error instanceof ReportedElsewhere
      ? report(error.cause, () => {})
      : report(error, console.error);
}

function report(error: unknown, print: (message: string) => void): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badUsage;
  const aborted = interruption.signal.aborted || isAbort(error);
  if (aborted && !(error instanceof GbtError)) {
    print(
      `gbt: Interrupted. ${error instanceof Interrupted ? printable(error.message) : "No file was changed."}`,
    );
    return EXIT.interrupted;
  }
  if (!(error instanceof GbtError)) throw error;
  const usage = error.code === "INVALID_PARAMETER";
  print(`gbt: ${printable(withFlagNames(error))}`);
  return usage ? EXIT.badUsage : EXIT.badData;
}
