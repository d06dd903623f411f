import type { Buffers, Span } from "../device/buffers.js";
import type { Commands } from "../device/commands.js";
import { GrowingBuffer } from "../device/growing-buffer.js";
import { ENTRY_BYTES, LANES, NONE } from "../shaders/layout.js";
import { subtractShader } from "../shaders/subtract.js";

export const MIN_HISTOGRAMS = 4;
/** The share that may hold parents' histograms. The rest is for work in progress. */
const KEPT_SHARE = 0.5;

/**
 * The histograms on the device, in one buffer that all growing trees share. Each is known by its first
 * entry. Those that are released are cleared along with the next subtraction, so few need a dispatch of their own.
 */
export class HistogramSlots {
  readonly capacity: number;
  readonly #entries: number;
  readonly #buffer: GrowingBuffer;
  /** Those that are free: of zeros, and with old sums. */
  readonly #cleared: number[] = [];
  readonly #released: number[] = [];
  /** Those that were taken with old sums in them. */
  readonly #stale: number[] = [];
  readonly #kept = new Set<number>();
  #made = 0;

  constructor(buffers: Buffers, entries: number, capacity: number) {
    this.capacity = capacity;
    this.#entries = entries;
    this.#buffer = new GrowingBuffer(buffers, capacity * entries * ENTRY_BYTES);
  }

  /** How many more may be taken. */
  get available(): number {
    return this.capacity - this.#made + this.#cleared.length + this.#released.length;
  }

  /** A histogram that is all zeros after `clearTaken`. */
  take(): number {
    const cleared = this.#cleared.pop();
    if (cleared !== undefined) return cleared;
    const released = this.#released.pop();
    if (released === undefined) return this.#made++ * this.#entries;
    this.#stale.push(released);
    return released;
  }

  /** Commands that have been encoded may still use it, since they come before those of its next owner. */
  release(histogram: number): void {
    this.#kept.delete(histogram);
    this.#released.push(histogram);
  }

  /** Whether there is room to keep a histogram for its node's children. If so, it counts as kept until released. */
  keep(histogram: number): boolean {
    if (this.#kept.size + 1 <= this.capacity * KEPT_SHARE) this.#kept.add(histogram);
    return this.#kept.has(histogram);
  }

  /** Gives the sums of all that have been taken so far. */
  clearTaken(commands: Commands): Span {
    if (this.#stale.length > 0) this.subtract(commands, []);
    return this.#sums(commands);
  }

  /** `operands` are in twos: a histogram, and the one to take from it. */
  subtract(commands: Commands, operands: readonly number[]): void {
    if (operands.length === 0 && this.#stale.length === 0) return;
    const table = [0, this.#entries].concat(operands);
    for (const histogram of this.#stale.splice(0)) table.push(histogram, NONE | 0);
    for (const histogram of this.#released.splice(0)) {
      table.push(histogram, NONE | 0);
      this.#cleared.push(histogram);
    }
    const count = table.length / 2 - 1;
    table[0] = count;
    commands.dispatch(subtractShader, Math.ceil((count * this.#entries) / LANES), {
      table: commands.table(table),
      sums: this.#sums(commands),
    });
  }

  /** The part that has never been taken is still zeros. */
  #sums(commands: Commands): Span {
    return this.#buffer.room(commands, this.#made * this.#entries * ENTRY_BYTES);
  }
}
