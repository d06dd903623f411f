// What may separate fields, as the scanner needs to know it.
import { CR, isBlank, LF, QUOTE, SPACE } from "../../bytes/bytes.js";

export interface Delimiter {
  /** As the option gives it. */
  readonly name: string;
  readonly byte: number;
  /** Where a delimiter is not always one byte: starts to rewrite successive chunks so that it is. */
  rewriter?(): (chunk: Uint8Array) => Uint8Array;
}

/** Runs of spaces and tabs. Those at either end of a line separate nothing. */
export const WHITESPACE: Delimiter = {
  name: "whitespace",
  byte: SPACE,
  rewriter() {
    let place: "line" | "gap" | "field" | "quotes" | "closed" = "line";
    return (chunk) => {
      const out = new Uint8Array(chunk.length + 1);
      let length = 0;
      for (const byte of chunk) {
        if (place === "quotes") place = byte === QUOTE ? "closed" : place;
        else if (isBlank(byte)) {
          if (place !== "line") place = "gap";
          continue;
        } else if (byte === LF || byte === CR) place = "line";
        else {
          if (place === "gap") out[length++] = SPACE;
          place = byte === QUOTE && place !== "field" ? "quotes" : "field";
        }
        out[length++] = byte;
      }
      return out.subarray(0, length);
    };
  },
};

export function delimiterNamed(name: string): Delimiter {
  return name === WHITESPACE.name ? WHITESPACE : { name, byte: name.charCodeAt(0) };
}
