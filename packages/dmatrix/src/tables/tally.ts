import {
  type Collective,
  gatherJson,
  remark,
  type WarningCode,
  type WarningHandler,
} from "@gbt/core";

/** A warning about a number of rows or values, which may lie in several batches. */
export interface Count {
  readonly code: WarningCode;
  /** Counts with the same code and subject are added up. */
  readonly subject: string;
  readonly count: number;
  /** The warning's template; or nothing, if the total calls for none. */
  describe(total: number): string | undefined;
}

/** Warnings that count something, kept until all batches have been seen. */
export class Tally {
  readonly #entries = new Map<string, Count>();

  /** The first `describe` for a subject is the one used. */
  add(more: Count): void {
    const key = `${more.code} ${more.subject}`;
    const first = this.#entries.get(key);
    this.#entries.set(key, first ? { ...first, count: first.count + more.count } : more);
  }

  /** Every process warns alike: of the totals over all, in the words of the first that has each. */
  async reportAll(warn: WarningHandler, collective: Collective): Promise<void> {
    const own = [...this.#entries];
    const totals = new Map<string, number>();
    const counts = await gatherJson(
      collective,
      own.map(([key, { count }]) => [key, count] as const),
    );
    for (const [key, count] of counts.flat()) totals.set(key, count + (totals.get(key) ?? 0));
    const worded = own.map(([key, { code, describe }]) => ({
      key,
      code,
      template: describe(totals.get(key) as number),
    }));
    for (const { key, code, template } of (await gatherJson(collective, worded)).flat())
      if (totals.delete(key) && template) remark(warn, code, template);
  }

  report(onWarning: WarningHandler): void {
    for (const count of this.#entries.values()) warnOfCount({ onWarning }, count);
  }
}

export function warnOfCount(
  { tally, onWarning }: { readonly tally?: Tally; readonly onWarning: WarningHandler },
  count: Count,
): void {
  tally?.add(count);
  const template = !tally && count.describe(count.count);
  if (template) remark(onWarning, count.code, template);
}
