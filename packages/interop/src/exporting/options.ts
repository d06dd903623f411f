import {
  canonicalOptions,
  checkType,
  type Declarations,
  type Resolved,
  remark,
  resolveParameters,
  showOption,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { checkModel, Model, type Rounds, type Tree, treesIn } from "@gbt/model";
import { inOneString } from "@gbt/model/internal";

/** The options that every export takes. */
export interface ExportOptions {
  /** The rounds to write. Default "best", so that the copy predicts as the model does. */
  readonly rounds?: Rounds;
  /** Told of whatever the copy cannot know. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

/** `own` declares the settings that only this export has. */
export function exportPlan<Own extends Declarations>(
  model: Model,
  options: ExportOptions,
  own: Own,
): { trees: readonly Tree[]; warn: WarningHandler; settings: Resolved<Own> } {
  checkModel(model);
  const given = canonicalOptions(options, { rounds: {}, onWarning: {}, ...own });
  const { rounds, onWarning = warnOnConsole }: ExportOptions = given;
  checkType("onWarning", onWarning, "function");
  const trees = model.trees.slice(0, treesIn(model, rounds));
  return { trees, warn: onWarning, settings: resolveParameters(own, given) };
}

/** The model without its intervals, if these trees are fewer than those were measured for. */
export function withFittingInterval(
  model: Model,
  trees: readonly Tree[],
  warn: WarningHandler,
  copy: string,
): Model {
  if (!model.interval || trees.length >= treesIn(model)) return model;
  remark(
    warn,
    "EXPORT",
    `The prediction intervals are for all of the model's ${showOption("rounds")}, so the ${copy} has none.`,
  );
  return new Model({ ...model, interval: undefined });
}

export function exportText(write: () => string): string {
  return inOneString(
    `Export fewer rounds with ${showOption("rounds")}, or keep it as a gbt file`,
    write,
  );
}
