// Pages of bins: the first ones in the arena, and as many as do not fit there on disk. Those are read
// a run at a time into two windows, so that the kernels work on one while the other is being filled.
import { type Arena, ranges, type ScratchFile, type Storage } from "@gbt/core";
import type { PageSink } from "./fill-pages.js";

/** Longer runs would only take room from the pages that stay. */
const WINDOW_BYTES = 8 << 20;

/** Pages `first` up to `end`. */
export type PageRun = readonly [first: number, end: number];

/** Where bins may go that need more than `bytes` of the arena. */
export interface Overflow {
  readonly storage: Storage;
  readonly bytes: number;
}

export class PageStore implements PageSink {
  /** The address of each page. For one on disk, it is where the page is while its run is visited. */
  readonly addresses: Uint32Array;
  readonly #pageBytes: number;
  readonly #resident: number;
  readonly #runs: readonly PageRun[] = [];
  readonly #windows: readonly Uint8Array[] = [];
  readonly #file?: ScratchFile;
  /** The read that is under way, and the run that it is for. */
  #ahead?: { readonly run: number; readonly done: Promise<void> };

  constructor(
    pages: number,
    pageBytes: number,
    arena: Arena,
    threads: number,
    overflow?: Overflow,
  ) {
    const fitting = overflow ? Math.floor(overflow.bytes / pageBytes) : pages;
    const wanted = Math.min(fitting / 2, WINDOW_BYTES / pageBytes);
    const runPages = fitting < pages ? threads * Math.max(1, Math.floor(wanted / threads)) : 0;
    const resident = Math.max(0, Math.min(pages, fitting) - 2 * runPages);
    this.#pageBytes = pageBytes;
    this.#resident = resident;
    this.addresses = arena.allocate(Uint32Array, pages);
    const start = arena.allocate(Uint8Array, resident * pageBytes).byteOffset;
    for (let page = 0; page < resident; page++) this.addresses[page] = start + page * pageBytes;
    if (resident === pages) return;

    this.#windows = [0, 1].map(() => arena.allocate(Uint8Array, runPages * pageBytes));
    this.#runs = ranges(pages - resident, runPages).map(([first, end]) => [
      resident + first,
      resident + end,
    ]);
    for (const [run, [first, end]] of this.#runs.entries()) {
      for (let page = first; page < end; page++)
        this.addresses[page] = this.#windows[run % 2].byteOffset + (page - first) * pageBytes;
    }
    this.#file = overflow?.storage.open();
  }

  get allResident(): boolean {
    return this.#runs.length === 0;
  }

  addressOf(page: number): number {
    return this.addresses[page];
  }

  filled(page: number): void {
    if (page >= this.#resident) this.#file?.write(...this.#placeOf([page, page + 1]));
  }

  /** Calls `work` for runs of pages, in order, each while it is in the arena. */
  async visit(work: (pages: PageRun) => Promise<void>): Promise<void> {
    if (!this.allResident && this.#ahead?.run !== 0) this.#readAhead(0);
    if (this.#resident > 0) await work([0, this.#resident]);
    for (const [run, pages] of this.#runs.entries()) {
      await this.#ahead?.done;
      if (run + 1 < this.#runs.length) this.#readAhead(run + 1);
      await work(pages);
    }
    if (!this.allResident) this.#readAhead(0);
  }

  async close(): Promise<void> {
    // Nothing may still be writing to the arena when another run takes it.
    await this.#ahead?.done.catch(() => {});
    this.#file?.close();
  }

  #readAhead(run: number): void {
    const done = (this.#file as ScratchFile).readAhead(...this.#placeOf(this.#runs[run]));
    // A failure is reported when the run is needed.
    done.catch(() => {});
    this.#ahead = { run, done };
  }

  #placeOf([first, end]: PageRun): [inArena: Uint8Array, inFile: number] {
    // An array knows the memory only as far as it had grown then, so this takes the newest's.
    const { buffer } = this.#windows[1];
    const bytes = new Uint8Array(buffer, this.addresses[first], (end - first) * this.#pageBytes);
    return [bytes, (first - this.#resident) * this.#pageBytes];
  }
}
