import type { Collective, Storage } from "@gbt/core";

/** Gives the same batches of rows each time it is called: tables of any kind, or matrices. */
export type Batches = () => AsyncIterable<object> | Iterable<object>;

/** A process's part of some data. */
export interface Part {
  readonly own: Batches;
  /** If the data was cut without regard to its groups: the parts of the higher ranks. */
  readonly following?: readonly Batches[];
  /** Told how many rows a pass has given so far. */
  readonly onProgress?: (rows: number) => void;
}

export interface StreamContext {
  readonly collective: Collective;
  /** Whoever supplies it closes the files that are opened in it. */
  readonly storage: Storage;
}

/** Data that is read a batch at a time, and that several processes can share out. */
export class TableStream {
  /** What to call it in messages. */
  readonly name: string;
  /** Every process calls it once. */
  readonly open: (context: StreamContext) => Promise<Part>;

  constructor(name: string, open: TableStream["open"]) {
    this.name = name;
    this.open = open;
  }
}

export type Streamed = TableStream | Batches;

export function isStreamed(data: unknown): data is Streamed {
  return data instanceof TableStream || typeof data === "function";
}
