import { GbtError, showColumn } from "@gbt/core";

/** Some decoders are WebAssembly. If the host will not compile one, the file is not to blame. */
export function refuseUncompiled(cause: unknown, name: string): void {
  if ((cause as Error | undefined)?.name !== "CompileError") return;
  throw new GbtError(
    "UNSUPPORTED",
    `Reading ${name} takes WebAssembly, which this host would not compile. Save it as CSV, plain or with gzip.`,
    { cause },
  );
}

/** Rethrows a failure to read a file as a GbtError that names it. */
export function explainDamage(
  cause: unknown,
  name: string,
  format: string,
  signal?: AbortSignal,
): never {
  signal?.throwIfAborted();
  if (cause instanceof GbtError) throw cause;
  refuseUncompiled(cause, name);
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
