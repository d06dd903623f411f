// The gbt command that does what the page did, for a POSIX shell.
import type { Value, Values } from "./choices.js";

export function commandOf(name: string, files: readonly string[], options: Values): string {
  const paths = files.map((file) => quoted(file.startsWith("-") ? `./${file}` : file));
  const flags = Object.entries(options).flatMap(([option, value]) =>
    value === undefined ? [] : flagsOf(option, value),
  );
  return ["gbt", name, ...paths, ...flags].join(" ");
}

function flagsOf(option: string, value: Value): string[] {
  const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  // The one boolean that can be false is also the one whose flag takes a value.
  if (value === true && option !== "missingInTarget") return [flag];
  const texts = typeof value === "object" ? listTexts(value) : [String(value)];
  return texts.map((text) => `${flag}${text.startsWith("-") ? "=" : " "}${quoted(text)}`);
}

/** A backslash before a comma would join two entries, so such a list repeats its flag. */
function listTexts(list: readonly string[]): string[] {
  const entries = list.map((entry) => entry.replaceAll(",", "\\,"));
  return entries.some((entry) => entry.endsWith("\\")) ? entries : [entries.join()];
}

function quoted(word: string): string {
  return /^[\w.,:/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
