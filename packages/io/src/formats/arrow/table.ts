import { GbtError } from "@gbt/core";
import { Table } from "@gbt/dmatrix";
import {
  arrowReader,
  cellsOf,
  checkCellCount,
  dictionaryReader,
  pandasMarks,
} from "@gbt/dmatrix/internal";
import { allBytes, utf8 } from "../../bytes/bytes.js";
import { explainDamage, explainingColumn } from "../../bytes/damage.js";
import { loadCodec } from "../../compression/codecs.js";
import { checkColumnarExpansion } from "../../compression/columnar-limit.js";
import type { Opened } from "../../sources/source.js";
import { LazyCells } from "../lazy-cells.js";
import { chunksOf, expandedBytes } from "./chunks.js";
import { FILE_MAGIC, fileMessages, type Messages, streamMessages } from "./messages.js";
import type { FileField, FileSchema, FileType } from "./schema.js";

/** Arrow's stream or file format, which is also Feather. Whole record batches come to about `batchBytes`. */
export async function* arrowTables(
  opened: Opened,
  batchBytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Table> {
  const { name } = opened;
  try {
    const messages = await messagesOf(opened);
    const { fields, metadata } = await schemaIn(messages, name);
    const marked = pandasMarks(metadata.get("pandas"));
    const readers = fields.map(arrowReader);
    const types = fields.map(({ type }) => type);
    const encoded = new Map(fields.flatMap(dictionaryFields).map((one) => [one.type.id, one]));
    const dictionaries = new Map<bigint, LazyCells>();
    const dictionaryOf = (id: bigint): LazyCells["at"] | undefined => dictionaries.get(id)?.at;

    let cells = fields.map(() => new LazyCells());
    let [first, rows, stored, stated] = [0, 0, 0, 0];
    const table = (): Table => {
      const offset = first;
      const place = (row: number): string => `${name}, row index ${offset + row}`;
      const columns = fields.map((field, index) => {
        const cellAt = cells[index].explained(explainingColumn(field.name, name, "Arrow"));
        const column = readers[index].column(field.name, cellAt, place);
        return marked(column, field.type.dictionary !== undefined);
      });
      return new Table(columns, rows, place, name);
    };
    for await (const batch of messages) {
      signal?.throwIfAborted();
      if ("fields" in batch) throw new Error("it has a second schema");
      stored += batch.bytes;
      stated += Math.max(expandedBytes(batch), batch.rows * Math.max(1, batch.nodes.length));
      checkColumnarExpansion(name, stored, stated);
      const decompress = batch.codec === undefined ? undefined : await loadCodec(batch.codec, name);
      if (batch.dictionary) {
        const { id, isDelta } = batch.dictionary;
        const field = encoded.get(id);
        const values = isDelta ? dictionaries.get(id) : new LazyCells();
        if (!field || !values) throw new Error("a dictionary belongs to no column");
        const type = field.type.dictionary as FileType;
        const [chunk] = chunksOf(batch, [type], dictionaryOf, decompress);
        values.append(batch.rows, () => cellsOf(dictionaryReader(field), chunk()));
        dictionaries.set(id, values);
        continue;
      }
      if (8 * rows * fields.length >= batchBytes) {
        yield table();
        [cells, first, rows] = [fields.map(() => new LazyCells()), first + rows, 0];
      }
      rows += batch.rows;
      checkCellCount(rows, fields.length);
      for (const [index, chunk] of chunksOf(batch, types, dictionaryOf, decompress).entries())
        cells[index].append(batch.rows, () => cellsOf(readers[index], chunk()));
    }
    yield table();
  } catch (error) {
    explainDamage(error, name, "Arrow", signal);
  }
}

async function messagesOf({ first, chunks, slices }: Opened): Promise<Messages> {
  if (utf8(first, 0, FILE_MAGIC.length) !== FILE_MAGIC) return streamMessages(chunks);
  return fileMessages((await slices()) ?? (await allBytes(chunks)).buffer);
}

async function schemaIn(messages: Messages, name: string): Promise<FileSchema> {
  const { done, value: schema } = await messages.next();
  if (done || !("fields" in schema)) throw new Error("it has no schema");
  if (!schema.bigEndian) return schema;
  throw new GbtError(
    "UNSUPPORTED",
    `${name} is big-endian Arrow, which gbt does not read. Save it as Parquet.`,
  );
}

function dictionaryFields(field: FileField): FileField[] {
  const { dictionary } = field.type;
  const within = (dictionary ?? field.type).children?.flatMap(dictionaryFields) ?? [];
  return dictionary ? [field, ...within] : within;
}
