import { GbtError, type WarningHandler } from "@gbt/core";
import { show } from "@gbt/core/internal";
import type { Column } from "@gbt/dmatrix";
import { checkColumnCount, Table } from "@gbt/dmatrix/internal";
import { numberOf, textOf } from "./csv-cells.js";
import { type RecordBlock, RecordScanner } from "./csv-records.js";

/**
 * Reads comma-separated text with a header, as tables of about `batchBytes` each; always at least one.
 * Cells stay as bytes until their column's use is known.
 */
export async function* csvTables(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  path: string,
  warn: WarningHandler,
  batchBytes = Infinity,
): AsyncGenerator<Table> {
  const scanner = new RecordScanner(path);
  let records = new Records();
  let names: (string | null)[] | undefined;
  let bytes = 0;
  const take = (block: RecordBlock): void => {
    if (block.lines.length === 0) return;
    records.append(names ? block : withoutFirst(block));
    names ??= headerOf(block, path, warn);
  };
  for await (const chunk of chunks) {
    if (bytes >= batchBytes && names && records.count > 0) {
      yield tableOf(names, records, path);
      [records, bytes] = [new Records(), 0];
    }
    take(scanner.scan(chunk));
    bytes += chunk.length;
  }
  take(scanner.scan());
  if (!names) {
    throw new GbtError(
      "INVALID_FILE",
      `${path} is empty. It needs a header line that names the columns.`,
    );
  }
  yield tableOf(names, records, path);
}

function withoutFirst(block: RecordBlock): RecordBlock {
  return {
    ...block,
    bounds: block.bounds.subarray(block.fields + 1),
    lines: block.lines.subarray(1),
  };
}

function tableOf(names: readonly (string | null)[], records: Records, path: string): Table {
  const columns = names.flatMap((name, field): Column[] =>
    name === null ? [] : [new CsvColumn(name, field, records)],
  );
  return new Table(columns, records.count, (row) => `${path}, line ${records.lineOf(row)}`, path);
}

function headerOf(
  { bytes, bounds, fields, lines }: RecordBlock,
  path: string,
  warn: WarningHandler,
): (string | null)[] {
  checkColumnCount(fields);
  const names = Array.from({ length: fields }, (_, field) =>
    textOf(bytes, bounds[field], bounds[field + 1] - 1),
  );
  const seen = new Set<string | null>();
  for (const [field, name] of names.entries()) {
    if (name === null)
      warn(`${path}: column ${field + 1} has no name in the header, so it is left out.`);
    if (name !== null && seen.has(name)) {
      throw new GbtError(
        "INVALID_FILE",
        `At ${path}, line ${lines[0]}, the header has a duplicate name, ${show(name)}. Rename one of those columns.`,
      );
    }
    seen.add(name);
  }
  return names;
}

/** Finds a record among the blocks, quickly when they are read in order. */
class Records {
  count = 0;
  /** The block that `seek` last found. */
  block!: RecordBlock;
  readonly #blocks: RecordBlock[] = [];
  #index = 0;
  #first = 0;

  append(block: RecordBlock): void {
    this.#blocks.push(block);
    this.block ??= block;
    this.count += block.lines.length;
  }

  /** Returns the record's position in `block`. */
  seek(record: number): number {
    if (!(record >= 0 && record < this.count)) throw new RangeError(`There is no row ${record}.`);
    while (record < this.#first) {
      this.block = this.#blocks[--this.#index];
      this.#first -= this.block.lines.length;
    }
    while (record >= this.#first + this.block.lines.length) {
      this.#first += this.block.lines.length;
      this.block = this.#blocks[++this.#index];
    }
    return record - this.#first;
  }

  lineOf(record: number): number {
    const position = this.seek(record);
    return this.block.lines[position];
  }
}

class CsvColumn implements Column {
  readonly name: string;
  readonly #field: number;
  readonly #records: Records;

  constructor(name: string, field: number, records: Records) {
    this.name = name;
    this.#field = field;
    this.#records = records;
  }

  number(row: number): number | undefined {
    return this.#read(row, numberOf);
  }

  text(row: number): string | null {
    return this.#read(row, textOf);
  }

  #read<Value>(row: number, parse: (bytes: Buffer, start: number, end: number) => Value): Value {
    const position = this.#records.seek(row);
    const { bytes, bounds, fields } = this.#records.block;
    const at = position * (fields + 1) + this.#field;
    return parse(bytes, bounds[at], bounds[at + 1] - 1);
  }
}
