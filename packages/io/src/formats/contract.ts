// What a file format must supply. `formats.ts` lists those that are read.
import type { WarningHandler } from "@gbt/core";
import type { Table } from "@gbt/dmatrix";
import type { Chunks, Slices } from "../bytes/bytes.js";
import type { Opened } from "../sources/source.js";
import type { FormatOptions } from "./options.js";

export interface FileFormat {
  /** Its name in messages. */
  readonly title: string;
  /** Of the options that only some formats have a use for, its own. The others are refused. */
  readonly options: readonly (keyof FormatOptions)[];
  /** What its files are called, and what to call them: a folder of parts must hold one kind. Default: any name, as "text". */
  readonly files?: { readonly name: RegExp; readonly kind: string };
  /** A binary format's first bytes, read as Latin-1. A format that has none is text. */
  readonly signatures?: readonly string[];
  /** For a text format: whether a file that starts so is in it. */
  recognises?(start: string, name: string, options: FormatOptions): boolean;
  /** Whether its reader finds out how numbers are written, and says so in each table's `style`. */
  readonly findsStyle?: boolean;
  /**
   * The rows, in at least one table. A reader that can pass over rows before `fromRow` gives their
   * number in their place.
   */
  tables(file: OpenFile, request: TableRequest): AsyncIterable<Table | number>;
  /** If the file states it. Otherwise processes that share a file count its rows by reading them. */
  rowCount?(file: OpenFile): Promise<number>;
  /** For text that can be read from any line on: where its rows start. `offset` is where `file.text` does in `stored`. */
  rowsStart?(file: OpenFile, stored: Slices, offset: number): Promise<RowsStart | undefined>;
}

/** A file whose format is known. Any compression has been undone. */
export interface OpenFile {
  readonly opened: Opened;
  /** For a text format: its contents as UTF-8. */
  readonly text: Chunks;
  readonly options: FormatOptions;
  readonly warn: WarningHandler;
}

export interface TableRequest {
  /** About how much of the file makes one table. Infinity asks for all the rows in one. */
  readonly batchBytes: number;
  /** No row before this one is needed. */
  readonly fromRow: number;
  /** Only for a format that has `rowsStart`: the lines to read, in place of all. */
  readonly lines?: { readonly chunks: Chunks; readonly firstLine: number };
}

/** Where a file's rows begin. Quotes can hide line breaks only if there is a `delimiter`. */
export interface RowsStart {
  readonly start: number;
  readonly firstLine: number;
  readonly delimiter?: number;
}
