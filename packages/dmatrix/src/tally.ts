import type { Collective, WarningHandler } from "@gbt/core";
import { gatherJson } from "@gbt/core/internal";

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

  /** Every process warns alike: of the totals over all, in the words of the first that has each. */
  async reportAll(warn: WarningHandler, collective: Collective): Promise<void> {
    const own = [...this.#entries];
    const totals = new Map<string, number>();
    const counts = await gatherJson(
      collective,
      own.map(([key, { total }]) => [key, total] as const),
    );
    for (const [key, total] of counts.flat()) totals.set(key, total + (totals.get(key) ?? 0));
    const worded = own.map(([key, { describe }]) => [key, describe(totals.get(key) as number)]);
    for (const [key, message] of (await gatherJson(collective, worded)).flat())
      if (totals.delete(key)) warn(message);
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
