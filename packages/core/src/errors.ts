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
export class GbtError extends Error {
  override readonly name = "GbtError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Receives what is worth knowing but does not stop the work. */
export type WarningHandler = (message: string) => void;

export const warnOnConsole: WarningHandler = (message) => console.warn(`gbt: ${message}`);

/** Passes each different message on once. */
export function sayingOnce(warn: WarningHandler = warnOnConsole): WarningHandler {
  const said = new Set<string>();
  return (message) => {
    if (!said.has(message)) warn(message);
    said.add(message);
  };
}
