// Refuses by name what the split finder, or a run in several processes, cannot do.
import { GbtError, type SplitFinder } from "@gbt/core";
import { gatherJson, show } from "@gbt/core/internal";
import type { KeptRows, MatrixData } from "@gbt/dmatrix/internal";
import type { Constraints } from "./constraints.js";
import { fingerprintOfText } from "./fingerprint.js";
import type { Plan } from "./options.js";

function refuseLacking(
  { name, label = name }: SplitFinder,
  lacking: readonly (string | false | undefined)[],
): void {
  const first = lacking.find(Boolean);
  if (first)
    throw new GbtError(
      "UNSUPPORTED",
      `The split finder ${label} does not support ${first}. Use hist.`,
    );
}

/** What can be checked before any data is read. */
export function checkScale({
  splitFinder,
  collective,
  storage,
}: Pick<Plan, "splitFinder" | "collective" | "storage">): void {
  const { supports = {} } = splitFinder;
  refuseLacking(splitFinder, [
    collective.size > 1 && !supports.distributed && "training in several processes",
    (storage?.limit ?? Infinity) < Infinity && !supports.memoryLimit && "maxMemory",
  ]);
}

export function checkSupport(
  { features, sparse }: KeptRows,
  { monotone }: Constraints,
  plan: Plan,
): void {
  const { splitFinder, objective, collective } = plan;
  const { supports = {} } = splitFinder;
  const categorical = features.find(({ levels }) => levels !== undefined);
  refuseLacking(splitFinder, [
    categorical &&
      !supports.categorical &&
      `categorical features, such as ${show(categorical.name)}`,
    sparse && !supports.sparse && "sparse data",
    monotone && !supports.monotone && "monotoneConstraints",
  ]);
  checkScale(plan);
  if (collective.size > 1 && objective.scope === "all") {
    throw new GbtError(
      "UNSUPPORTED",
      `${objective.name} needs all rows at once, so it cannot be trained in several processes. Use one.`,
    );
  }
}

/** Processes that differ would fall out of step, or add up what does not belong together. */
export async function checkAgreement({ schema }: MatrixData, plan: Plan): Promise<void> {
  const { collective, settings, objective, splitFinder, metrics, valid, checkpoint } = plan;
  if (collective.size === 1) return;
  const own = Object.entries({
    "columns, categories or classes": schema,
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
