// Opens a model file that no string could hold, by the line that each of its trees has.
import type { Model } from "../model.js";
import { parseModelText, readModelFile, textOf } from "./load.js";
import { migrated } from "./migrate.js";
import { damaged, object, optional, parseJson } from "./readers.js";

const LF = 10;
/** A smaller file is parsed at once, however it is laid out. */
const WHOLE_BYTES = 1 << 26;
const START = /^\{"format":"gbt",\r?\n/;
const SHORT_LINE = 32;

/** Whether these are the bytes of a large file, as gbt lays it out. */
export function isLargeModel(source: unknown): source is Uint8Array {
  return source instanceof Uint8Array && source.length > WHOLE_BYTES && START.test(startOf(source));
}

/** `loadModel`, for a file of any size. */
export function loadLargeModel(source: string | Uint8Array): Model {
  return readModelFile(parseModelFile(source));
}

/** The model so far, and what its trainer stored with it. A plain model file has no `checkpoint`. */
export function loadCheckpoint(source: string | Uint8Array): {
  model: Model;
  checkpoint?: Record<string, unknown>;
} {
  const file = migrated(parseModelFile(source));
  return {
    model: readModelFile(file),
    checkpoint: optional(object)(file.checkpoint, "checkpoint"),
  };
}

/** The fields of a model file of any size. */
function parseModelFile(source: string | Uint8Array): Record<string, unknown> {
  return isLargeModel(source) ? parseModelLines(source) : parseModelText(source);
}

export function parseModelLines(bytes: Uint8Array): Record<string, unknown> {
  const trees: unknown[] = [];
  let head: Record<string, unknown> | undefined;
  let [closed, more] = [false, true];
  for (let start = 0, end = 0, line = 1; start < bytes.length; start = end, line++) {
    end = bytes.indexOf(LF, start) + 1 || bytes.length;
    const own = bytes.subarray(start, end);
    const short = own.length < SHORT_LINE ? startOf(own).trim() : undefined;
    if (!head) {
      if (short === '"trees":[') head = parseModelText(`${textOf(bytes.subarray(0, end))}]}`);
    } else if (short === "]}" && !closed && (!more || trees.length === 0)) closed = true;
    else if (short !== "") {
      if (closed || !more || short !== undefined)
        damaged(`its JSON is cut short or broken at line ${line}`);
      more = startOf(own.subarray(-3)).trimEnd().endsWith(",");
      // Parsed when it is read, so that the trees are not all held twice.
      Object.defineProperty(trees, trees.length, {
        enumerable: true,
        get: () => parseJson(textOf(own).replace(/,\s*$/, ""), `line ${line}`),
      });
    }
  }
  if (!head) return parseModelText(bytes);
  return closed ? { ...head, trees } : damaged("its JSON is cut short");
}

function startOf(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes.subarray(0, SHORT_LINE));
}
