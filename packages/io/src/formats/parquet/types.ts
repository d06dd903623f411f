// What each Parquet type means (LogicalTypes.md of the format), with what Arrow's schema adds to it.
import { type ColumnType, columnTypes } from "@gbt/dmatrix";
import {
  ARROW_TYPES,
  type ArrowField,
  arrowReader,
  convertedType,
  dayType,
  float16Type,
  type Interval,
  intervalType,
  listType,
  textOrBytes,
  textType,
  unreadType,
  uuidType,
  withStored,
} from "@gbt/dmatrix/internal";
import type { SchemaElement, SchemaTree } from "hyparquet";
import { viewOf } from "../../bytes/bytes.js";

export interface ParquetType {
  readonly column: ColumnType;
  /** From a physical value to the cell that `column` takes, if they differ. */
  readonly convert?: (value: never) => unknown;
  /** For a list: the node of its items, and the definition levels at which it is empty and has an item that is not null. */
  readonly list?: { readonly leaf: SchemaTree; readonly empty: number; readonly defined: number };
  /** If so, its pages are never read. */
  readonly unread?: boolean;
}

const DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const JULIAN_DAY_OF_1970 = 2_440_588n;
const DAY_NANOSECONDS = 86_400_000_000_000n;

const unread = (name: string): ParquetType => ({
  column: unreadType(name.toLowerCase()),
  unread: true,
});
const TEXT: ParquetType = { column: textType, convert: textOrBytes };

/** Two's complement, with the highest byte first. */
const bigEndian = (bytes: Uint8Array): bigint =>
  BigInt.asIntN(
    8 * bytes.length,
    bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );

function intervalOf(bytes: Uint8Array): Interval {
  const view = viewOf(bytes);
  return [
    view.getInt32(0, true),
    view.getInt32(4, true),
    BigInt(view.getUint32(8, true)) * 1_000_000n,
  ];
}

function jsonOf(bytes: Uint8Array): unknown {
  const text = textOrBytes(bytes);
  return typeof text === "string" ? JSON.parse(text) : text;
}

/** Cut to milliseconds, not rounded, they are what a model file of version 1 was trained on. */
function timestamps(digits: number, zoned: boolean, zone?: string): ColumnType {
  const cut = columnTypes.date((count) =>
    digits === 9
      ? Number(BigInt(count) / 1_000_000n)
      : Math.floor(Number(count) / (digits === 6 ? 1e3 : 1)),
  );
  return withStored(columnTypes.timestamp(digits, zoned, zone), cut);
}

/** A list of plain values, in the standard three levels or the older two. */
function listOf({ element, children }: SchemaTree): ParquetType | undefined {
  const [repeated] = children;
  if (
    children.length !== 1 ||
    element.repetition_type === "REPEATED" ||
    repeated.element.repetition_type !== "REPEATED"
  )
    return undefined;
  const leaf = repeated.children.length === 1 ? repeated.children[0] : repeated;
  if (
    leaf.children.length > 0 ||
    (leaf !== repeated && leaf.element.repetition_type === "REPEATED")
  )
    return undefined;
  const item = parquetType({ ...leaf, element: { ...leaf.element, repetition_type: "REQUIRED" } });
  const empty = +(element.repetition_type !== "REQUIRED");
  const defined = empty + 1 + +(leaf.element.repetition_type === "OPTIONAL");
  return item.unread
    ? undefined
    : {
        column: listType("list", item.column),
        convert: item.convert,
        list: { leaf, empty, defined },
      };
}

export function parquetType(node: SchemaTree, arrow?: ArrowField): ParquetType {
  const { element, children } = node;
  const { type, logical_type: logical, converted_type: converted } = element;
  const annotation = logical ? (logical.type ?? "an unknown logical type") : converted;
  if (annotation === "LIST") return listOf(node) ?? unread(annotation);
  if (children.length > 0 || !type) return unread(annotation ?? "struct");
  if (element.repetition_type === "REPEATED") return unread("list");
  const extension = arrow?.metadata?.get("ARROW:extension:name");
  const stated = arrow && ARROW_TYPES[(arrow.type.dictionary ?? arrow.type).typeId];
  // Parquet has no such types: Arrow's writers store their integers, and say the rest in their own schema.
  const isArrows = stated === "duration" || (stated === "int" && extension !== undefined);
  if (arrow && isArrows && /^INT(32|64)$/.test(type) && !/^(TIME|UINT)/.test(converted ?? ""))
    return { column: arrowReader(arrow).column };
  if (arrow && extension === "arrow.opaque") return unread(extension);
  return (
    annotated(element, annotation, arrow?.type.timezone || undefined) ??
    unread(`${annotation ?? type}`)
  );
}

function annotated(
  element: SchemaElement,
  annotation: string | undefined,
  zone?: string,
): ParquetType | undefined {
  const { type, type_length: width, logical_type: logical } = element;
  const isInteger = type === "INT32" || type === "INT64";
  const ofWidth = (bytes: number, found: ParquetType): ParquetType | undefined =>
    type === "FIXED_LEN_BYTE_ARRAY" && width === bytes ? found : undefined;
  const digits =
    logical && "unit" in logical ? DIGITS[logical.unit] : annotation?.endsWith("MILLIS") ? 3 : 6;
  const stated = logical?.type === "INTEGER" ? logical.bitWidth : Number(annotation?.split("_")[1]);
  const bits =
    type === "INT64" || type === "DOUBLE" ? 64 : stated === 8 || stated === 16 ? stated : 32;
  const integers = (signed: boolean): ColumnType =>
    columnTypes.declared({ kind: "integer", bits, signed });
  const unsigned: ParquetType = {
    column: integers(false),
    convert:
      type === "INT32"
        ? (value: number) => value >>> 0
        : (value: bigint) => BigInt.asUintN(64, value),
  };
  switch (annotation?.replace(/_(\d+|MILLIS|MICROS)$/, "")) {
    case undefined:
    case "NULL":
      if (type === "BYTE_ARRAY") return TEXT;
      if (type === "FIXED_LEN_BYTE_ARRAY") return undefined;
      if (isInteger) return { column: integers(true) };
      if (type === "BOOLEAN") return { column: columnTypes.declared({ kind: "boolean" }) };
      if (type !== "INT96")
        return { column: columnTypes.declared({ kind: "float", bits: bits as 32 | 64 }) };
      return {
        column: timestamps(9, false),
        convert: (value: bigint) =>
          ((value >> 64n) - JULIAN_DAY_OF_1970) * DAY_NANOSECONDS + BigInt.asUintN(64, value),
      };
    case "STRING":
    case "UTF8":
    case "ENUM":
      return type?.endsWith("BYTE_ARRAY") ? TEXT : undefined;
    case "JSON":
      return {
        column: convertedType(
          (cell) => (typeof cell === "object" ? undefined : cell),
          "nested JSON",
        ),
        convert: jsonOf,
      };
    case "INTEGER":
    case "INT":
    case "UINT": {
      const signed = logical?.type === "INTEGER" ? logical.isSigned : annotation?.[0] === "I";
      return isInteger ? (signed ? { column: integers(true) } : unsigned) : undefined;
    }
    case "DECIMAL": {
      const column = columnTypes.decimal(
        (logical?.type === "DECIMAL" ? logical.scale : element.scale) ?? 0,
        logical?.type === "DECIMAL" ? logical.precision : element.precision,
      );
      if (type?.endsWith("BYTE_ARRAY")) return { column, convert: bigEndian };
      return isInteger ? { column } : undefined;
    }
    case "DATE":
      return isInteger ? { column: dayType } : undefined;
    case "TIME":
      return isInteger ? { column: columnTypes.time(digits) } : undefined;
    case "TIMESTAMP": {
      const zoned = logical?.type !== "TIMESTAMP" || logical.isAdjustedToUTC;
      return isInteger ? { column: timestamps(digits, zoned, zone) } : undefined;
    }
    case "FLOAT16":
      return ofWidth(2, {
        column: float16Type,
        convert: (bytes: Uint8Array) => bytes[0] | (bytes[1] << 8),
      });
    case "UUID":
      return ofWidth(16, { column: uuidType });
    case "INTERVAL":
      return ofWidth(12, { column: intervalType, convert: intervalOf });
    default:
      return undefined;
  }
}
