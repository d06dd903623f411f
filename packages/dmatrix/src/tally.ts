import type { WarningHandler } from "@gbt/core";

type Describe = (total: number) => string;

/** Warnings that count something, kept until all batches have been seen. */
export class Tally {
  readonly #entries = new Map<string, { total: number; readonly describe: Describe }>();

  /** The first `describe` for a key is the one used. */
  add(key: string, count: number, describe: Describe): void {
    const entry = this.#entries.get(key) ?? { total: 0, describe };
    entry.total += count;
    this.#entries.set(key, entry);
  }

  report(warn: WarningHandler): void {
    for (const { total, describe } of this.#entries.values()) warn(describe(total));
  }
}

export function warnOfCount(
  { tally, onWarning }: { readonly tally?: Tally; readonly onWarning: WarningHandler },
  key: string,
  count: number,
  describe: Describe,
): void {
  if (tally) tally.add(key, count, describe);
  else onWarning(describe(count));
}
