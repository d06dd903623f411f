// Refuses by name what the split finder, or a run in several processes, cannot do.

import {
  GbtError,
  gatherJson,
  remark,
  type SplitFinder,
  show,
  showColumn,
  showOption,
} from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";
import type { Plan } from "../plan/plan.js";
import type { Constraints } from "../settings/constraints.js";
import { refuse } from "../settings/refuse.js";
import { fingerprintOfText } from "./fingerprint.js";
import type { KeptRows } from "./kept-rows.js";

/** Below this share of its cells stored, sparse data is far smaller than its bins. */
const VERY_SPARSE = 0.01;
const SMOOTHING = ["catSmooth", "catL2", "minDataPerGroup"] as const;

function refuseLacking(
  { name, label = name }: SplitFinder,
  lacking: readonly (string | false | undefined)[],
): void {
  const first = lacking.find(Boolean);
  if (first)
    throw new GbtError(
      "UNSUPPORTED",
      `The split finder ${label} does not support ${first}. Use hist${label === name ? "" : " on the CPU"}.`,
    );
}

/** What can be checked before any data is read. */
export function checkScale({
  splitFinder,
  collective,
  storage,
  objective,
}: Pick<Plan, "splitFinder" | "collective" | "storage"> & Partial<Pick<Plan, "objective">>): void {
  const { supports = {} } = splitFinder;
  refuseLacking(splitFinder, [
    collective.size > 1 && !supports.distributed && "training in several processes",
    (storage?.limit ?? Infinity) < Infinity && !supports.memoryLimit && "maxMemory",
  ]);
  if (collective.size > 1 && objective?.scope === "all") {
    throw new GbtError(
      "UNSUPPORTED",
      `${objective.name} needs all rows at once, so it cannot be trained in several processes. Use one.`,
    );
  }
}

export function checkSupport(
  { features, sparse, rows }: KeptRows,
  { monotone }: Constraints,
  plan: Plan,
): void {
  const { splitFinder, collective } = plan;
  const { supports = {} } = splitFinder;
  if (monotone && plan.method.refitsLeaves)
    refuse(
      `${showOption("monotoneConstraints")} cannot be kept by ${showOption("boosting")} ${show(plan.settings.boosting)}, whose leaves are fitted after the splits. Use "newton".`,
    );
  const categorical = features.find(({ levels }) => levels !== undefined);
  refuseLacking(splitFinder, [
    categorical &&
      !supports.categorical &&
      `categorical features, such as ${showColumn(categorical.name)}`,
    sparse && !supports.sparse && "sparse data",
    monotone && !supports.monotone && showOption("monotoneConstraints"),
    plan.settings.unseenMissing !== "fixed" &&
      !supports.unseenMissing &&
      showOption("unseenMissing"),
    plan.settings.extraTrees && !supports.extraTrees && showOption("extraTrees"),
    plan.settings.minDataInLeaf > 0 && !supports.minDataInLeaf && showOption("minDataInLeaf"),
    ...SMOOTHING.map((name) => plan.settings[name] > 0 && !supports.smoothing && showOption(name)),
    plan.searchedOutputs > 1 &&
      !supports.severalOutputs &&
      `${showOption("multiStrategy")} "multi_output_tree", unless ${showOption("sketchSize")} is 1`,
  ]);
  checkScale(plan);
  const cells = rows * features.length;
  if (collective.size > 1 && sparse && sparse.values.length < VERY_SPARSE * cells) {
    remark(
      plan.onWarning,
      "RESOURCES",
      "Several processes can sum only histograms, which take time and memory for every cell of sparse data and every bin. " +
        "With data this sparse, one process is likely to be faster and smaller.",
    );
  }
}

/** Processes that differ would fall out of step, or add up what does not belong together. */
export async function checkAgreement({ schema, side = {} }: MatrixData, plan: Plan): Promise<void> {
  const { collective, settings, objective, splitFinder, metrics, valid, checkpoint } = plan;
  if (collective.size === 1) return;
  const own = Object.entries({
    "columns, categories or classes": schema,
    "side columns": Object.keys(side).sort(),
    parameters: [{ ...settings, threads: 0 }, splitFinder.parameters, checkpoint?.every],
    objectives: [objective.name, objective.parameters],
    "metrics or validation sets": [metrics.map(({ name }) => name), valid.map(([name]) => name)],
  });
  const all = await gatherJson(
    collective,
    own.map(([, value]) => fingerprintOfText(JSON.stringify(value))),
  );
  for (const [index, [what]] of own.entries()) {
    const odd = all.findIndex((theirs) => theirs[index] !== all[0][index]);
    if (odd >= 0)
      throw new GbtError(
        "INVALID_PARAMETER",
        `Ranks 0 and ${odd} have different ${what}. Give every process the same.`,
      );
  }
}
