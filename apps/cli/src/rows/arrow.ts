import * as arrow from "apache-arrow";
import type { Field, RowsFormat } from "./format.js";
import { type Stored, storedColumns } from "./stored-cells.js";
import type { ValueType } from "./value-types.js";

/** The most digits of a decimal of 128 bits. */
const DECIMAL_DIGITS = 38;

function arrowType(type: ValueType): arrow.DataType {
  switch (type.kind) {
    case "text":
      return new arrow.Utf8();
    case "boolean":
      return new arrow.Bool();
    case "float":
      return type.bits === 32 ? new arrow.Float32() : new arrow.Float64();
    case "integer":
      return new arrow.Int(type.signed, type.bits as 8 | 16 | 32 | 64);
    case "decimal":
      return new arrow.Decimal(
        type.scale,
        type.precision,
        type.precision > DECIMAL_DIGITS ? 256 : 128,
      );
    case "date":
      return new arrow.DateDay();
    case "timestamp":
      return new arrow.Timestamp(type.digits / 3, type.zone);
    case "time":
      return new arrow.Time(type.digits / 3, type.digits > 3 ? 64 : 32);
    case "duration":
      return new arrow.Duration(type.digits / 3);
  }
}

function schemaOf(fields: readonly Field[]): arrow.Schema {
  return new arrow.Schema(
    fields.map(({ name, type }) => new arrow.Field(name, arrowType(type), true)),
  );
}

/** As Parquet's writers keep it, for what Parquet's own types cannot say. */
export function schemaText(fields: readonly Field[]): string {
  const writer = new arrow.RecordBatchStreamWriter().reset(undefined, schemaOf(fields));
  return Buffer.from(writer.finish().toUint8Array(true)).toString("base64");
}

function dataOf(cells: Stored[] | Float64Array, type: arrow.DataType): arrow.Data {
  const { length } = cells;
  if (cells instanceof Float64Array)
    return arrow.makeData({ type: type as arrow.Float, length, data: new type.ArrayType(cells) });
  if (arrow.DataType.isUtf8(type) || arrow.DataType.isBool(type) || arrow.DataType.isFloat(type))
    return arrow.vectorFromArray(cells, type).data[0];
  // The library's builders take counts of time as floats, which would lose digits.
  const bytes = ((type as arrow.Int).bitWidth ?? 8 * type.ArrayType.BYTES_PER_ELEMENT) / 8;
  const data = new Uint8Array(bytes * length);
  const nullBitmap = new Uint8Array(Math.ceil(length / 8));
  for (const [row, cell] of cells.entries()) {
    if (cell === null) continue;
    nullBitmap[row >> 3] |= 1 << (row & 7);
    for (let at = 0, rest = cell as bigint; at < bytes; at++, rest >>= 8n)
      data[row * bytes + at] = Number(rest & 0xffn);
  }
  return arrow.makeData({
    type: type as arrow.Int,
    length,
    nullBitmap,
    data: new type.ArrayType(data.buffer),
  });
}

function written(Writer: new () => arrow.RecordBatchWriter): RowsFormat {
  return {
    typed: true,
    async *encode(rows) {
      const schema = schemaOf([...rows.texts, ...rows.numbers]);
      const parts: Uint8Array[] = [];
      const sink = new arrow.AsyncByteQueue();
      sink.write = (bytes) => void parts.push(arrow.util.toUint8Array(bytes));
      const writer = new Writer().reset(sink, schema);
      for await (const block of rows.blocks) {
        if (block.rows === 0) continue;
        const children = storedColumns(rows, block).map((cells, k) =>
          dataOf(cells, schema.fields[k].type),
        );
        const type = new arrow.Struct(schema.fields);
        writer.write(
          new arrow.RecordBatch(schema, arrow.makeData({ type, length: block.rows, children })),
        );
        yield Buffer.concat(parts.splice(0));
      }
      writer.finish();
      yield Buffer.concat(parts);
    },
  };
}

export const arrowFile: RowsFormat = written(arrow.RecordBatchFileWriter);
export const arrowStream: RowsFormat = written(arrow.RecordBatchStreamWriter);
