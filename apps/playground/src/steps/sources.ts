import type { Outcome } from "../engine/outcome.js";
import type { Source } from "../engine/tables.js";
import { READING } from "../options/declarations.js";

let files = 0;

/** A file that has just been chosen, to be read as it shows. */
export function sourceOf(file: File): Source {
  return { id: ++files, file, reading: {} };
}

/** Whether it failed in a way that reading the file otherwise might mend. */
export function isCorrectable({ notices }: Outcome<unknown>): boolean {
  return notices.some(({ options }) => options.some((option) => option in READING));
}
