import { Table } from "@gbt/dmatrix";
import { checkCellCount, pandasMarks } from "@gbt/dmatrix/internal";
import {
  type ColumnMetaData,
  type FileMetaData,
  parquetMetadataAsync,
  parquetSchema,
  type RowGroup,
  type SchemaTree,
} from "hyparquet";
import { allBytes, type Slices, sliceOf } from "../../bytes/bytes.js";
import { explainDamage, explainingColumn } from "../../bytes/damage.js";
import { loadCrc32 } from "../../compression/checksums.js";
import { loadCodec } from "../../compression/codecs.js";
import { checkColumnarExpansion } from "../../compression/columnar-limit.js";
import type { Opened } from "../../sources/source.js";
import { streamMessages } from "../arrow/messages.js";
import type { FileField } from "../arrow/schema.js";
import { LazyCells } from "../lazy-cells.js";
import { listsOfChunk } from "./lists.js";
import { cellsOfChunk } from "./pages.js";
import { parquetType } from "./types.js";

export async function parquetRowCount(opened: Opened, signal?: AbortSignal): Promise<number> {
  try {
    return Number((await metadataOf(await fileOf(opened))).num_rows);
  } catch (error) {
    return explainDamage(error, opened.name, "Parquet", signal);
  }
}

async function fileOf(opened: Opened): Promise<Slices> {
  return (await opened.slices()) ?? (await allBytes(opened.chunks)).buffer;
}

async function metadataOf(file: Slices): Promise<FileMetaData> {
  const metadata = await parquetMetadataAsync(file, { geoparquet: false });
  const counts = metadata.row_groups.map(({ num_rows }) => num_rows);
  const total = counts.reduce((sum, rows) => sum + rows, 0n);
  // Some writers leave the file's own count at 0.
  if (counts.some((rows) => rows < 0) || ![0n, total].includes(metadata.num_rows))
    throw new Error("its row groups do not add up to its rows");
  return { ...metadata, num_rows: total };
}

/** Whole row groups, as many at a time as come to about `batchBytes`. Those before row `from` give only their lengths. */
export async function* parquetTables(
  opened: Opened,
  batchBytes: number,
  signal?: AbortSignal,
  from = 0,
): AsyncGenerator<Table | number> {
  const { name } = opened;
  try {
    const file = await fileOf(opened);
    const metadata = await metadataOf(file);
    const notes = new Map(metadata.key_value_metadata?.map(({ key, value }) => [key, value]));
    const marked = pandasMarks(notes.get("pandas"));
    const arrow = await arrowFields(notes.get("ARROW:schema"));
    const nodes = parquetSchema(metadata).children;
    const types = nodes.map((node) => parquetType(node, arrow.get(node.element.name)));
    const total = Number(metadata.num_rows);
    if (batchBytes === Infinity) checkCellCount(total, nodes.length);
    checkColumnarExpansion(name, file.byteLength, total * Math.max(1, nodes.length));
    checkColumnarExpansion(name, file.byteLength, statedBytes(metadata));
    let expanded = 0;
    const onExpansion = (bytes: number): void => {
      checkColumnarExpansion(name, file.byteLength, expanded + bytes);
      expanded += bytes;
    };
    const crc32 = await loadCrc32();

    let cells = nodes.map(() => new LazyCells());
    let [first, end, unread] = [0, 0, file.byteLength];
    const table = (): Table => {
      const offset = first;
      const place = (row: number): string => `${name}, row index ${offset + row}`;
      const columns = nodes.map(({ element }, index) => {
        const cellAt = cells[index].explained(explainingColumn(element.name, name, "Parquet"));
        const column = types[index].column(element.name, cellAt, place);
        const isEnum = (element.logical_type?.type ?? element.converted_type) === "ENUM";
        return marked(column, isEnum || arrow.get(element.name)?.type.dictionary !== undefined);
      });
      return new Table(columns, end - first, place, name);
    };
    for (const group of metadata.row_groups) {
      signal?.throwIfAborted();
      if (8 * (end - first) * nodes.length >= batchBytes) {
        yield table();
        [cells, first] = [nodes.map(() => new LazyCells()), end];
      }
      const rows = Number(group.num_rows);
      end += rows;
      if (end <= from) {
        first = end;
        yield rows;
      }
      if (end <= from || rows === 0) continue;
      checkCellCount(rows, nodes.length);
      const chunks = chunksByColumn(group, nodes);
      const read = nodes.map(async (node, index) => {
        const { convert, list, unread: skipped } = types[index];
        const [chunk] = chunks[index];
        if (skipped || !chunk) {
          const isEmpty = chunks[index].every(
            (leaf) => leaf?.statistics?.null_count === BigInt(rows),
          );
          return () => (skipped ? () => (isEmpty ? null : true) : lacksPages());
        }
        const length = Number(chunk.total_compressed_size);
        unread -= length;
        if (unread < 0) throw new RangeError("its columns are longer than it is");
        const bytes = await sliceOf(file, startOf(chunk), length);
        const decompress = await loadCodec(chunk.codec, name);
        const own = { bytes, rows, node, convert, decompress, crc32, onExpansion };
        return () => (list ? listsOfChunk(own, list, Number(chunk.num_values)) : cellsOfChunk(own));
      });
      for (const [index, decode] of (await Promise.all(read)).entries())
        cells[index].append(rows, decode);
    }
    yield table();
  } catch (error) {
    explainDamage(error, name, "Parquet", signal);
  }
}

function lacksPages(): never {
  throw new Error("its pages are encrypted, or in another file");
}

/** Some writers give a dictionary's offset as 0 where there is none. */
function startOf({
  dictionary_page_offset: dictionary,
  data_page_offset: data,
}: ColumnMetaData): number {
  return Number(dictionary && dictionary < data ? dictionary : data);
}

function statedBytes({ row_groups }: FileMetaData): number {
  return row_groups
    .flatMap(({ columns }) => columns)
    .reduce((sum, { meta_data }) => sum + Number(meta_data?.total_uncompressed_size ?? 0), 0);
}

/** A row group has a chunk for each leaf of the schema, in order. */
function chunksByColumn(
  { columns }: RowGroup,
  nodes: readonly SchemaTree[],
): (ColumnMetaData | undefined)[][] {
  const leaves = ({ children, element }: SchemaTree): number =>
    children.reduce((sum, child) => sum + leaves(child), element.type && !children.length ? 1 : 0);
  let end = 0;
  const chunks = nodes.map((node) => {
    const start = end;
    end += leaves(node);
    return columns.slice(start, end).map(({ meta_data, file_path, crypto_metadata }) => {
      if (meta_data && meta_data.path_in_schema[0] !== node.element.name)
        throw new Error("a row group does not match its schema");
      return file_path || crypto_metadata ? undefined : meta_data;
    });
  });
  if (end !== columns.length) throw new Error("a row group does not match its schema");
  return chunks;
}

/** Arrow's writers keep their own schema, as one message in base64. */
async function arrowFields(base64: string | undefined): Promise<Map<string, FileField>> {
  const bytes = Uint8Array.from(atob(base64 ?? ""), (letter) => letter.charCodeAt(0));
  const { value: schema } = await streamMessages([bytes]).next();
  return new Map(schema?.fields?.map((field: FileField) => [field.name, field]));
}
