// Universal Binary JSON, which is big-endian. Each value starts with a one-byte marker.
import { damaged } from "@gbt/model/internal";

/** A model nests less than ten deep. */
const MAX_DEPTH = 64;

type NumberReader = readonly [bytes: number, read: (view: DataView, at: number) => number];

const NUMBERS: Readonly<Record<string, NumberReader>> = {
  i: [1, (view, at) => view.getInt8(at)],
  U: [1, (view, at) => view.getUint8(at)],
  I: [2, (view, at) => view.getInt16(at)],
  l: [4, (view, at) => view.getInt32(at)],
  L: [8, (view, at) => Number(view.getBigInt64(at))],
  d: [4, (view, at) => view.getFloat32(at)],
  D: [8, (view, at) => view.getFloat64(at)],
};
const CONSTANTS: Readonly<Record<string, boolean | null>> = { T: true, F: false, Z: null };

/** In JSON, a brace is never followed by the marker of a key's length. */
export function isUbjson(bytes: Uint8Array): boolean {
  return /^\{[iUIlL]/.test(String.fromCharCode(...bytes.subarray(0, 2)));
}

export function parseUbjson(bytes: Uint8Array): Record<string, unknown> {
  return new UbjsonReader(bytes).document() as Record<string, unknown>;
}

class UbjsonReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  document(): unknown {
    const value = this.#value(this.#marker(), 0);
    return this.#at === this.#bytes.length ? value : this.#refuse("goes on after its end");
  }

  #value(marker: string, depth: number): unknown {
    if (marker in NUMBERS) return this.#number(NUMBERS[marker]);
    if (marker in CONSTANTS) return CONSTANTS[marker];
    if (marker === "S") return this.#text(this.#marker());
    if (marker !== "[" && marker !== "{")
      this.#refuse(`has the unknown marker ${JSON.stringify(marker)}`);
    if (depth === MAX_DEPTH) this.#refuse(`nests deeper than the limit of ${MAX_DEPTH}`);
    return marker === "[" ? this.#array(depth + 1) : this.#object(depth + 1);
  }

  #array(depth: number): unknown[] {
    const entries: unknown[] = [];
    if (this.#skip("$")) {
      const type = NUMBERS[this.#marker()];
      if (!type || !this.#skip("#"))
        this.#refuse("has a typed array that is not a count of numbers");
      for (let left = this.#length(this.#marker(), type[0]); left > 0; left--)
        entries.push(this.#number(type));
    } else if (this.#skip("#")) {
      for (let left = this.#length(this.#marker(), 1); left > 0; left--)
        entries.push(this.#value(this.#marker(), depth));
    } else {
      while (!this.#skip("]")) entries.push(this.#value(this.#marker(), depth));
    }
    return entries;
  }

  #object(depth: number): object {
    const entries: [string, unknown][] = [];
    while (!this.#skip("}"))
      entries.push([this.#text(this.#marker()), this.#value(this.#marker(), depth)]);
    return Object.fromEntries(entries);
  }

  #text(lengthMarker: string): string {
    const first = this.#take(this.#length(lengthMarker, 1));
    try {
      return this.#decoder.decode(this.#bytes.subarray(first, this.#at));
    } catch {
      return this.#refuse("has text that is not UTF-8");
    }
  }

  /** A count of entries, each of at least `size` bytes, which the rest of the file must have room for. */
  #length(marker: string, size: number): number {
    if (!"iUIlL".includes(marker))
      this.#refuse(`has ${JSON.stringify(marker)} where a length should start`);
    const length = this.#number(NUMBERS[marker]);
    const left = this.#bytes.length - this.#at;
    return length >= 0 && length * size <= left
      ? length
      : this.#refuse(`declares a length of ${length} with ${left} bytes left`);
  }

  #number([size, read]: NumberReader): number {
    return read(this.#view, this.#take(size));
  }

  #marker(): string {
    return String.fromCharCode(this.#bytes[this.#take(1)]);
  }

  #skip(marker: string): boolean {
    const found = this.#bytes[this.#at] === marker.charCodeAt(0);
    if (found) this.#at++;
    return found;
  }

  /** Returns where those bytes start. */
  #take(count: number): number {
    if (this.#at + count > this.#bytes.length) this.#refuse("is cut short");
    this.#at += count;
    return this.#at - count;
  }

  #refuse(problem: string): never {
    return damaged(`its UBJSON ${problem}, at byte ${this.#at}`);
  }
}
