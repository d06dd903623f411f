import { GbtError } from "@gbt/core";
import { showColumn } from "@gbt/core/internal";

/** Rethrows a failure to read a file as a GbtError that names it. */
export function explainDamage(
  cause: unknown,
  name: string,
  format: string,
  signal?: AbortSignal,
): never {
  signal?.throwIfAborted();
  if (cause instanceof GbtError) throw cause;
  throw new GbtError(
    "INVALID_FILE",
    `${name} cannot be read as ${format} (${(cause as Error)?.message}). It may be damaged or cut short: copy or save it again.`,
    { cause },
  );
}

/** The same for one of its columns. */
export function explainingColumn(
  column: string,
  name: string,
  format: string,
): (cause: unknown) => never {
  return (cause) => explainDamage(cause, `Column ${showColumn(column)} of ${name}`, format);
}
