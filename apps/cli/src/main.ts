#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { GbtError } from "@gbt/kit";
import { Command, CommanderError } from "commander";
import { addCompare } from "./compare.js";
import { addCv } from "./cv.js";
import { addDrift } from "./drift.js";
import { addEval } from "./eval.js";
import { EXIT } from "./exit-status.js";
import { addExplain } from "./explain.js";
import { addExport } from "./export.js";
import { addFit } from "./fit.js";
import { addInspect } from "./inspect.js";
import { Interrupted, isAbort } from "./interrupted.js";
import { Quiet } from "./job.js";
import { addPredict } from "./predict.js";
import { addReport } from "./report.js";
import { spelled, spellFor } from "./spelling.js";
import { printable } from "./terminal.js";
import { addTrain } from "./train.js";
import { addTune } from "./tune.js";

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
    error instanceof Quiet ? report(error.cause, () => {}) : report(error, console.error);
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
  print(`gbt: ${printable(spelled(error))}`);
  return usage ? EXIT.badUsage : EXIT.badData;
}
