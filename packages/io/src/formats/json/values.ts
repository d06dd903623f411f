// Cuts JSON text into values that are parsed one at a time: the entries of a top-level array, or a
// run of top-level objects, as in JSON Lines.
import { GbtError, show } from "@gbt/core";
import { type Chunks, CR, concatBytes, isBlank, LF, QUOTE, utf8 } from "../../bytes/bytes.js";
import { checkUtf8 } from "../../sources/encoding.js";

const MAX_DEPTH = 64;
/** A whole table may be one object, which must fit in a string. */
const MAX_VALUE_BYTES = 256 * 1024 * 1024;
/** What starts a comment between rows, or the fence of a Markdown block. */
const COMMENT_MARKS = [..."/#`"].map((c) => c.charCodeAt(0));
const [STAR, COMMA, COLON, OPEN_ARRAY, BACKSLASH, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [
  ..."*,:[\\]{}",
].map((c) => c.charCodeAt(0));

/** A string; or, outside one, Python's NaN and infinities, or an integer that a float64 would round. */
const LOOSE = /"[^"\\]*(?:\\.[^"\\]*)*"|(-?Infinity|NaN)|(?<![\d.eE+-])(-?\d{16,})(?![\d.eE])/g;

/** A string; or, outside one, a comma after the last entry. */
const LAST_COMMA = /("[^"\\]*(?:\\.[^"\\]*)*")|,(?=\s*[\]}])/g;

export interface JsonValue {
  readonly value: Readonly<Record<string, unknown>>;
  readonly line: number;
  /** False for an object that stands at the top level. */
  readonly inArray: boolean;
}

/** Yields the values that each chunk completes. */
export async function* jsonValues(
  chunks: Chunks,
  name: string,
): AsyncGenerator<{ values: JsonValue[]; bytes: number }> {
  const splitter = new Splitter(name);
  for await (const chunk of chunks) yield { values: splitter.take(chunk), bytes: chunk.length };
  splitter.finish();
}

class Splitter {
  readonly #name: string;
  #line = 1;
  #array: "none" | "open" | "closed" = "none";
  #started = false;
  #inComment = false;
  // Of the object being read: its earlier parts, its first line, and how far into it the text is.
  #parts: Uint8Array[] = [];
  #held = 0;
  #firstLine = 0;
  #depth = 0;
  #keys = 0;
  #inString = false;
  #escaped = false;

  constructor(name: string) {
    this.#name = name;
  }

  take(chunk: Uint8Array): JsonValue[] {
    const values: JsonValue[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === LF) this.#line++;
      if (this.#inString) {
        this.#inString = this.#escaped || byte !== QUOTE;
        this.#escaped = !this.#escaped && byte === BACKSLASH;
      } else if (this.#depth === 0) {
        if (this.#between(byte, chunk, at)) start = at;
      } else if (byte === QUOTE) this.#inString = true;
      else if (byte === COLON) this.#keys += +(this.#depth === 1);
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        if (++this.#depth > MAX_DEPTH)
          this.#refuse(
            this.#firstLine,
            `the JSON nests deeper than the limit of ${MAX_DEPTH}`,
            "LIMIT_EXCEEDED",
          );
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) && --this.#depth === 0) {
        values.push(this.#parse(chunk.subarray(start, at + 1)));
      }
    }
    if (this.#depth > 0) {
      this.#parts.push(chunk.subarray(start));
      this.#held += chunk.length - start;
      if (this.#held > MAX_VALUE_BYTES)
        this.#refuse(
          this.#firstLine,
          "an object is longer than the limit of 256 MiB. Write the rows as an array, or as JSON Lines",
          "LIMIT_EXCEEDED",
        );
    }
    return values;
  }

  finish(): void {
    if (this.#depth > 0)
      this.#refuse(
        this.#firstLine,
        "an object is opened and never closed. The file may be cut short",
      );
    if (this.#array === "open")
      this.#refuse(this.#line, "the array of rows is never closed. The file may be cut short");
  }

  /** Takes a byte that is outside any object. True if it starts one. */
  #between(byte: number, chunk: Uint8Array, at: number): boolean {
    if (byte === LF || byte === CR) this.#inComment = false;
    else this.#inComment ||= COMMENT_MARKS.includes(byte) && chunk[at + 1] !== STAR;
    if (this.#inComment || isBlank(byte) || byte === LF || byte === CR) return false;
    const first = !this.#started;
    this.#started = true;
    if (byte === OPEN_OBJECT && this.#array !== "closed") {
      [this.#depth, this.#keys, this.#firstLine] = [1, 0, this.#line];
      return true;
    }
    if (byte === OPEN_ARRAY && first) this.#array = "open";
    else if (byte === CLOSE_ARRAY && this.#array === "open") this.#array = "closed";
    else if (byte !== COMMA || this.#array !== "open")
      this.#refuse(
        this.#line,
        `there is ${show(utf8(chunk, at, at + 20))}, but each row must be an object with named values`,
      );
    return false;
  }

  #parse(last: Uint8Array): JsonValue {
    const bytes = this.#parts.length === 0 ? last : concatBytes([...this.#parts, last]);
    if (this.#parts.length > 0) [this.#parts, this.#held] = [[], 0];
    const line = this.#firstLine;
    let text = utf8(bytes);
    if (text.includes("\uFFFD")) checkUtf8(bytes, this.#name, line);
    if (/NaN|Infinity|(?<![\d.])\d{16}/.test(text))
      text = text.replace(LOOSE, (all, word, digits) =>
        word === "NaN"
          ? "null"
          : word
            ? word.replace("Infinity", "1e999")
            : digits
              ? `"${digits}"`
              : all,
      );
    let value: JsonValue["value"];
    try {
      value = parsed(text);
    } catch (error) {
      return this.#refuse(line, `the object is not valid JSON (${(error as Error).message})`);
    }
    if (Object.keys(value).length < this.#keys) {
      const keys = text.match(/"[^"\\]*(?:\\.[^"\\]*)*"(?=\s*:)/g) ?? [];
      const seen = new Set<string>();
      const twice = keys.find((key) => seen.size === seen.add(key).size);
      this.#refuse(
        line,
        `the object has a duplicate name${twice ? `, ${twice.slice(0, 80)}` : ""}. Rename one of them`,
      );
    }
    return { value, line, inArray: this.#array === "open" };
  }

  #refuse(line: number, problem: string, code: GbtError["code"] = "INVALID_FILE"): never {
    throw new GbtError(code, `At ${this.#name}, line ${line}, ${problem}.`);
  }
}

function parsed(text: string): JsonValue["value"] {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(LAST_COMMA, "$1"));
  }
}
