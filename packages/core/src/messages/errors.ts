import { type Message, messageOf } from "./messages.js";

/** The kinds of mistake. */
export type ErrorCode =
  | "INVALID_PARAMETER"
  | "INVALID_SHAPE"
  | "INVALID_FEATURE"
  | "INVALID_LABEL"
  | "INVALID_WEIGHT"
  | "INVALID_GROUP"
  | "INVALID_BASE_MARGIN"
  | "MISSING_COLUMN"
  | "UNSEEN_CATEGORY"
  | "INVALID_GRADIENT"
  | "INVALID_METRIC"
  | "INVALID_MODEL"
  | "CHECKPOINT_MISMATCH"
  | "INVALID_FILE"
  | "FILE_ACCESS"
  | "UNSUPPORTED"
  | "MISSING_PACKAGE"
  | "DEVICE_FAILURE"
  | "LIMIT_EXCEEDED";

/** A mistake in what gbt was given. Programs match `code`; the message gives place, value and remedy. */
export class GbtError extends Error implements Message {
  override readonly name = "GbtError";
  /** The kind of mistake. */
  declare readonly code: ErrorCode;
  /** The columns concerned. */
  declare readonly columns: readonly string[];
  /** The options that would help, by their camelCase names. */
  declare readonly options: readonly string[];
  /** The message before it is spelled, for `spellMessage`. */
  declare readonly template: string;

  /** To pass an error on, or to another thread, make a new one from its `code` and `template`. */
  constructor(code: ErrorCode, template: string, options?: ErrorOptions) {
    const message = messageOf(template);
    super(message.message, options);
    this.code = code;
    Object.assign(this, message);
  }
}
