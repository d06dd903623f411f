import type { Warning } from "@gbt/kit";
import stringWidth from "fast-string-width";
import { withFlagNames } from "./spelling.js";

/** Spells out control characters, so that text from a file cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Prints a warning of the library's, or just a message of the command's own. */
export function warn(plain: string, warning?: Warning): void {
  const message = warning ? withFlagNames(warning) : plain;
  const clearLine = process.stderr.isTTY ? "\r\x1b[K" : "";
  console.error(`${clearLine}gbt: warning: ${printable(message)}`);
}

export function formatScore(score: number, digits = 6): string {
  return String(Number(score.toPrecision(digits)));
}

/** The spaces that fill a terminal's cells from the text's width up to this one. */
const padding = (text: string, width: number): string => " ".repeat(width - stringWidth(text));
const widest = (texts: readonly string[]): number =>
  texts.reduce((most, text) => Math.max(most, stringWidth(text)), 0);

/** As much of the text as fits in so many of a terminal's cells. */
export function truncated(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  let room = width;
  for (const { segment, index } of new Intl.Segmenter().segment(text)) {
    room -= stringWidth(segment);
    if (room < 0) return text.slice(0, index);
  }
  return text;
}

/** Prints labelled lines, with the values in one column. */
export function printFields(fields: readonly (readonly [label: string, value: string])[]): void {
  const cells = fields.map((field) => field.map(printable));
  const width = widest(cells.map(([label]) => label));
  console.log(
    cells.map(([label, value]) => `${label}${padding(label, width)}  ${value}`).join("\n"),
  );
}

/** Prints rows of cells, the first column to the left and the others to the right. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => widest(cells.map((row) => row[column])));
  const aligned = (cell: string, column: number): string =>
    column ? padding(cell, widths[column]) + cell : cell + padding(cell, widths[0]);
  for (const row of cells) console.log(row.map(aligned).join("  "));
}

const LISTED_NAMES = 8;

export function formatList(names: readonly unknown[]): string {
  return (
    names.slice(0, LISTED_NAMES).join(", ") +
    (names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : "")
  );
}

/** 12,345. The first call of `toLocaleString` takes longer than a small model does to train. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}
