import { type Buffers, type Span, spanOf } from "./buffers.js";
import type { Meter } from "./profile.js";

/** A pass has two timestamps, each of eight bytes. */
const PASS_BYTES = 16;
const SET_PASSES = 256;
const NANOSECONDS = 1e9;

/** Times each dispatch on the device, with timestamp queries. The times come back with the next wait. */
export class ShaderClock {
  readonly #device: GPUDevice;
  readonly #buffers: Buffers;
  readonly #meter: Meter;
  readonly #sets: { readonly querySet: GPUQuerySet; readonly times: GPUBuffer }[] = [];
  /** The shaders that have run since the times were last read. */
  readonly #names: string[] = [];

  constructor(device: GPUDevice, buffers: Buffers, meter: Meter) {
    this.#device = device;
    this.#buffers = buffers;
    this.#meter = meter;
  }

  /** For a pass that runs only this shader. */
  time(name: string): GPUComputePassTimestampWrites {
    const pass = this.#names.push(name) - 1;
    const set = Math.floor(pass / SET_PASSES);
    this.#sets[set] ??= {
      querySet: this.#device.createQuerySet({ type: "timestamp", count: 2 * SET_PASSES }),
      times: this.#buffers.allocate("times", SET_PASSES * PASS_BYTES).buffer,
    };
    const first = 2 * (pass % SET_PASSES);
    const { querySet } = this.#sets[set];
    return { querySet, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
  }

  /** Gives the spans that will hold the times so far, each with what adds them to the profile. */
  resolve(encoder: GPUCommandEncoder): { times: Span; use(words: Uint32Array): void }[] {
    return this.#sets.flatMap(({ querySet, times }) => {
      const names = this.#names.splice(0, SET_PASSES);
      if (names.length === 0) return [];
      const size = names.length * PASS_BYTES;
      encoder.resolveQuerySet(querySet, 0, 2 * names.length, times, 0);
      // The profile is of what a run moves when it is not being profiled.
      this.#meter.add("bytesRead", -size);
      return { times: spanOf(times, size), use: (words) => this.#addTimes(names, words) };
    });
  }

  #addTimes(names: readonly string[], { buffer, byteOffset }: Uint32Array): void {
    const stamps = new BigInt64Array(buffer, byteOffset, 2 * names.length);
    names.forEach((name, pass) => {
      const taken = Math.max(0, Number(stamps[2 * pass + 1] - stamps[2 * pass]));
      this.#meter.addShader(name, taken / NANOSECONDS);
    });
  }

  close(): void {
    for (const { querySet } of this.#sets) querySet.destroy();
  }
}
