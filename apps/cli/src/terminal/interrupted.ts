/** Ends a command that Ctrl-C stopped after it had saved something. The message says what. */
export class Interrupted extends Error {
  /** So that the other processes of a job know it for what it is. */
  override readonly name = "AbortError";
}

/** Whether Ctrl-C has stopped this process, or another of its job. */
export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}
