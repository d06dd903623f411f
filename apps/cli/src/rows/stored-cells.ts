// Cells as Arrow and Parquet store them.
import { GbtError } from "@gbt/kit";
import { type Block, type Field, numberColumn, type Rows } from "./format.js";
import { isMissing, type ValueType } from "./value-types.js";

/** Whole numbers, counts of time and decimals without their point are all BigInts. */
export type Stored = string | boolean | number | bigint | null;

const DAY_MILLISECONDS = 86_400_000;

/** A decimal number's text as a count of 10^−digits. */
function scaled(text: string, digits: number): bigint {
  const [whole, fraction = ""] = text.split(".");
  return BigInt(whole + fraction.padEnd(digits, "0"));
}

/** ISO 8601's text, with any number of digits after the second, as a count since 1970. */
function instant(text: string, digits: number): bigint {
  const [, seconds, fraction = ""] = /^([^.Z]*)(\.\d+)?/.exec(text) ?? [];
  return (
    BigInt(Date.parse(`${seconds}Z`) / 1000) * 10n ** BigInt(digits) +
    scaled(`0${fraction}`, digits)
  );
}

function stored(text: string, type: ValueType): Stored {
  switch (type.kind) {
    case "text":
      return text;
    case "boolean":
      return /true/i.test(text);
    case "float":
      return Number(text);
    case "integer":
      return BigInt(text);
    case "decimal":
      return scaled(text, type.scale);
    case "date":
      return BigInt(Date.parse(text) / DAY_MILLISECONDS);
    case "timestamp":
      return instant(text, type.digits);
    case "time":
      return instant(`1970-01-01T${text}`, type.digits);
    case "duration":
      return scaled(text.replace(/[PTS]/g, ""), type.digits);
  }
}

function storedText(text: string | null, { name, type }: Field): Stored {
  if (text === null || isMissing(text, type)) return null;
  try {
    return stored(text, type);
  } catch (cause) {
    throw new GbtError(
      "INVALID_FEATURE",
      `The kept column ${JSON.stringify(name)} holds ${text}, which is out of range for a ${type.kind}. Write CSV or JSON, or leave it out of --keep.`,
      { cause },
    );
  }
}

/** All of a block's columns. */
export function storedColumns({ texts, numbers }: Rows, block: Block): (Stored[] | Float64Array)[] {
  return [
    ...texts.map((field, k) => block.texts[k].map((text) => storedText(text, field))),
    ...numbers.map((_, k) => numberColumn(block, k)),
  ];
}
