// The pages of one column in one row group. hyparquet decodes their headers and values, but
// verifies neither checksums nor counts.
import type { CellAt } from "@gbt/dmatrix";
import type { Encoding, SchemaTree } from "hyparquet";
import { parquetHeader } from "hyparquet/src/column.js";
import { readDataPage } from "hyparquet/src/datapage.js";
import { deltaBinaryUnpack } from "hyparquet/src/delta.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import { viewOf } from "../../bytes/bytes.js";
import type { Checksum } from "../../compression/checksums.js";
import type { Decompress } from "../../compression/codecs.js";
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
  const cells = new LazyCells();
  const levelRuns = +(chunk.node.element.repetition_type !== "REQUIRED");
  for (const { count, parts, dictionary } of dataPages(chunk, chunk.rows)) {
    cells.append(count, () => {
      const own = parts(levelRuns);
      return cellsOfPage(
        own,
        levelRuns ? readRuns(own.levels[0], 1, count) : undefined,
        count,
        dictionary,
        chunk,
      );
    });
  }
  return cells.at;
}

interface DataPage {
  readonly count: number;
  readonly dictionary: ArrayLike<unknown>;
  /** Decompresses it. It has so many runs of levels: none, those of definition, or those of repetition too. */
  parts(levelRuns: number): Parts;
}

/** Those that hold so many entries in all. */
export function* dataPages(chunk: ColumnChunk, entries: number): Generator<DataPage> {
  const { bytes, crc32 } = chunk;
  const reader = { view: viewOf(bytes), offset: 0 };
  let dictionary: ArrayLike<unknown> = [];
  for (let seen = 0; seen < entries; ) {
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
    if (!(count >= 0 && seen + count <= entries))
      throw new RangeError("a page has more values than its row group");
    seen += count;
    yield { count, dictionary, parts: (levelRuns) => partsOf(page, header, levelRuns, chunk) };
  }
}

function expanded(bytes: Uint8Array, length: number, chunk: ColumnChunk): Uint8Array {
  if (!(length >= 0)) throw new RangeError("a page has a negative length");
  chunk.onExpansion(length);
  return chunk.decompress(bytes, length);
}

interface Parts {
  /** In runs. Those of definition are last. */
  readonly levels: readonly Uint8Array[];
  readonly values: Uint8Array;
  readonly encoding: Encoding;
}

function partsOf(page: Uint8Array, header: Header, levelRuns: number, chunk: ColumnChunk): Parts {
  const {
    data_page_header: first,
    data_page_header_v2: second,
    uncompressed_page_size: size,
  } = header;
  if (second) {
    const start = second.repetition_levels_byte_length;
    const end = start + second.definition_levels_byte_length;
    const values = page.subarray(end);
    return {
      levels: [page.subarray(0, start), page.subarray(start, end)].slice(2 - levelRuns),
      values: second.is_compressed ? expanded(values, size - end, chunk) : values,
      encoding: second.encoding,
    };
  }
  let values = expanded(page, size, chunk);
  const own = first as NonNullable<typeof first>;
  const levels = [own.repetition_level_encoding, own.definition_level_encoding]
    .slice(2 - levelRuns)
    .map((encoding) => {
      if (encoding !== "RLE") throw new Error(`its levels are encoded as ${encoding}`);
      const end = LENGTH_BYTES + viewOf(values).getUint32(0, true);
      const runs = values.subarray(LENGTH_BYTES, end);
      values = values.subarray(end);
      return runs;
    });
  return { levels, values, encoding: own.encoding };
}

/** `marks` has 1 for each entry that has a value, unless all must. It is overwritten. */
export function cellsOfPage(
  { values: bytes, encoding }: Parts,
  marks: Int32Array | undefined,
  count: number,
  dictionary: ArrayLike<unknown>,
  chunk: ColumnChunk,
): CellAt {
  // Each cell's index among the values, or −1.
  let indices = marks;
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
