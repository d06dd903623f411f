import { firstAbove } from "../tables/sparse-rows.js";
import type { Place } from "../tables/table.js";

/** Remembers where rows came from, as runs whose places differ only by a number that counts up. */
export class Places {
  #rows = 0;
  /** For each run: its first row, and that row's place as text and number. */
  readonly #firsts: number[] = [];
  readonly #texts: string[] = [];
  readonly #numbers: number[] = [];

  append(place: Place, rows: number): void {
    for (let first = 0, length = 1; first < rows; first += length) {
      const [, text, digits] = /^(.*?)(\d*)$/s.exec(place(first)) as RegExpExecArray;
      const continues = (step: number): boolean =>
        first + step < rows && place(first + step) === `${text}${Number(digits) + step}`;
      // Places only ever count up, so the run's end can be found by doubling and then halving.
      length = 1;
      while (continues(2 * length - 1)) length *= 2;
      for (let step = length >> 1; step > 0; step >>= 1)
        if (continues(length + step - 1)) length += step;
      this.#firsts.push(this.#rows + first);
      this.#texts.push(text === this.#texts.at(-1) ? (this.#texts.at(-1) as string) : text);
      this.#numbers.push(digits ? Number(digits) : NaN);
    }
    this.#rows += rows;
  }

  readonly place: Place = (row) => {
    const run = firstAbove(this.#firsts, 0, this.#firsts.length, row) - 1;
    const number = this.#numbers[run] + row - this.#firsts[run];
    return `${this.#texts[run]}${Number.isNaN(number) ? "" : number}`;
  };
}
