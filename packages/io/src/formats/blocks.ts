/** Rows that are stored in blocks. Finding one is quick when they are read in order. */
export class Blocks<Block> {
  rows = 0;
  /** The block that `seek` last found. */
  block!: Block;
  readonly #blocks: Block[] = [];
  /** Where each block starts, then where the last ends. */
  readonly #starts = [0];
  #index = 0;

  append(block: Block, rows: number): void {
    if (rows === 0) return;
    this.#blocks.push(block);
    this.block ??= block;
    this.rows += rows;
    this.#starts.push(this.rows);
  }

  /** How many rows `block` has. */
  get blockRows(): number {
    return this.#starts[this.#index + 1] - this.#starts[this.#index];
  }

  /** Returns the row's position in `block`. */
  seek(row: number): number {
    if (!(row >= 0 && row < this.rows)) throw new RangeError(`There is no row ${row}.`);
    while (row < this.#starts[this.#index]) this.block = this.#blocks[--this.#index];
    while (row >= this.#starts[this.#index + 1]) this.block = this.#blocks[++this.#index];
    return row - this.#starts[this.#index];
  }
}
