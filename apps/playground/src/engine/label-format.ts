// Writes a predicted number as the file writes its target.
import { DMatrix, type Model, type Table } from "@gbt/kit";
import { figure } from "../wording.js";
import { dateWriter, timeWriter } from "./date-format.js";
import { QUIET, unlessRefused } from "./outcome.js";
import { withOwnNotations } from "./tables.js";

const SAMPLED_CELLS = 200;
/** Significant digits: the fewest of the labels' span, and the most that float32 has of a value. */
const DIGITS = { span: 3, value: 7 };
/** What comes before the digits, the whole part, the fraction, the exponent, and what comes after. The mark is a point. */
const NUMBER = /^([^\d.]*)(\d(?:[\d,'’\s]*\d)?)?(?:\.(\d*))?(?:([eE])[-+]?(\d+))?(.*)$/;

export interface LabelFormat {
  value(value: number): string;
  /** An error, say. */
  difference(size: number): string;
  /** What differences are counted in where they are drawn, and how many of those make one. */
  readonly unit?: { readonly name: string; readonly scale: number };
}

export const PLAIN: LabelFormat = { value: figure, difference: figure };

/** Plain figures, unless the table has the model's target. */
export function labelFormatOf(
  { schema: { target, missing }, classes }: Model,
  table?: Table,
): LabelFormat {
  if (classes || typeof target !== "string" || !table?.has(target)) return PLAIN;
  const options = { ...QUIET, features: [target], numeric: [target], missing };
  const matrix = unlessRefused(() => DMatrix.fromTable(withOwnNotations(table), options));
  if (!matrix) return PLAIN;
  const [column, { values }] = [table.column(target), matrix];
  const cells: string[] = [];
  for (let row = 0; row < table.rows && cells.length < SAMPLED_CELLS; row++)
    if (!Number.isNaN(values[row])) cells.push((column.text(row) as string).trim());
  const { kind = "number", decimal = ".", unit, order } = matrix.schema.features[0].notation ?? {};
  if (cells.length === 0 || kind === "boolean") return PLAIN;
  if (kind === "number") return numberFormat(cells, decimal, unit);
  const name = kind === "date" ? "days" : "hours";
  return {
    value: kind === "date" ? dateWriter(cells, order) : timeWriter(cells),
    difference: (size) => `${figure(size)} ${name}`,
    unit: { name, scale: 1 },
  };
}

function numberFormat(cells: readonly string[], decimal: string, unit?: string): LabelFormat {
  const swapped = (digits: string): string =>
    decimal === "," ? digits.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")) : digits;
  const samples = cells.map((cell) => {
    const [, before = "", whole = "", fraction = "", letter, power = "", after = ""] =
      NUMBER.exec(swapped(cell).replace(/^([^\d.]*?)[-+−(]|\)$/g, "$1")) ?? [];
    const size = Number(`${whole.replace(/\D/g, "")}.${fraction}0`);
    return { before, whole, fraction, letter, power, after, size };
  });
  const { before = "", after = "" } =
    (unit && samples.find((sample) => (sample.before + sample.after).includes(unit))) || {};
  const separator = samples.map(({ whole }) => /\D/.exec(whole)?.[0]).find(Boolean) ?? "";
  const scientific = samples.filter(({ letter }) => letter);
  const isScientific = scientific.length > samples.length / 2;
  const ofForm = isScientific ? scientific : samples.filter(({ letter }) => !letter);
  const sizes = ofForm.map(({ size }) => size);
  const largest = Math.max(...sizes);
  const written = Math.max(...ofForm.map(({ fraction }) => fraction.length));
  // Whole labels, such as counts, still have predictions between them.
  const decimals = Math.max(
    Math.min(written, decimalsFor(largest, DIGITS.value)),
    decimalsFor(largest - Math.min(...sizes) || largest, DIGITS.span),
  );
  const scale = unit === "%" ? 100 : 1;

  function write(value: number, places: number): string {
    const size = Math.abs(value) * scale;
    const digits = isScientific
      ? size.toExponential(places).replace(/e([-+])(\d+)/, (_, sign, power) => {
          const { letter, power: usual } = scientific[0];
          return letter + sign + power.padStart(usual.startsWith("0") ? usual.length : 1, "0");
        })
      : size
          .toFixed(places)
          .replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, separator));
    const sign = value < 0 && /[1-9]/.test(digits) ? "-" : "";
    return sign + before + swapped(digits) + after;
  }
  return {
    value: (value) => write(value, decimals),
    difference: (size) =>
      write(size, isScientific ? DIGITS.span - 1 : decimalsFor(size * scale, DIGITS.span)),
    ...(unit === "%" && { unit: { name: "percentage points", scale } }),
  };
}

/** The decimal places that show so many digits of a number of this size. */
function decimalsFor(size: number, digits: number): number {
  return size > 0 ? Math.max(0, Math.min(20, digits - 1 - Math.floor(Math.log10(size)))) : 0;
}
