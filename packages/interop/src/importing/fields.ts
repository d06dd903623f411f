import { GbtError } from "@gbt/core";
import { object, type Reader, refuse } from "@gbt/model/internal";

export function unsupported(what: string, remedy: string): never {
  throw new GbtError("UNSUPPORTED", `${what}, which gbt cannot represent. ${remedy}.`);
}

/** An object of another library's file, whose fields are read as they are needed. */
export class Fields {
  readonly place: string;
  readonly #fields: Record<string, unknown>;

  constructor(value: unknown, place: string) {
    this.#fields = object(value, place || "the file");
    this.place = place;
  }

  has(name: string): boolean {
    return Object.hasOwn(this.#fields, name);
  }

  get<Value>(name: string, read: Reader<Value>): Value {
    return read(
      this.has(name) ? this.#fields[name] : undefined,
      this.place ? `${this.place}.${name}` : name,
    );
  }

  /** For a field that older versions lack. */
  getOr<Value, Otherwise>(
    name: string,
    read: Reader<Value>,
    otherwise: Otherwise,
  ): Value | Otherwise {
    return this.has(name) ? this.get(name, read) : otherwise;
  }

  inner(name: string): Fields {
    return this.get(name, fields);
  }
}

export const fields: Reader<Fields> = (value, place) => new Fields(value, place);

const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;
const WORDS: Readonly<Record<string, number>> = {
  inf: Infinity,
  "+inf": Infinity,
  "-inf": -Infinity,
  nan: NaN,
  "-nan": NaN,
};
/** No number needs more. */
const LONGEST_NUMBER = 400;

/** Reads a number that is written as text. */
export function spelled<Value>(read: Reader<Value>): Reader<Value> {
  return (value, place) => {
    if (typeof value === "string" && value.length < LONGEST_NUMBER && DECIMAL.test(value))
      return read(Number(value), place);
    return Object.hasOwn(WORDS, String(typeof value === "string" && value))
      ? read(WORDS[value as string], place)
      : refuse(place, value, "a number written as text");
  };
}

export const threshold: Reader<number> = (value, place) =>
  typeof value === "number" && !Number.isNaN(value) ? value : refuse(place, value, "a number");

/** For figures that only describe a model: one that overflowed or is absent is taken as 0. */
export const statistic: Reader<number> = (value) =>
  Number.isFinite(value) ? (value as number) : 0;
