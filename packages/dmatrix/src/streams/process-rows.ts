import { type Collective, counted, GbtError, show } from "@gbt/core";
import { DMatrix } from "../encoding/dmatrix.js";
import { gatherRows } from "../tables/gather-rows.js";
import { toTable } from "../tables/memory-table.js";
import { type Column, Table } from "../tables/table.js";
import {
  type Batches,
  type Part,
  type StreamContext,
  type Streamed,
  TableStream,
} from "../tables/table-stream.js";

/** A process's rows, which can be gone through again and again. */
export class ProcessRows {
  readonly name: string;
  readonly #part: Part;
  readonly #context: StreamContext;
  readonly #groupOf: (table: Table) => Column | undefined;
  /** The most rows that a pass has given, and whether that pass went to the end. */
  #seen = { rows: 0, all: false };

  /** `groupOf` finds a batch's column of groups, so that none is divided between processes. */
  static async open(
    source: Streamed,
    context: StreamContext,
    groupOf: (table: Table) => Column | undefined,
  ): Promise<ProcessRows> {
    return source instanceof TableStream
      ? new ProcessRows(source.name, await source.open(context), context, groupOf)
      : new ProcessRows("The data", { own: source }, context, groupOf);
  }

  private constructor(
    name: string,
    part: Part,
    context: StreamContext,
    groupOf: (table: Table) => Column | undefined,
  ) {
    this.name = name;
    this.#part = part;
    this.#context = context;
    this.#groupOf = groupOf;
  }

  async *batches(): AsyncGenerator<Table | DMatrix> {
    const before = this.#seen;
    let rows = 0;
    for await (const batch of this.#wholeGroups()) {
      rows += batch.rows;
      if (!before.all && rows > this.#seen.rows) this.#seen = { rows, all: false };
      yield batch;
      this.#part.onProgress?.(rows);
      // Under a limit, this frees the batches before.
      if (this.#context.storage.limit < Infinity) this.#context.storage.used();
    }
    if (before.all ? rows !== before.rows : rows < before.rows) {
      throw new GbtError(
        "INVALID_SHAPE",
        `${this.name} gave ${counted(before.rows, "row")}, and ${rows} when read again. A file must ` +
          "not change during training, and a source of batches must start afresh each time it is called.",
      );
    }
    this.#seen = { rows, all: true };
  }

  /** The first batch, for a look at what kind of data this is. */
  async first(): Promise<Table | DMatrix | undefined> {
    for await (const batch of this.batches()) return batch;
    return undefined;
  }

  /**
   * The first group of every part but rank 0's may have begun earlier, so it goes to the nearest
   * lower rank that has rows of its own. That needs no agreement between the processes.
   */
  async *#wholeGroups(): AsyncGenerator<Table | DMatrix> {
    const { own, following } = this.#part;
    const { rank } = this.#context.collective;
    if (!following) return yield* withRowPlaces(own, this.#context.collective);

    let hasRows = rank === 0;
    const leading = this.#firstGroup();
    for await (const table of own() as AsyncIterable<Table>) {
      const given: number = hasRows ? 0 : leading(table);
      hasRows ||= given < table.rows;
      yield given > 0 ? table.slice(given, table.rows) : table;
    }
    for (const part of hasRows ? following : []) {
      const leading = this.#firstGroup();
      for await (const table of part() as AsyncIterable<Table>) {
        const taken = leading(table);
        if (taken > 0) yield table.slice(0, taken);
        if (taken < table.rows) return;
      }
    }
  }

  /** Counts the rows, in batch after batch, that are still in the group that came first. */
  #firstGroup(): (table: Table) => number {
    let first: string | null = null;
    return (table) => {
      const column = this.#groupOf(table);
      let row = 0;
      for (; column && row < table.rows; row++) {
        const id = column.text(row);
        first ??= id;
        if (id !== null && id !== first) break;
      }
      return row;
    };
  }
}

/** Batches from memory know their rows only by their index among their own. */
async function* withRowPlaces(
  batches: Batches,
  { rank, size }: Collective,
): AsyncGenerator<Table | DMatrix> {
  const given = batches();
  if (!(Symbol.asyncIterator in Object(given) || Symbol.iterator in Object(given))) {
    throw new GbtError(
      "INVALID_SHAPE",
      `A source of batches must return something to iterate over, such as a generator, but it returned ${show(given)}.`,
    );
  }
  let rows = 0;
  for await (const batch of given) {
    const first = rows;
    const data = batch instanceof DMatrix ? batch : toTable(await gatherRows(batch));
    rows += data.rows;
    const place = (row: number): string => placeInStream(rank, size, first + row);
    yield data === batch || data instanceof DMatrix
      ? data
      : new Table(data.allColumns, data.rows, place, "The data");
  }
}

export function placeInStream(rank: number, size: number, row: number): string {
  return `${size > 1 ? `rank ${rank}, ` : ""}row index ${row}`;
}
