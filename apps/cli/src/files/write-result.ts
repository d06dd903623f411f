import { once } from "node:events";
import { writeAtomically } from "@gbt/io";

/** To a file, in one step; or without one, or with "-", to standard output. */
export async function writeResult(
  out: string | undefined,
  parts: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  signal: AbortSignal,
): Promise<void> {
  if (out !== undefined && out !== "-") return writeAtomically(out, parts, { signal });
  for await (const text of parts)
    if (!process.stdout.write(text)) await once(process.stdout, "drain", { signal });
}
