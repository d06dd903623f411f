// The type of a column of output: the one that its file declares, or else one that holds all its cells exactly.
import type { ClassLabel, Table } from "@gbt/kit";

export type Cells = readonly (string | null)[];

type Column = Table["columns"][number];

export type ValueType = NonNullable<Column["type"]> | { readonly kind: "text" };

const TEXT: ValueType = { kind: "text" };
const BOOLEAN: ValueType = { kind: "boolean" };
const FLOAT64: ValueType = { kind: "float", bits: 64 };
const INT64: ValueType = { kind: "integer", bits: 64, signed: true };
/** An INT64 that a float64 holds too. */
const SAFE_INTEGER: ValueType = { ...INT64 };

const WHOLE = /^(0|-?[1-9]\d*)$/;
/** A leading zero or plus sign marks a code, such as a telephone number. */
const DECIMAL = /^-?((?:0|[1-9]\d*)?)(?:\.(\d*))?(?:e[+-]?\d+)?$/i;
const MOST_DIGITS = 100;

/** What is known of a column's type, as its batches go by. */
export class TypeSurvey {
  #type?: ValueType;

  get type(): ValueType {
    return this.#type ?? TEXT;
  }

  add(column: Column, cells: Cells): void {
    if (column.type) {
      this.#type = common(this.#type, column.type);
      return;
    }
    for (let row = 0; row < cells.length && this.#type !== TEXT; row++) {
      const text = cells[row];
      if (text === null) continue;
      const cell = column.written ? undefined : column.cell?.(row);
      const number = column.number(row);
      if (cell === undefined && Number.isNaN(number) && Number.isNaN(Number(text))) continue;
      const own = cell === undefined ? typeOfText(text, number) : typeOfCell(cell);
      this.#type = common(this.#type, own);
    }
  }
}

export function typeOfLabels(labels: readonly ClassLabel[]): ValueType {
  return labels.map(typeOfCell).reduce(common);
}

function typeOfCell(cell: unknown): ValueType {
  if (typeof cell === "boolean") return BOOLEAN;
  if (typeof cell === "bigint") return typeOfText(String(cell), Number(cell));
  return typeof cell !== "number" ? TEXT : Number.isSafeInteger(cell) ? SAFE_INTEGER : FLOAT64;
}

/** `number` is what its file's rules make of it. */
function typeOfText(text: string, number: number | undefined): ValueType {
  if (/^(true|false)$/i.test(text)) return BOOLEAN;
  if (number !== Number(text) || !Number.isFinite(number)) return TEXT;
  if (WHOLE.test(text)) {
    if (Number.isSafeInteger(number)) return SAFE_INTEGER;
    return BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? INT64 : TEXT;
  }
  const [, whole, fraction = ""] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return TEXT;
  const digits = (whole + fraction).replace(/^0+|0+$/g, "");
  const held =
    digits.length <= 15 ||
    String(number) === text ||
    (digits.length <= MOST_DIGITS &&
      Math.abs(number)
        .toExponential(digits.length - 1)
        .replace(".", "")
        .startsWith(digits));
  return held ? FLOAT64 : TEXT;
}

/** A type that holds the values of both, as when the parts of a folder differ. */
function common(a: ValueType | undefined, b: ValueType): ValueType {
  if (a === undefined || a === b) return b;
  const both = (test: (type: ValueType) => boolean): boolean => test(a) && test(b);
  if (JSON.stringify(a) === JSON.stringify(b)) return a === SAFE_INTEGER ? b : a;
  if (both((type) => type.kind === "integer" && (type.signed || type.bits < 64))) return INT64;
  const fitsFloat = (type: ValueType): boolean =>
    type.kind === "float" || type === SAFE_INTEGER || (type.kind === "integer" && type.bits < 64);
  if (both(fitsFloat)) return FLOAT64;
  if ("digits" in a && "digits" in b && a.kind === b.kind && Boolean(a.zone) === Boolean(b.zone))
    return a.digits > b.digits ? a : b;
  return TEXT;
}

/** Whether text in a column of this type is a word for a missing value, such as NA. */
export function isMissing(text: string, { kind }: ValueType): boolean {
  if (kind === "boolean") return !/^(true|false)$/i.test(text);
  return (kind === "integer" || kind === "float") && Number.isNaN(Number(text));
}
