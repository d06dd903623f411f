// The library's errors and warnings, with each option called what the page calls it.
import { GbtError, spellMessage, type Warning } from "@gbt/kit";

const CONTROLS: Readonly<Record<string, string>> = {
  target: "Column to predict",
  ignore: "Learn from",
  features: "Trust the ticked columns",
  objective: "Kind of target",
  split: "Held-out rows",
  missing: "Words that mean missing",
  categorical: "Number columns that are categories",
  dropInvalidRows: "Drop invalid rows",
};

function controlFor(option: string): string {
  return Object.hasOwn(CONTROLS, option)
    ? `“${CONTROLS[option]}”`
    : `the library's option “${option}”`;
}

/** A handler of warnings that does not wait for the page to answer. */
export function spellingTo(
  show: (message: string) => unknown,
): (message: string, warning: Warning) => void {
  return (_, warning) => void show(spellMessage(warning, controlFor));
}

export function rethrowSpelled(error: unknown): never {
  throw error instanceof GbtError ? new Error(spellMessage(error, controlFor)) : error;
}
