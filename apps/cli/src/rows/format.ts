// What the formats of predict's and explain's output are given.
import { shortestFloat32 } from "@gbt/core";
import type { Cells, ValueType } from "./value-types.js";

/** Some rows. Their columns of text come before their numbers. */
export interface Block {
  readonly rows: number;
  /** By column: kept cells and class labels, each as it would be in CSV. */
  readonly texts: readonly Cells[];
  /** By row. */
  readonly numbers: Float32Array | Float64Array;
}

export interface Field {
  readonly name: string;
  readonly type: ValueType;
}

export interface Rows {
  readonly texts: readonly Field[];
  readonly numbers: readonly Field[];
  readonly blocks: AsyncIterable<Block>;
}

export interface RowsFormat {
  /** Whether it needs to be told the type of each column, which only all of its cells may show. */
  readonly typed: boolean;
  encode(rows: Rows): AsyncIterable<string | Uint8Array>;
}

const CELLS_PER_WRITE = 16_384;

/** With digits enough to give the same number back. */
export function numberText(numbers: Block["numbers"], at: number): string {
  return String(numbers instanceof Float32Array ? shortestFloat32(numbers[at]) : numbers[at]);
}

export function numberColumn({ numbers, rows }: Block, column: number): Float64Array {
  const [cells, width] = [new Float64Array(rows), numbers.length / rows];
  for (let row = 0; row < rows; row++) cells[row] = numbers[row * width + column];
  return cells;
}

/** Each row's text, joined into pieces that are worth a call of the system. */
export async function* rowTexts(
  { texts, numbers, blocks }: Rows,
  textOf: (block: Block, row: number) => string,
): AsyncGenerator<string> {
  const step = Math.ceil(CELLS_PER_WRITE / (texts.length + numbers.length + 1));
  for await (const block of blocks) {
    for (let row = 0; row < block.rows; ) {
      let text = "";
      for (const end = Math.min(row + step, block.rows); row < end; row++)
        text += textOf(block, row);
      yield text;
    }
  }
}
