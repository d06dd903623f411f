import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  bytesOf,
  type Dataset,
  type Job,
  type Measurement,
  readArray,
  type Settings,
  writeArrays,
} from "../data/dataset.js";
import { heldOutLoss } from "./loss.js";

export const LIBRARIES = ["gbt", "xgboost", "lightgbm", "sklearn"] as const;
export type Library = (typeof LIBRARIES)[number];

const WARM_UPS = 3;

export interface Run extends Omit<Measurement, "peakBytes"> {
  readonly library: Library;
  /** Peak resident memory of the whole process, less the training arrays. */
  readonly extraBytes: number;
  readonly loss: number;
}

export class BenchError extends Error {}

/** Trains each library once, in turn, each in a fresh process on the same arrays. */
export function measure(
  dataset: Dataset,
  settings: Settings,
  libraries: readonly Library[],
): Run[] {
  const { train, test } = dataset;
  return inScratchFolder((folder) => {
    const arrays = writeArrays(dataset, folder);
    return libraries.map((library) => {
      const { peakBytes, ...measured } = runOnce(library, {
        ...arrays,
        ...settings,
        warmUps: settings.warm ? WARM_UPS : 0,
      });
      const extraBytes = peakBytes - bytesOf(train) - (settings.validate ? bytesOf(test) : 0);
      const loss = heldOutLoss(dataset.task, readArray(folder, "predictions"), test.labels);
      return { library, ...measured, extraBytes, loss };
    });
  });
}

export function inScratchFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "gbt-bench-"));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export function pythonPath(): string {
  const python = process.env.GBT_PYTHON;
  if (python) return python;
  throw new BenchError(
    "Set GBT_PYTHON to a Python that has xgboost, lightgbm and scikit-learn, or pass --libraries gbt.",
  );
}

function runOnce(library: Library, job: Job): Measurement {
  return library === "gbt"
    ? runScript("dist/processes/run-gbt.js", [], job)
    : runScript("peers.py", [library], job);
}

/** Runs a script, given by its path in this app, in a process of its own, and parses the last line that it prints. */
export function runScript<Result>(script: string, words: readonly string[], job: object): Result {
  const command = script.endsWith(".py") ? pythonPath() : process.execPath;
  const path = fileURLToPath(new URL(`../../${script}`, import.meta.url));
  const { status, stdout, stderr, error } = spawnSync(
    command,
    [path, ...words, JSON.stringify(job)],
    { encoding: "utf8" },
  );
  if (status !== 0)
    throw new BenchError(`${words[0] ?? basename(script)} failed:\n${error?.message ?? stderr}`);
  return JSON.parse(stdout.trim().split("\n").at(-1) as string);
}
