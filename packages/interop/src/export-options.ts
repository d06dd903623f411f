import type { WarningHandler } from "@gbt/core";
import { canonicalOptions, checkType, showOption, warnOnConsole } from "@gbt/core/internal";
import type { Model, Rounds, Tree } from "@gbt/model";
import { checkModel, inOneString, treesIn } from "@gbt/model/internal";

export interface ExportOptions {
  /** The rounds to write. Default "best", so that the copy predicts as the model does. */
  readonly rounds?: Rounds;
  /** Told of whatever the copy cannot know. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

export function exportPlan(
  model: Model,
  options: ExportOptions,
): { trees: readonly Tree[]; warn: WarningHandler } {
  checkModel(model);
  const { rounds, onWarning = warnOnConsole }: ExportOptions = canonicalOptions(options, {
    rounds: {},
    onWarning: {},
  });
  checkType("onWarning", onWarning, "function");
  return { trees: model.trees.slice(0, treesIn(model, rounds)), warn: onWarning };
}

export function exportText(write: () => string): string {
  return inOneString(
    `Export fewer rounds with ${showOption("rounds")}, or keep it as a gbt file`,
    write,
  );
}
