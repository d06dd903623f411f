import { basename } from "node:path";
import {
  checkOptions,
  type Model,
  parameters,
  readModel,
  readTable,
  type Table,
  type TrainOptions,
  train,
  writeModel,
} from "@gbt/kit";
import { type Command, Option } from "commander";
import { checkOutput, readConfig } from "./files.js";
import {
  addMetricAliases,
  addParameter,
  addReadFlags,
  commaList,
  DATA_HELP,
  DROP_HELP,
  METRICS_HELP,
  once,
  type ReadFlags,
  targetsIn,
} from "./flags.js";
import { Progress } from "./progress.js";
import { formatScore, listed, plural, printFields, warn } from "./terminal.js";

interface TrainFlags extends ReadFlags {
  readonly target?: string;
  readonly initModel?: string;
  readonly xgbModel?: string;
  readonly xgb_model?: string;
  readonly out: string;
  readonly valid?: readonly string[];
  readonly config?: string;
  readonly json?: boolean;
}

export function addTrain(program: Command, signal: AbortSignal): void {
  const command = program
    .command("train")
    .description("train a model with exactly the settings given")
    .argument("<data>", DATA_HELP)
    .option(
      "--target <columns>",
      "the column to predict (not for LibSVM); or several, or a time's two bounds",
      once,
    )
    .option("-o, --out <file>", "where to save the model", "model.json")
    .option(
      "--valid <file>",
      "data to score after each round; may be repeated",
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option("--metrics <names>", METRICS_HELP, commaList)
    .option("--init-model <file>", "a model to add the rounds to")
    .option("--weight <column>", "the column of row weights")
    .option("--group <column>", "for ranking, the column of query ids")
    .option("--absent <meaning>", "what a LibSVM file leaves out: missing (default) or zero")
    .option(
      "--base-margin <columns>",
      "the column where each margin starts, or one per class",
      commaList,
    )
    .option("--ignore <columns>", "columns to leave out, separated by commas", commaList)
    .option("--categorical <columns>", "columns of categories that look like numbers", commaList)
    .option("--missing <words>", "more words or numbers that mean a value is missing", commaList)
    .option("--drop-invalid-rows", DROP_HELP)
    .option("--config <file>", "a JSON object of parameters; flags override it")
    .option("--json", "print the summary as JSON");
  addMetricAliases(addReadFlags(command));
  for (const flag of ["--xgb-model", "--xgb_model"])
    command.addOption(new Option(`${flag} <file>`).hideHelp());
  for (const name of Object.keys(parameters)) {
    addParameter(command, name, "Parameters (XGBoost's spellings, such as --max_depth, work too):");
  }
  command.action((data: string, flags: TrainFlags) => run(data, flags, signal));
}

async function run(path: string, flags: TrainFlags, signal: AbortSignal): Promise<void> {
  const {
    out,
    valid = [],
    config,
    json,
    xgbModel,
    xgb_model,
    initModel = xgbModel ?? xgb_model,
    format,
    indexBase,
    ...given
  } = flags;
  const options: TrainOptions = {
    ...(config === undefined ? {} : await readConfig(config)),
    ...checkOptions(given),
  };
  await checkOutput(out, [path, config, ...valid]);

  const progress = new Progress(process.stderr);
  try {
    progress.show(`Reading ${path}…`);
    const onWarning = options.verbosity === 0 ? () => {} : warn;
    const earlier = initModel === undefined ? undefined : await readModel(initModel);
    const reading = { format, indexBase, signal, onWarning };
    const table = await readTable(path, reading);
    const sets: [string, Table][] = [];
    for (const file of valid) sets.push([nameOf(file, valid), await readTable(file, reading)]);
    progress.show(`Preparing ${plural(table.rows, "row")}…`);
    const started = performance.now();
    const model = await train(table, {
      ...options,
      target: targetsIn(table, given.target) ?? options.target,
      initModel: earlier,
      valid: sets.length > 0 ? Object.fromEntries(sets) : undefined,
      signal,
      onWarning,
      onRound: (report) => progress.round(report),
    });
    const seconds = (performance.now() - started) / 1000;
    await writeModel(out, model);
    progress.clear();
    const summary = summarise(model, out, table.rows, seconds);
    if (json) console.log(JSON.stringify(summary));
    else print(summary);
  } finally {
    progress.clear();
  }
}

/** What to call a validation set. Never a whole number: as a key, that would lose its place in the order. */
function nameOf(file: string, files: readonly string[]): string {
  if (files.length === 1) return "valid";
  const distinct = new Set(files.map((other) => basename(other))).size === files.length;
  return (distinct ? basename(file) : file).replace(/^\d+$/, "./$&");
}

interface Summary {
  readonly model: string;
  readonly objective: string;
  readonly target?: Model["schema"]["target"];
  readonly classes?: Model["classes"];
  readonly rows: number;
  readonly features: readonly { readonly name: string; readonly levels?: number }[];
  readonly rounds: number;
  readonly bestRound?: number;
  /** At the best round, or else the last. */
  readonly scores: Record<string, Record<string, number>>;
  readonly seconds: number;
}

function summarise(model: Model, path: string, rows: number, seconds: number): Summary {
  const { schema, classes, rounds, bestRound } = model;
  const scores: Summary["scores"] = Object.create(null);
  for (const { data, metric, scores: curve } of model.history) {
    const score = curve[(bestRound ?? rounds) - 1];
    if (score !== undefined) scores[data] = { ...scores[data], [metric]: score };
  }
  const features = schema.features.map(({ name, levels }) => ({ name, levels }));
  return {
    model: path,
    objective: model.objective.name,
    target: schema.target,
    classes,
    rows,
    features,
    rounds,
    bestRound,
    scores,
    seconds,
  };
}

function print({
  model,
  objective,
  target,
  classes,
  rows,
  features,
  rounds,
  bestRound,
  scores,
  seconds,
}: Summary): void {
  const categorical = features.filter(({ levels }) => levels !== undefined);
  const fields: [string, string][] = [
    ["data", `${plural(rows, "row")} read, ${plural(features.length, "feature")}`],
    ["target", listed([target ?? "label"].flat()) + (classes ? `: ${listed(classes)}` : "")],
    ["objective", objective],
    [
      "rounds",
      `${rounds} in ${seconds.toFixed(2)} s${bestRound ? `; the best is round ${bestRound}` : ""}`,
    ],
  ];
  if (categorical.length > 0) {
    fields.splice(1, 0, [
      "categorical",
      listed(categorical.map(({ name, levels }) => `${name} (${levels})`)),
    ]);
  }
  for (const [name, byMetric] of Object.entries(scores)) {
    fields.push([
      name,
      Object.entries(byMetric)
        .map(([metric, score]) => `${metric} ${formatScore(score)}`)
        .join(", "),
    ]);
  }
  printFields([...fields, ["saved", model]]);
}
