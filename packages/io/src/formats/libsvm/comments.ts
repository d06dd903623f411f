// What follows the # of LibSVM lines. It stays bytes until a column of it is asked for.
import type { Column } from "@gbt/dmatrix";
import { utf8 } from "../../bytes/bytes.js";

const BLOCK_BYTES = 1 << 16;
/** As in LETOR's files: "#docid = GX029-35 inc = 0.01". */
const DOCID = /(?:^|\s)doc_?id(?:\s*[=:]\s*|\s+)(\S+)/i;

export class Comments {
  /** The comments one after another, each within one block. */
  readonly #blocks: Uint8Array[] = [];
  /** For each row up to the last that has one: its block, its start and its end. */
  readonly #spans: number[] = [];
  #used = 0;

  add(row: number, bytes: Uint8Array, start: number, end: number): void {
    const blocks = this.#blocks;
    if (this.#used + end - start >= (blocks.at(-1)?.length ?? 0)) {
      blocks.push(new Uint8Array(Math.max(BLOCK_BYTES, end - start)));
      this.#used = 0;
    }
    const block = blocks[blocks.length - 1];
    while (this.#spans.length < 3 * row) this.#spans.push(0);
    this.#spans.push(blocks.length - 1, this.#used, this.#used + end - start);
    for (let at = start; at < end; at++) block[this.#used++] = bytes[at];
  }

  /** `comment` is all of it. `docid` is the word that it gives as that, or else all of it. */
  get columns(): Column[] {
    return [
      textColumn("comment", (row) => this.#text(row)),
      textColumn("docid", (row) => {
        const text = this.#text(row);
        return DOCID.exec(text ?? "")?.[1] ?? text;
      }),
    ];
  }

  #text(row: number): string | null {
    const [block, start, end] = this.#spans.slice(3 * row, 3 * row + 3);
    return (end > start && utf8(this.#blocks[block], start, end).trim()) || null;
  }
}

function textColumn(name: string, text: Column["text"]): Column {
  return { name, hidden: true, text, number: (row) => (text(row) === null ? NaN : undefined) };
}
