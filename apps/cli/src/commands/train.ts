import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { type Data, GbtError, type TrainOptions, train, writeModel } from "@gbt/kit";
import type { Command } from "commander";
import { checkOutput, MODEL, outputPath } from "../files/output-path.js";
import {
  addTrainingFlags,
  checkOneStandardInput,
  initModelPath,
  type TrainingFlags,
  trainingOptionsOf,
} from "../flags/training.js";
import { numberOr } from "../flags/values.js";
import { modelFields, summarise } from "../summaries/model.js";
import { Interrupted, isAbort } from "../terminal/interrupted.js";
import { formatScore, plural, printFields } from "../terminal/print.js";
import { withProgress } from "../terminal/progress.js";
import { inJob, type Job } from "./job.js";
import { openData } from "./training-data.js";

interface TrainFlags extends TrainingFlags {
  readonly refresh?: boolean;
  readonly out?: string;
  readonly valid?: readonly string[];
  readonly checkpoint?: string;
  readonly checkpointEvery?: number;
  readonly resume?: boolean;
  readonly json?: boolean;
  readonly mpi?: boolean;
}

export function addTrain(program: Command, signal: AbortSignal): void {
  const command = program
    .command("train")
    .description("train a model with exactly the settings given")
    .option("-o, --out <file>", `where to save the model (default: ${MODEL.name})`)
    .option(
      "--valid <file>",
      "data to score after each round; may be repeated",
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option("--refresh", "keep the splits of --init-model, and fit its leaves to these rows")
    .option(
      "--checkpoint <file>",
      "where to save the rounds as they are done (default: OUT.checkpoint, on Ctrl-C)",
    )
    .option("--checkpoint-every <n>", "rounds between checkpoints (default: 10)", numberOr)
    .option("--resume", "go on from the checkpoint, if there is one")
    .option(
      "--max-memory <size>",
      "the most memory to take, such as 400MB or 2GiB; the rest goes to disk",
    )
    .option("--temp-dir <folder>", "where to keep what is not in memory (default: the system's)")
    .option("--mpi", "share the rows among the processes that mpirun or srun started");
  addTrainingFlags(command).action((paths: string[], { mpi = false, ...flags }: TrainFlags) =>
    inJob(mpi, (job) => run(paths, flags, job, signal)),
  );
}

async function run(
  paths: readonly string[],
  flags: TrainFlags,
  job: Job,
  signal: AbortSignal,
): Promise<void> {
  const { out = MODEL.name, valid = [], json, ...rest } = flags;
  const { checkpoint = `${out}.checkpoint`, ...given } = rest;
  const periodic = rest.checkpoint !== undefined || rest.checkpointEvery !== undefined;
  const inputs = [...paths, flags.config, ...valid];
  if (job.first) await outputPath(flags.out, MODEL, inputs);
  if (periodic && job.first)
    await checkOutput(checkpoint, MODEL, [...inputs, initModelPath(flags)], "--checkpoint");
  if (resolve(checkpoint) === resolve(out))
    throw new GbtError(
      "INVALID_PARAMETER",
      "The checkpoint and the model cannot share a file. Give --checkpoint another path.",
    );
  checkOneStandardInput([...paths, ...valid]);

  const summary = await withProgress(async (progress) => {
    const { options, reading } = await trainingOptionsOf(given, signal, job.warn);
    const { collective } = job;
    const mustStream = collective !== undefined || options.maxMemory !== undefined;
    const need = mustStream ? "stream" : derives(options) ? "table" : undefined;
    const { data, rows, targets } = await openData(paths, reading, need, progress);
    const sets: [string, Data][] = [];
    for (const file of valid)
      sets.push([nameOf(file, valid), (await openData([file], reading, need, progress)).data]);
    const started = performance.now();
    let done = 0;
    const model = await train(data, {
      ...options,
      collective,
      checkpoint,
      checkpointEvery: periodic ? options.checkpointEvery : 0,
      target: (await targets(given.target)) ?? options.target,
      valid: sets.length > 0 ? Object.fromEntries(sets) : undefined,
      async onRound(report) {
        if (done === 0) await job.passOnWarnings();
        done = report.round;
        progress.round(report);
      },
    }).catch((error) => {
      if (!isAbort(error) || done === 0) throw error;
      throw new Interrupted(
        `${checkpoint} has the ${plural(done, "round")} done, and works as a model. To go on, repeat the command with --resume.`,
      );
    });
    const seconds = (performance.now() - started) / 1000;
    await job.passOnWarnings();
    const allRows = await job.total(rows());
    if (job.first) {
      await writeModel(out, model);
      if (rest.checkpoint === undefined && (periodic || given.resume) && existsSync(checkpoint))
        await rm(checkpoint);
    }
    return summarise(model, out, allRows, seconds);
  }, job.first);
  if (!job.first) return;
  if (json) return console.log(JSON.stringify(summary));
  const { objective, rounds, seconds, bestRound, scores } = summary;
  printFields([
    ...modelFields(summary),
    ["objective", objective],
    [
      "rounds",
      `${rounds} in ${seconds.toFixed(2)} s${bestRound ? `; the best is round ${bestRound}` : ""}`,
    ],
    ...Object.entries(scores).map(
      ([name, byMetric]) =>
        [
          name,
          Object.entries(byMetric)
            .map(([metric, score]) => `${metric} ${formatScore(score)}`)
            .join(", "),
        ] as const,
    ),
    ["saved", out],
  ]);
}

/** Whether features are derived, which takes all the rows in memory. */
function derives({
  initModel,
  derive = initModel?.parameters.derive as string,
  text,
  lists,
}: TrainOptions): boolean {
  const scored = initModel?.schema.features.some(({ content }) => content);
  return [derive, text, lists, scored].some((own) => own && String(own));
}

/** What to call a validation set. Never a whole number: as a key, that would lose its place in the order. */
function nameOf(file: string, files: readonly string[]): string {
  if (files.length === 1) return "valid";
  const distinct = new Set(files.map((other) => basename(other))).size === files.length;
  return (distinct ? basename(file) : file).replace(/^\d+$/, "./$&");
}
