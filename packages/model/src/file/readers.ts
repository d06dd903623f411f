// Small readers that check one JSON value each, and name its place in the file when it is wrong.
import { GbtError, show, showList } from "@gbt/core";

export type Reader<Value> = (value: unknown, place: string) => Value;

export function damaged(problem: string): never {
  throw new GbtError(
    "INVALID_MODEL",
    `Not a valid model: ${problem}. Restore the file from a copy, or save the model again.`,
  );
}

export function refuse(place: string, value: unknown, expected: string): never {
  return damaged(
    `${place} should be ${expected}, but it is ${value === undefined ? "absent" : show(value)}`,
  );
}

export function checked<Value>(expected: string, test: (value: unknown) => boolean): Reader<Value> {
  return (value, place) => (test(value) ? (value as Value) : refuse(place, value, expected));
}

export const text = checked<string>("text", (value) => typeof value === "string");
export const finite = checked<number>("a finite number", Number.isFinite);

export function integer(min: number, max: number): Reader<number> {
  return checked(
    `an integer from ${min} to ${max}`,
    (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
  );
}

export const float32: Reader<number> = (value, place) => {
  const rounded = Math.fround(finite(value, place));
  return Number.isFinite(rounded) ? rounded : refuse(place, value, "within ±3.4e38");
};

export function oneOf<const Choice>(choices: readonly Choice[]): Reader<Choice> {
  return checked(`one of ${showList(choices)}`, (value) => choices.includes(value as Choice));
}

/** A finite number, or one of the values that JSON cannot write, spelled as text. */
export function numberOr(...spellings: string[]): Reader<number> {
  return (value, place) =>
    spellings.includes(value as string) ? Number(value) : finite(value, place);
}

export function optional<Value>(read: Reader<Value>): Reader<Value | undefined> {
  return (value, place) => (value === undefined ? undefined : read(value, place));
}

export function list<Value>(read: Reader<Value>, min = 0, max = Infinity): Reader<Value[]> {
  return (value, place) => {
    if (!Array.isArray(value)) return refuse(place, value, "an array");
    if (value.length < min || value.length > max) {
      const bound = min === max ? min : value.length < min ? `at least ${min}` : `at most ${max}`;
      damaged(`the length of ${place} should be ${bound}, but it is ${value.length}`);
    }
    return value.map((entry, index) => read(entry, `${place}[${index}]`));
  };
}

export const object = checked<Record<string, unknown>>(
  "an object",
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
);

/** An object with these fields and no others: a field that was skipped could change predictions. */
export function record<Shape>(fields: { [K in keyof Shape]-?: Reader<Shape[K]> }): Reader<Shape> {
  return (value, place) => {
    const given = object(value, place);
    const result: Record<string, unknown> = {};
    for (const [name, read] of Object.entries<Reader<unknown>>(fields)) {
      const field = read(given[name], place ? `${place}.${name}` : name);
      if (field !== undefined) result[name] = field;
    }
    const unknown = Object.keys(given).find((name) => !Object.hasOwn(fields, name));
    if (unknown !== undefined) damaged(`${place || "it"} has an unknown field ${show(unknown)}`);
    return result as Shape;
  };
}

export function distinct<Value>(
  read: Reader<Value[]>,
  key = (entry: Value): unknown => entry,
): Reader<Value[]> {
  return (value, place) => {
    const entries = read(value, place);
    const seen = new Set<unknown>();
    for (const entry of entries) {
      if (seen.has(key(entry))) damaged(`${place} holds ${show(key(entry))} twice`);
      seen.add(key(entry));
    }
    return entries;
  };
}

/** `what` is the text's place in the file. */
export function parseJson(json: string, what = "its JSON"): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    return damaged(`${what} is cut short or broken (${(error as Error).message})`);
  }
}
