import { type Message, messageOf } from "./messages.js";

/** What a warning can be about. */
export type WarningCode =
  // How a file was read.
  | "ENCODING"
  | "LAYOUT"
  | "SKIPPED_ROWS"
  // What its columns were taken for.
  | "NOTATION"
  | "MISSING_VALUES"
  | "CATEGORIES"
  | "PRECISION"
  | "COLUMN_LEFT_OUT"
  // How new data differs from the training data.
  | "UNSEEN_CATEGORY"
  | "UNSEEN_FEATURE"
  | "EMPTY_COLUMN"
  | "COLUMN_MATCHING"
  // What the checks of a held-out run found.
  | "IDENTIFIER"
  | "REPEATED_IDENTIFIER"
  | "REPEATED_ROWS"
  | "TIME_ORDER"
  | "POSSIBLE_LEAK"
  | "DOUBTFUL_TASK"
  | "NOTHING_TO_RANK"
  | "RARE_CLASSES"
  | "NO_BETTER_THAN_BASELINE"
  | "NO_BETTER_THAN_START"
  | "SEEN_ROWS"
  // Training and its results.
  | "SETTINGS"
  | "CHECKPOINT"
  | "UNDEFINED_METRIC"
  | "RESOURCES"
  | "EXPORT";

/** Something worth knowing that does not stop the work. It is plain data, and can cross threads. */
export interface Warning extends Message {
  /** What it is about. */
  readonly code: WarningCode;
}

/** Is given each warning's text, and the same as data. */
export type WarningHandler = (message: string, warning: Warning) => void;

/** Tells a handler of a warning. The template is as for a `GbtError`. */
export function remark(onWarning: WarningHandler, code: WarningCode, template: string): void {
  const warning = { code, ...messageOf(template) };
  onWarning(warning.message, warning);
}

/** The default handler. */
export const warnOnConsole: WarningHandler = (message) => console.warn(`gbt: ${message}`);

/** Passes each different message on once. */
export function sayingOnce(warn: WarningHandler = warnOnConsole): WarningHandler {
  const said = new Set<string>();
  return (message, warning) => {
    if (!said.has(message)) warn(message, warning);
    said.add(message);
  };
}
