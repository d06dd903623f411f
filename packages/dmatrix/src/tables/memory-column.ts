import { GbtError, show, showColumn, showOption } from "@gbt/core";
import type { Cell } from "@gbt/model";
import { dateText, isBlank, unwrapped } from "@gbt/model/internal";
import { type Column, type Place, rowIndex } from "./table.js";

export const FOR_LISTS = ` To learn from lists of tags or numbers, give ${showOption("lists")}.`;

/** A column of JavaScript values. Text and Dates are not numbers until a notation reads them. */
export class MemoryColumn implements Column {
  readonly name: string;
  readonly #cellAt: (row: number) => unknown;
  readonly #place: Place;

  constructor(name: string, cellAt: (row: number) => unknown, place = rowIndex) {
    this.name = name;
    this.#cellAt = cellAt;
    this.#place = place;
  }

  static of(name: string, cells: ArrayLike<unknown>, place?: Place): MemoryColumn {
    return new MemoryColumn(name, (row) => cells[row], place);
  }

  /** The columns of row-major cells. */
  static interleaved(name: string, cells: ArrayLike<unknown>, width: number): MemoryColumn[] {
    return Array.from(
      { length: width },
      (_, k) => new MemoryColumn(name, (row) => cells[row * width + k]),
    );
  }

  number(row: number): number | undefined {
    const cell = this.cell(row);
    if (cell === null || cell === "") return NaN;
    return typeof cell === "string" || typeof cell === "object" ? undefined : Number(cell);
  }

  text(row: number): string | null {
    const cell = this.cell(row);
    if (cell === null || cell === "") return null;
    return cell instanceof Date ? dateText(cell) : String(cell);
  }

  list(row: number): ArrayLike<unknown> | null | undefined {
    const cell = this.#cellAt(row);
    if (isBlank(cell)) return null;
    return Array.isArray(cell) || ArrayBuffer.isView(cell)
      ? (cell as ArrayLike<unknown>)
      : undefined;
  }

  cell(row: number): Cell {
    const given = this.#cellAt(row);
    const cell = typeof given === "object" ? unwrapped(given) : given;
    const type = typeof cell;
    if (type === "string") return cell as string;
    if (isBlank(cell)) return null;
    if (type === "number" || type === "boolean" || type === "bigint") return cell as Cell;
    if (cell instanceof Date && !Number.isNaN(+cell)) return cell;
    throw new GbtError(
      "INVALID_FEATURE",
      `At ${this.#place(row)}, column ${showColumn(this.name)} holds ${cell instanceof Date ? "an invalid Date" : show(cell)}. ` +
        `Convert it to a number, text, a boolean, a Date or null, or leave the column out with ${showOption("ignore")}.${Array.isArray(cell) ? FOR_LISTS : ""}`,
    );
  }
}
