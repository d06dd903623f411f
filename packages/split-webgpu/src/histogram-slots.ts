import { ENTRY_BYTES } from "@gbt/split-core/internal";
import type { Commands } from "./commands.js";
import { GrowingBuffer } from "./growing-buffer.js";
import type { Session } from "./session.js";
import { LANES, NONE } from "./shaders/layout.js";
import { subtractShader } from "./shaders/subtract.js";
import type { Span } from "./spans.js";

export const MIN_HISTOGRAMS = 4;
/** The share that may hold parents' histograms. The rest is for work in progress. */
const KEPT_SHARE = 0.5;

/** The histograms on the device, in one buffer that all growing trees share. Each is known by its first entry. */
export class HistogramSlots {
  readonly capacity: number;
  readonly #entries: number;
  readonly #buffer: GrowingBuffer;
  readonly #free: number[] = [];
  readonly #kept = new Set<number>();
  #made = 0;

  constructor(session: Session, histogramBytes: number, capacity: number) {
    this.capacity = capacity;
    this.#entries = histogramBytes / ENTRY_BYTES;
    this.#buffer = new GrowingBuffer(session, capacity * histogramBytes);
  }

  /** How many more may be taken. */
  get available(): number {
    return this.capacity - this.#made + this.#free.length;
  }

  /** A histogram with arbitrary contents. */
  take(): number {
    return this.#free.pop() ?? this.#made++ * this.#entries;
  }

  /** Commands that have been encoded may still use it, since they come before those of its next owner. */
  release(histogram: number): void {
    this.#kept.delete(histogram);
    this.#free.push(histogram);
  }

  /** Whether there is room to keep a histogram for its node's children. If so, it counts as kept until released. */
  keep(histogram: number): boolean {
    if (this.#kept.size + 1 <= this.capacity * KEPT_SHARE) this.#kept.add(histogram);
    return this.#kept.has(histogram);
  }

  /** All that have been taken so far. */
  sums(commands: Commands): Span {
    return this.#buffer.room(commands, this.#made * this.#entries * ENTRY_BYTES);
  }

  clear(commands: Commands, histograms: readonly number[]): void {
    const operands: number[] = [];
    for (const histogram of histograms) operands.push(histogram, NONE);
    this.subtract(commands, operands);
  }

  /** `operands` are in twos: a histogram, and the one to take from it. */
  subtract(commands: Commands, operands: readonly number[]): void {
    const count = operands.length / 2;
    if (count === 0) return;
    commands.dispatch(subtractShader, Math.ceil((count * this.#entries) / LANES), {
      table: commands.table([count, this.#entries].concat(operands)),
      sums: this.sums(commands),
    });
  }
}
