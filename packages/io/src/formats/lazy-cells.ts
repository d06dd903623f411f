import type { CellAt } from "@gbt/dmatrix";
import { Blocks } from "./blocks.js";

/** A column's stored cells, in parts that are decoded on first use. So one that is left out can block nothing. */
export class LazyCells {
  readonly #parts = new Blocks<{ cellAt: CellAt }>();

  get rows(): number {
    return this.#parts.rows;
  }

  append(rows: number, decode: () => CellAt): void {
    const part = {
      cellAt(row: number): unknown {
        part.cellAt = decode();
        return part.cellAt(row);
      },
    };
    this.#parts.append(part, rows);
  }

  readonly at: CellAt = (row) => {
    const position = this.#parts.seek(row);
    return this.#parts.block.cellAt(position);
  };

  /** The same, with whatever goes wrong in decoding passed to `explain`. */
  explained(explain: (error: unknown) => never): CellAt {
    return (row) => {
      try {
        return this.at(row);
      } catch (error) {
        return explain(error);
      }
    };
  }
}
