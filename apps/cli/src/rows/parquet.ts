import { ByteWriter, ParquetWriter, type SchemaElement } from "hyparquet-writer";
import { schemaText } from "./arrow.js";
import type { Field, RowsFormat } from "./format.js";
import { storedColumns } from "./stored-cells.js";
import type { ValueType } from "./value-types.js";

const UNITS = { 3: "MILLIS", 6: "MICROS", 9: "NANOS" } as const;

function parquetType(type: ValueType): Omit<SchemaElement, "name"> {
  switch (type.kind) {
    case "text":
      return { type: "BYTE_ARRAY", converted_type: "UTF8" };
    case "boolean":
      return { type: "BOOLEAN" };
    case "float":
      return { type: type.bits === 32 ? "FLOAT" : "DOUBLE" };
    case "integer":
      return {
        type: type.bits === 64 ? "INT64" : "INT32",
        converted_type: `${type.signed ? "" : "U"}INT_${type.bits as 8 | 16 | 32 | 64}`,
      };
    case "decimal": {
      const { precision, scale } = type;
      const type_length = Math.ceil((precision * Math.log2(10) + 1) / 8);
      return {
        type: "FIXED_LEN_BYTE_ARRAY",
        type_length,
        converted_type: "DECIMAL",
        precision,
        scale,
      };
    }
    case "date":
      return { type: "INT32", converted_type: "DATE" };
    case "duration":
      return { type: "INT64" };
    default:
      return {
        type: type.kind === "time" && type.digits === 3 ? "INT32" : "INT64",
        logical_type: {
          type: type.kind === "time" ? "TIME" : "TIMESTAMP",
          isAdjustedToUTC: Boolean(type.zone),
          unit: UNITS[type.digits as 3 | 6 | 9],
        },
      };
  }
}

/** Parquet's coarsest unit is the millisecond. */
function inParquetUnits({ name, type }: Field): Field {
  const coarse = (type.kind === "timestamp" || type.kind === "time") && type.digits === 0;
  return { name, type: coarse ? { ...type, digits: 3 } : type };
}

/** A row group for each block. */
export const parquet: RowsFormat = {
  typed: true,
  async *encode(given) {
    const rows = { ...given, texts: given.texts.map(inParquetUnits) };
    const fields = [...rows.texts, ...rows.numbers];
    const elements = fields.map(
      ({ name, type }): SchemaElement => ({
        name,
        repetition_type: "OPTIONAL",
        ...parquetType(type),
      }),
    );
    const bytes = new ByteWriter();
    const taken = (): Uint8Array => {
      const part = bytes.getBytes().slice();
      bytes.index = 0;
      return part;
    };
    const writer = new ParquetWriter({
      writer: bytes,
      schema: [{ name: "root", num_children: fields.length }, ...elements],
      kvMetadata: [{ key: "ARROW:schema", value: schemaText(fields) }],
    });
    for await (const block of rows.blocks) {
      const columnData = storedColumns(rows, block).map((cells, k) => ({
        name: fields[k].name,
        data:
          elements[k].type === "INT32"
            ? Array.from<unknown, number | null>(cells, (cell) =>
                cell === null ? null : Number(cell),
              )
            : cells,
        offsetIndex: false,
      }));
      await writer.write({ columnData, rowGroupSize: block.rows });
      yield taken();
    }
    await writer.finish();
    yield taken();
  },
};
