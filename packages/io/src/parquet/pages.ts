// The pages of one flat column in one row group. hyparquet decodes their headers and values, but
// verifies neither checksums nor counts.
import type { CellAt } from "@gbt/dmatrix/internal";
import type { Encoding, SchemaTree } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { readDataPage } from "hyparquet/src/datapage.js";
import { deltaBinaryUnpack } from "hyparquet/src/delta.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { viewOf } from "../bytes.js";
import type { Checksum } from "../compression/checksums.js";
import type { Decompress } from "../compression/codecs.js";
import { LazyCells } from "../lazy-cells.js";
import { readRuns } from "./runs.js";
import type { ParquetType } from "./types.js";

type Header = ReturnType<typeof parquetHeader>;

export interface ColumnChunk {
  readonly bytes: Uint8Array;
  readonly rows: number;
  readonly node: SchemaTree;
  readonly convert: ParquetType["convert"];
  readonly decompress: Decompress;
  readonly crc32: Checksum;
  /** Told of bytes before they are made, so that it can refuse them. */
  readonly onExpansion: (bytes: number) => void;
}

/** Levels and booleans follow their length. */
const LENGTH_BYTES = 4;

export function cellsOfChunk(chunk: ColumnChunk): CellAt {
  const { bytes, rows, crc32 } = chunk;
  const reader = { view: viewOf(bytes), offset: 0 };
  const cells = new LazyCells();
  let dictionary: ArrayLike<unknown> = [];
  while (cells.rows < rows) {
    const header = parquetHeader(reader);
    const page = bytes.subarray(reader.offset, reader.offset + header.compressed_page_size);
    if (page.length !== header.compressed_page_size) throw new RangeError("a page is cut short");
    reader.offset += page.length;
    if (header.crc !== undefined && crc32(page) !== header.crc >>> 0)
      throw new Error("a page's checksum does not match");
    if (header.type === "INDEX_PAGE") continue;
    if (header.type === "DICTIONARY_PAGE") {
      const content = expanded(page, header.uncompressed_page_size, chunk);
      const count = header.dictionary_page_header?.num_values as number;
      if (!(count <= 8 * content.length)) throw new RangeError("a dictionary is cut short");
      dictionary = valuesIn(content, "PLAIN", count, chunk);
      continue;
    }
    const count = (header.data_page_header ?? header.data_page_header_v2)?.num_values as number;
    if (!(count >= 0 && cells.rows + count <= rows))
      throw new RangeError("a page has more values than its row group");
    const entries = dictionary;
    cells.append(count, () => cellsOfPage(partsOf(page, header, chunk), count, entries, chunk));
  }
  return cells.at;
}

function expanded(bytes: Uint8Array, length: number, chunk: ColumnChunk): Uint8Array {
  if (!(length >= 0)) throw new RangeError("a page has a negative length");
  chunk.onExpansion(length);
  return chunk.decompress(bytes, length);
}

interface Parts {
  /** Which cells are present, unless all must be. */
  readonly levels?: Uint8Array;
  readonly values: Uint8Array;
  readonly encoding: Encoding;
}

function partsOf(page: Uint8Array, header: Header, chunk: ColumnChunk): Parts {
  const {
    data_page_header: first,
    data_page_header_v2: second,
    uncompressed_page_size: size,
  } = header;
  const optional = chunk.node.element.repetition_type !== "REQUIRED";
  if (second) {
    const start = second.repetition_levels_byte_length;
    const end = start + second.definition_levels_byte_length;
    const values = page.subarray(end);
    return {
      levels: optional ? page.subarray(start, end) : undefined,
      values: second.is_compressed ? expanded(values, size - end, chunk) : values,
      encoding: second.encoding,
    };
  }
  const content = expanded(page, size, chunk);
  const { encoding, definition_level_encoding: levelEncoding } = first as NonNullable<typeof first>;
  if (!optional) return { values: content, encoding };
  if (levelEncoding !== "RLE") throw new Error(`its levels are encoded as ${levelEncoding}`);
  const end = LENGTH_BYTES + viewOf(content).getUint32(0, true);
  return { levels: content.subarray(LENGTH_BYTES, end), values: content.subarray(end), encoding };
}

function cellsOfPage(
  { levels, values: bytes, encoding }: Parts,
  count: number,
  dictionary: ArrayLike<unknown>,
  chunk: ColumnChunk,
): CellAt {
  // Each cell's index among the values, or −1.
  let indices = levels && readRuns(levels, 1, count);
  let present = indices ? 0 : count;
  for (let row = 0; indices && row < count; row++) indices[row] = indices[row] ? present++ : -1;
  if (present === 0) return () => null;
  if (present === count) indices = undefined;

  let values = dictionary;
  if (encoding.endsWith("_DICTIONARY")) {
    const keys = readRuns(bytes.subarray(1), bytes[0], present);
    if (keys.some((key) => key >>> 0 >= dictionary.length))
      throw new RangeError("a value is not in its dictionary");
    indices = indices?.map((index) => (index < 0 ? index : keys[index])) ?? keys;
  } else values = valuesIn(bytes, encoding, present, chunk);
  const found = indices;
  return found ? (row) => (found[row] < 0 ? null : values[found[row]]) : (row) => values[row];
}

function valuesIn(
  bytes: Uint8Array,
  encoding: Encoding,
  count: number,
  { node, convert, onExpansion }: ColumnChunk,
): ArrayLike<unknown> {
  const { element } = node;
  const { type = "" } = element;
  if (encoding === "RLE" && type === "BOOLEAN")
    return Array.from(readRuns(bytes.subarray(LENGTH_BYTES), 1, count), Boolean);
  if (!ENCODED_TYPES[encoding]?.test(type))
    throw new Error(`its ${type} is encoded as ${encoding}`);
  if (encoding.startsWith("DELTA")) onExpansion(checkDeltas(bytes, encoding, count));
  else if (encoding !== "ALP" && count * (element.type_length || 1 / 8) > 8 * bytes.length)
    throw new RangeError("a page ends before its values do");
  // The library reads on to the end of the buffer, so the page must end there.
  const own = bytes.byteOffset + bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice();
  // As a column that is required, it has no levels to read.
  const decoder = { type, element, schemaPath: [] } as unknown as Parameters<
    typeof readDataPage
  >[2];
  const header = { num_values: count, encoding } as Parameters<typeof readDataPage>[1];
  const values: ArrayLike<unknown> = readDataPage(own, header, decoder).dataPage;
  return convert ? Array.from(values as ArrayLike<never>, (value) => convert(value)) : values;
}

const ENCODED_TYPES: Partial<Record<Encoding, RegExp>> = {
  PLAIN: /./,
  BYTE_STREAM_SPLIT: /./,
  ALP: /^(FLOAT|DOUBLE)$/,
  DELTA_BINARY_PACKED: /^INT(32|64)$/,
  DELTA_LENGTH_BYTE_ARRAY: /BYTE_ARRAY$/,
  DELTA_BYTE_ARRAY: /BYTE_ARRAY$/,
};

/** Refuses the block sizes on which the library would never end. Returns the bytes that shared prefixes come to. */
function checkDeltas(bytes: Uint8Array, encoding: Encoding, count: number): number {
  const reader = { view: viewOf(bytes), offset: 0 };
  const checkSizes = (): void => {
    const sizes = { ...reader };
    if (!(readVarInt(sizes) > 0 && readVarInt(sizes) > 0 && readVarInt(sizes) >= count))
      throw new RangeError("a page's deltas are not valid");
  };
  checkSizes();
  if (encoding !== "DELTA_BYTE_ARRAY") return 0;
  const prefixes = new Int32Array(count);
  deltaBinaryUnpack(reader, count, prefixes);
  checkSizes();
  return prefixes.reduce((sum, length) => sum + (length >>> 0), 0);
}
