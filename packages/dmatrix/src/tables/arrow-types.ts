// How each Arrow type lays out its cells, and what they mean (Arrow Columnar Format 1.5).

import {
  type CellAt,
  type ColumnType,
  convertedType,
  dateType,
  dayType,
  decimalType,
  declared,
  durationType,
  float16Type,
  type Interval,
  intervalType,
  listType,
  periodType,
  plainType,
  textOrBytes,
  textType,
  timestampType,
  timeType,
  unreadType,
  uuidType,
} from "./column-types.js";
import { periodFrequency } from "./pandas-metadata.js";

export interface ArrowField {
  readonly name: string;
  readonly type: ArrowType;
  readonly metadata?: ReadonlyMap<string, string> | null;
}

/** Where there are two names, the first is apache-arrow's and the second flechette's. */
export interface ArrowType {
  readonly typeId: number;
  readonly bitWidth?: number;
  readonly isSigned?: boolean;
  readonly signed?: boolean;
  readonly byteWidth?: number;
  readonly stride?: number;
  readonly listSize?: number;
  readonly precision?: number;
  readonly scale?: number;
  readonly unit?: number;
  readonly timezone?: string | null;
  readonly children?: readonly ArrowField[] | null;
  readonly dictionary?: ArrowType;
  readonly indices?: ArrowType;
}

/** The buffers of one column in one record batch. */
export interface ArrowChunk {
  readonly length: number;
  /** Absent if no cell is null. */
  readonly validity?: Uint8Array;
  /** The first row's bit in bitmaps. */
  readonly firstBit?: number;
  readonly values?: ArrayBufferView;
  readonly offsets?: ArrayBufferView;
  /** What the views of a view type point into. */
  readonly data?: readonly Uint8Array[];
  readonly children?: readonly ArrowChunk[];
  readonly dictionary?: CellAt;
}

/** The format's own numbering of types, from 1. */
export const ARROW_TYPES = [
  ...["none", "null", "int", "float", "binary", "utf8", "bool", "decimal", "date", "time"],
  ...["timestamp", "interval", "list", "struct", "union", "fixed_size_binary", "fixed_size_list"],
  ...["map", "duration", "large_binary", "large_utf8", "large_list", "run_end_encoded"],
  ...["binary_view", "utf8_view", "list_view", "large_list_view"],
] as const;
export type ArrowTypeName = (typeof ARROW_TYPES)[number];

/** Longer text is decoded at each use, since any number of cells may point to the same bytes. */
const LONGEST_KEPT_TEXT = 256;

export interface ArrowReader {
  readonly column: ColumnType;
  /** The stored cells, nulls aside. Throws where the buffers do not hold what the type needs. */
  values(chunk: ArrowChunk): CellAt;
}

type Read<Value> = (view: DataView, at: number) => Value;

const NO_BYTES = new Uint8Array(0);
const viewOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView = NO_BYTES): DataView =>
  new DataView(buffer, byteOffset, byteLength);

function bytesIn(buffer: ArrayBufferView | undefined, start: number, length: number): Uint8Array {
  if (length === 0) return NO_BYTES;
  if (!buffer || start < 0 || length < 0 || start + length > buffer.byteLength)
    throw new RangeError("a value lies outside its buffer");
  return new Uint8Array(buffer.buffer, buffer.byteOffset + start, length);
}

function bitsOf(bitmap: ArrayBufferView | undefined, chunk: ArrowChunk): (row: number) => boolean {
  const first = chunk.firstBit ?? 0;
  const bytes = bytesIn(bitmap, 0, Math.ceil((first + chunk.length) / 8));
  return (row) => ((bytes[(first + row) >>> 3] >> ((first + row) & 7)) & 1) === 1;
}

function fixed(column: ColumnType, width: number, read: Read<unknown>): ArrowReader {
  return {
    column,
    values({ values, length }) {
      const view = viewOf(bytesIn(values, 0, length * width));
      return (row) => read(view, row * width);
    },
  };
}

/** Of any width. Only what a float64 cannot hold is a BigInt. */
function integer(bits: number, signed: boolean): Read<number | bigint> {
  if (bits === 8) return signed ? (view, at) => view.getInt8(at) : (view, at) => view.getUint8(at);
  if (bits === 16)
    return signed ? (view, at) => view.getInt16(at, true) : (view, at) => view.getUint16(at, true);
  if (bits === 32)
    return signed ? (view, at) => view.getInt32(at, true) : (view, at) => view.getUint32(at, true);
  const high = integer(bits - 32, signed);
  return (view, at) => {
    const [upper, lower] = [high(view, at + 4), view.getUint32(at, true)];
    const sum = Number(upper) * 0x1_0000_0000 + lower;
    return Number.isSafeInteger(sum) ? sum : (BigInt(upper) << 32n) + BigInt(lower);
  };
}

function counts(column: ColumnType, bits = 0, signed = true): ArrowReader | undefined {
  return [8, 16, 32, 64, 128, 256].includes(bits)
    ? fixed(column, bits / 8, integer(bits, signed))
    : undefined;
}

function text(bytesOf: (chunk: ArrowChunk) => (row: number) => Uint8Array): ArrowReader {
  return {
    column: textType,
    values(chunk) {
      const bytesAt = bytesOf(chunk);
      const kept: unknown[] = new Array(chunk.length);
      return (row) => {
        if (kept[row] !== undefined) return kept[row];
        const cell = textOrBytes(bytesAt(row));
        if (cell.length <= LONGEST_KEPT_TEXT) kept[row] = cell;
        return cell;
      };
    },
  };
}

const textAtOffsets = (bits: number): ArrowReader =>
  text(({ offsets, values, length }) => {
    const view = viewOf(bytesIn(offsets, 0, (length && length + 1) * (bits / 8)));
    const read = integer(bits, true);
    const offset = (row: number): number => Number(read(view, row * (bits / 8)));
    return (row) => bytesIn(values, offset(row), offset(row + 1) - offset(row));
  });

/** A view is a length, then up to 12 bytes, or else a prefix, a buffer's index and an offset. */
const textInViews = (): ArrowReader =>
  text(({ values, data, length }) => {
    const views = viewOf(bytesIn(values, 0, 16 * length));
    return (row) => {
      const word = (index: number): number => views.getInt32(16 * row + 4 * index, true);
      return word(0) <= 12
        ? bytesIn(views, 16 * row + 4, word(0))
        : bytesIn(data?.[word(2)], word(3), word(0));
    };
  });

function runs([ends, values]: readonly ArrowField[]): ArrowReader | undefined {
  if (!values) return undefined;
  const reader = arrowReader(values);
  return {
    column: reader.column,
    values({ children = [] }) {
      const endAt = cellsOf(arrowReader(ends), children[0]) as (run: number) => number;
      const valueAt = cellsOf(reader, children[1]);
      const count = Math.min(children[0].length, children[1].length);
      return (row) => {
        let [low, high] = [0, count];
        while (low < high) {
          const middle = (low + high) >>> 1;
          if (endAt(middle) > row) high = middle;
          else low = middle + 1;
        }
        if (low === count) throw new RangeError("its runs end before its rows do");
        return valueAt(low);
      };
    },
  };
}

const LISTED = /^(int|float|decimal|.*utf8.*)$/;

/** With offsets of so many bits, or else of one size. */
function lists(type: ArrowType, bits = 0): ArrowReader | undefined {
  const [item] = type.children ?? [];
  const size = type.listSize ?? type.stride ?? 0;
  // Items of no bytes could be any number, and items of items are no tags.
  if (!item || !LISTED.test(ARROW_TYPES[(item.type.dictionary ?? item.type).typeId] ?? ""))
    return undefined;
  const reader = arrowReader(item);
  return {
    column: listType(ARROW_TYPES[type.typeId], reader.column),
    values({ offsets, children = [], length }) {
      const view = viewOf(bytesIn(offsets, 0, (length && length + 1) * (bits / 8)));
      const offset = (row: number): number =>
        bits ? Number(integer(bits, true)(view, row * (bits / 8))) : row * size;
      const itemAt = cellsOf(reader, children[0]);
      return (row) => {
        const [first, end] = [offset(row), offset(row + 1)];
        if (!(first >= 0 && first <= end && end <= children[0].length))
          throw new RangeError("a list lies outside its items");
        return Array.from({ length: end - first }, (_, at) => itemAt(first + at));
      };
    },
  };
}

const int32 = (view: DataView, at: number): number => view.getInt32(at, true);
const INTERVALS: readonly (readonly [width: number, Read<Interval>])[] = [
  [4, (view, at) => [int32(view, at), 0, 0n]],
  [8, (view, at) => [0, int32(view, at), BigInt(int32(view, at + 4)) * 1_000_000n]],
  [16, (view, at) => [int32(view, at), int32(view, at + 4), view.getBigInt64(at + 8, true)]],
];

/** Seconds, milliseconds, microseconds and nanoseconds are units 0 to 3. */
function inUnit(
  { unit = -1 }: ArrowType,
  type: (digits: number) => ColumnType,
  bits = 64,
): ArrowReader | undefined {
  return unit >= 0 && unit <= 3 ? counts(type(3 * unit), bits) : undefined;
}

const READERS: Partial<Record<ArrowTypeName, (type: ArrowType) => ArrowReader | undefined>> = {
  null: () => ({ column: plainType, values: () => () => null }),
  bool: () => ({
    column: declared({ kind: "boolean" }),
    values: (chunk) => bitsOf(chunk.values, chunk),
  }),
  int: ({ bitWidth: bits = 0, isSigned, signed = isSigned ?? true }) =>
    counts(bits > 64 ? plainType : declared({ kind: "integer", bits, signed }), bits, signed),
  float: ({ precision = -1 }) =>
    [
      counts(float16Type, 16, false),
      fixed(declared({ kind: "float", bits: 32 }), 4, (view, at) => view.getFloat32(at, true)),
      fixed(declared({ kind: "float", bits: 64 }), 8, (view, at) => view.getFloat64(at, true)),
    ][precision],
  decimal: ({ scale = 0, precision, bitWidth = 128 }) =>
    counts(decimalType(scale, precision), bitWidth),
  date: ({ unit = -1 }) =>
    [counts(dayType, 32), counts(declared({ kind: "date" }, dateType(Number)), 64)][unit],
  time: (type) => inUnit(type, timeType, (type.unit ?? 0) > 1 ? 64 : 32),
  timestamp: (type) =>
    inUnit(type, (digits) =>
      timestampType(digits, Boolean(type.timezone), type.timezone ?? undefined),
    ),
  duration: (type) => inUnit(type, durationType),
  interval: ({ unit = -1 }) => INTERVALS[unit] && fixed(intervalType, ...INTERVALS[unit]),
  utf8: () => textAtOffsets(32),
  binary: () => textAtOffsets(32),
  large_utf8: () => textAtOffsets(64),
  large_binary: () => textAtOffsets(64),
  utf8_view: textInViews,
  binary_view: textInViews,
  list: (type) => lists(type, 32),
  large_list: (type) => lists(type, 64),
  fixed_size_list: (type) => lists(type),
  run_end_encoded: ({ children }) => runs(children ?? []),
};

/** The extension types that their storage does not explain. As the format says, others are their storage. */
function extensionOf({ type, metadata }: ArrowField): ArrowReader | undefined {
  const name = metadata?.get("ARROW:extension:name");
  const bits = ARROW_TYPES[type.typeId] === "int" ? type.bitWidth : undefined;
  if (name === "arrow.uuid" && (type.byteWidth ?? type.stride) === 16)
    return fixed(uuidType, 16, (view, at) => bytesIn(view, at, 16));
  if (name === "arrow.bool8") return counts(convertedType(Boolean), bits);
  if (name === "pandas.period")
    return counts(periodType(periodFrequency(metadata?.get("ARROW:extension:metadata"))), bits);
  return name === "arrow.opaque" || name?.startsWith("geoarrow.wkb") ? unread(name) : undefined;
}

const unread = (typeName: string): ArrowReader => ({
  column: unreadType(typeName),
  values: () => () => true,
});

export function arrowReader(field: ArrowField): ArrowReader {
  const { type, metadata } = field;
  if (!type.dictionary) {
    const name = ARROW_TYPES[type.typeId] ?? `number ${type.typeId}`;
    const shown = metadata?.get("ARROW:extension:name") ?? `${name}${type.bitWidth ?? ""}`;
    return extensionOf(field) ?? READERS[name]?.(type) ?? unread(shown);
  }
  return {
    column: dictionaryReader(field).column,
    values(chunk) {
      const keys = READERS.int?.(type.indices as ArrowType)?.values(chunk);
      const { dictionary } = chunk;
      return (row) => {
        if (!keys || !dictionary) throw new Error("a dictionary is missing");
        return dictionary(Number(keys(row)));
      };
    },
  };
}

/** For the values of a field's dictionary. */
export function dictionaryReader(field: ArrowField): ArrowReader {
  return arrowReader({ ...field, type: field.type.dictionary as ArrowType });
}

export function cellsOf(reader: ArrowReader, chunk: ArrowChunk): CellAt {
  const valueAt = reader.values(chunk);
  if (!chunk.validity) return valueAt;
  const isValid = bitsOf(chunk.validity, chunk);
  return (row) => (isValid(row) ? valueAt(row) : null);
}
