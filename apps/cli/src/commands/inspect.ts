import {
  featureImportance,
  type Model,
  permutationImportance,
  readModel,
  treeToSvg,
  treeToText,
} from "@gbt/kit";
import { type Command, Option } from "commander";
import { addModelFlags } from "../flags/model.js";
import { readIfGiven, splitReadFlags } from "../flags/reading.js";
import { addScoringFlags, type ScoringFlags } from "../flags/scoring.js";
import { numberOr, refuseUnusedFlags, targetsIn } from "../flags/values.js";
import {
  formatCount,
  formatList,
  formatScore,
  plural,
  printFields,
  printTable,
  warn,
} from "../terminal/print.js";

const SHOWN_FEATURES = 25;

interface InspectFlags extends ScoringFlags {
  readonly json?: boolean;
  readonly tree?: number;
  readonly svg?: boolean;
  readonly maxDepth?: number;
  readonly repeats?: number;
}

export function addInspect(program: Command, signal: AbortSignal): void {
  const command = program
    .command("inspect")
    .description(
      "describe a model and rank its features; labelled data adds permutation importance",
    )
    .option("--json", "print everything as JSON")
    .option(
      "--repeats <n>",
      "how often each feature of the data is shuffled (default: 5)",
      numberOr,
    )
    .addOption(
      new Option("--tree <n>", "print this tree instead, counting from 0")
        .argParser(numberOr)
        .conflicts(["json", "rounds"]),
    )
    .option("--svg", "with --tree: as a picture")
    .option("--max-depth <n>", "with --tree: the levels to show", numberOr);
  addModelFlags(addScoringFlags(command), "[data]").action(
    async (modelPath: string, dataPath: string | undefined, flags: InspectFlags) => {
      const [
        reading,
        { json, tree, svg, maxDepth, rounds, missing, pandasCategorical, ...options },
      ] = splitReadFlags(flags);
      refuseUnusedFlags(tree === undefined && { svg, maxDepth }, "without --tree");
      refuseUnusedFlags(dataPath === undefined && { ...reading, ...options }, "without data");
      refuseUnusedFlags(dataPath !== undefined && { tree }, "with data");
      const model = await readModel(modelPath, { missing, pandasCategorical, signal });
      if (tree !== undefined)
        return void process.stdout.write((svg ? treeToSvg : treeToText)(model, tree, { maxDepth }));

      const table = await readIfGiven(dataPath, { ...reading, model, signal, onWarning: warn });
      const shuffled =
        table &&
        (await permutationImportance(model, table, {
          ...options,
          target: targetsIn(table, options.target),
          rounds,
          signal,
          onWarning: warn,
        }));
      const rises = new Map(shuffled?.map(({ feature, importance }) => [feature, importance]));
      const importance = featureImportance(model, { rounds }).map((own) => ({
        ...own,
        permutation: rises.get(own.feature),
      }));
      if (json) console.log(JSON.stringify({ ...describe(model), importance }));
      else print(model, importance);
    },
  );
}

function describe({
  objective,
  link,
  outputs,
  schema,
  rounds,
  bestRound,
  trees,
  linear,
  baseMargin,
  parameters,
  rules,
  threshold,
  interval,
  profile,
  notes,
}: Model): object {
  const { target, classes, positiveClass, features } = schema;
  return {
    objective,
    link,
    outputs,
    target,
    classes,
    positiveClass,
    threshold,
    interval: interval?.level,
    features,
    rounds,
    bestRound,
    trees: trees.length,
    linear,
    baseMargin,
    rules,
    parameters,
    profile,
    notes,
  };
}

function print(
  model: Model,
  importance: readonly (ReturnType<typeof featureImportance>[number] & { permutation?: number })[],
): void {
  const { objective, link, schema, classes, rounds, bestRound, trees, linear } = model;
  const leaves = trees.reduce((sum, { left }) => sum + (left.length + 1) / 2, 0);
  const categorical = schema.features.filter(({ levels }) => levels !== undefined).length;
  const size = `${plural(rounds, "round")}${bestRound ? ` (the best is ${bestRound})` : ""}, ${plural(trees.length, "tree")}, ${formatCount(leaves)} leaves`;
  const fields: [string, string | undefined][] = [
    ["objective", `${objective.name}, with the ${link} link`],
    ["target", schema.target && formatList([schema.target].flat())],
    ["classes", classes && formatList(classes)],
    ["positive", schema.positiveClass?.toString()],
    ["threshold", model.threshold?.toString()],
    ["interval", model.interval?.level.toString()],
    [
      "features",
      `${schema.features.length}${categorical ? `, ${categorical} of them categorical` : ""}`,
    ],
    ["size", linear && trees.length === 0 ? "a linear model" : size],
    ["profile", model.profile && `of ${plural(model.profile.rows, "row")}`],
    ...(model.notes ?? []).map((note): [string, string] => ["note", note]),
  ];
  printFields(fields.filter((field): field is [string, string] => field[1] !== undefined));

  const used = importance.filter(({ count, permutation }) => count > 0 || permutation);
  if (used.length === 0) return;
  const total = used.reduce((sum, { totalGain }) => sum + totalGain, 0) || 1;
  const shuffled = used[0].permutation !== undefined;
  console.log();
  printTable([
    [
      "feature",
      "share of gain",
      "mean gain",
      "mean cover",
      "splits",
      ...(shuffled ? ["permutation"] : []),
    ],
    ...used
      .slice(0, SHOWN_FEATURES)
      .map(({ feature, totalGain, gain, cover, count, permutation = 0 }) => [
        feature,
        `${((100 * totalGain) / total).toFixed(1)}%`,
        formatScore(gain, 4),
        formatScore(cover, 4),
        String(count),
        ...(shuffled ? [formatScore(permutation, 4)] : []),
      ]),
  ]);
  if (used.length > SHOWN_FEATURES)
    console.log(`… and ${used.length - SHOWN_FEATURES} more; --json lists all.`);
}
