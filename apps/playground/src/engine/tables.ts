import { type ReadOptions, readTable, type Table } from "@gbt/kit";
import type { OnWarning } from "./outcome.js";

/** A file, and how it is to be read. */
export interface Source<Options = ReadOptions> {
  /** Tells files apart, since each message to the worker brings a new copy of the `File`. */
  readonly id: number;
  readonly file: File;
  readonly reading: Options;
}

/** Keeps the result of the latest work that succeeded, and repeats its warnings along with it. */
export class LastResult<Value> {
  #kept?: { key: string; value: Value; warnings: readonly Parameters<OnWarning>[] };
  #begun = 0;

  async get(
    parts: readonly unknown[],
    onWarning: OnWarning,
    work: (onWarning: OnWarning) => Promise<Value>,
  ): Promise<Value> {
    const key = JSON.stringify(parts);
    if (this.#kept?.key === key) {
      for (const warning of this.#kept.warnings) onWarning(...warning);
      return this.#kept.value;
    }
    const turn = ++this.#begun;
    const warnings: Parameters<OnWarning>[] = [];
    const value = await work((...warning) => {
      warnings.push(warning);
      onWarning(...warning);
    });
    if (turn === this.#begun) this.#kept = { key, value, warnings };
    return value;
  }
}

export async function tableIn(file: File, options: ReadOptions): Promise<Table> {
  await checkReadable(file);
  return readTable(file, options);
}

/** A table remembers each column's notation once it is found. That of one use must not decide another's. */
export function withOwnNotations(table: Table): Table {
  return table.restyled({ ...table.style, settled: new Map(table.style.settled) }, table.source);
}

/** A browser's own word for this is "network error". */
export async function checkReadable(file: File): Promise<void> {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new Error(
        `${file.name} cannot be read: it is a folder, or it has changed or moved since it was chosen. Choose the file again.`,
      );
    });
}
