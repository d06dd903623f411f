import {
  type CompareOptions,
  type Comparison,
  compare,
  metricNames,
  readModel,
  readTable,
} from "@gbt/kit";
import type { Command } from "commander";
import { addPredictionFlags, type ModelFlags } from "../flags/model.js";
import { splitReadFlags } from "../flags/reading.js";
import { addDecisionFlags, addLabelFlags } from "../flags/scoring.js";
import { once, targetsIn } from "../flags/values.js";
import { printJson } from "../summaries/held-out.js";
import { positiveFieldFor } from "../summaries/model.js";
import { segmentName } from "../summaries/segments.js";
import { EXIT } from "../terminal/exit-status.js";
import {
  formatCount,
  formatScore,
  plural,
  printFields,
  printTable,
  warn,
} from "../terminal/print.js";

/** Of more than twice so many segments, this many are printed from each end. */
const SHOWN = 10;

const VERDICTS: Record<Comparison["verdict"], string> = {
  better: "the new model is better",
  worse: "the new model is worse",
  tied: "tied: chance could explain the difference",
  unknown: "unknown: these rows cannot tell",
};

interface CompareFlags extends CompareOptions, ModelFlags {
  readonly target?: string;
  readonly by?: string;
  readonly json?: boolean;
}

export function addCompare(program: Command, signal: AbortSignal): void {
  const command = program
    .command("compare")
    .description("score two models on the same rows, and tell whether the new one is better")
    .argument("<old>", "the model in use: of gbt, XGBoost or LightGBM")
    .argument("<new>", "the model that may replace it")
    .option(
      "--metric <name>",
      `one of ${metricNames.join(", ")}; also error@0.7, ndcg@10, … (default: the objective's)`,
      once,
    )
    .option(
      "--by <column>",
      "compare on the rows of each value of this column (default: search for segments)",
    )
    .option(
      "--require <verdict>",
      `better or no-worse; exit with ${EXIT.checkFailed} if the new model is not`,
    )
    .option(
      "--keep-seen-rows",
      "compare on rows that a model was trained on too, and give a verdict",
    )
    .option("--independent-rows", "resample single rows, even if an identifier repeats")
    .option("--json", "print the comparison as JSON");
  addLabelFlags(
    addDecisionFlags(command),
    "the column of queries, or of other rows that belong together",
  );
  addPredictionFlags(command).action(
    async (oldPath: string, newPath: string, dataPath: string, flags: CompareFlags) => {
      const [reading, { json, missing, pandasCategorical, ...options }] = splitReadFlags(flags);
      const context = { signal, onWarning: warn };
      const old = await readModel(oldPath, { missing, pandasCategorical, signal });
      const own = await readModel(newPath, { missing, pandasCategorical, signal });
      const model = own.schema.readOptions || !old.schema.readOptions ? own : old;
      const table = await readTable(dataPath, { ...reading, model, ...context });
      const target = targetsIn(table, options.target);
      const result = await compare(old, own, table, { ...options, target, ...context });
      if (result.passed === false) process.exitCode = EXIT.checkFailed;
      if (json) return printJson(result);
      printVerdict(result, options.require);
      printDifferences(result, options.by);
    },
  );
}

function signed(value: number): string {
  return `${value > 0 ? "+" : ""}${formatScore(value, 3)}`;
}

function interval({ lower, upper }: Pick<Comparison, "lower" | "upper">): string {
  return Number.isNaN(lower) ? "none" : `${signed(lower)} to ${signed(upper)}`;
}

function printVerdict(result: Comparison, required: string | undefined): void {
  const { metric, rows, observations, passed } = result;
  printFields([
    ["metric", metric],
    ...positiveFieldFor(result.positiveClass, [metric]),
    [
      "rows",
      `${formatCount(rows)}${observations < rows ? `, in ${plural(observations, "group")}` : ""}`,
    ],
    ["old", formatScore(result.old)],
    ["new", formatScore(result.new)],
    ["difference", `${signed(result.difference)} (95% interval: ${interval(result)})`],
    ["verdict", VERDICTS[result.verdict]],
    ...(required
      ? [["required", `${required}, which is ${passed ? "met" : "not met"}`] as const]
      : []),
  ]);
}

function printDifferences({ segments }: Comparison, by: string | undefined): void {
  console.log();
  if (segments.length === 0) {
    console.log("No segment gained or lost more than the rest, beyond what chance explains.");
    return;
  }
  const hidden = Math.max(0, segments.length - 2 * SHOWN);
  printTable([
    [by ?? "segment", "rows", "old", "new", "difference", "95% interval", "verdict"],
    ...segments
      .toSpliced(SHOWN, hidden)
      .map((own) => [
        segmentName(own.segment),
        formatCount(own.rows),
        formatScore(own.old, 4),
        formatScore(own.new, 4),
        signed(own.difference),
        interval(own),
        own.verdict,
      ]),
  ]);
  if (hidden > 0)
    console.log(
      `These are the ${SHOWN} at each end, from gain to loss. --json has all ${formatCount(segments.length)}.`,
    );
}
