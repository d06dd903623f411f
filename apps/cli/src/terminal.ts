import { spellMessage, type Warning } from "@gbt/kit";

/** Spells out control characters, so that text from a file cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The command line's spelling of one of the library's options. */
export function flagOf(option: string): string {
  const name = option === "collective" ? "mpi" : option;
  return `--${name.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;
}

/** Prints a warning of the library's, or just a message of the command's own. */
export function warn(plain: string, warning?: Warning): void {
  const message = warning ? spellMessage(warning, flagOf) : plain;
  const clearLine = process.stderr.isTTY ? "\r\x1b[K" : "";
  console.error(`${clearLine}gbt: warning: ${printable(message)}`);
}

export function formatScore(score: number, digits = 6): string {
  return String(Number(score.toPrecision(digits)));
}

/** Prints labelled lines, with the values in one column. */
export function printFields(fields: readonly (readonly [label: string, value: string])[]): void {
  const width = Math.max(...fields.map(([label]) => label.length));
  console.log(
    fields.map(([label, value]) => printable(`${label.padEnd(width)}  ${value}`)).join("\n"),
  );
}

/** Prints rows of cells, the first column to the left and the others to the right. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  for (const row of cells)
    console.log(
      row
        .map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0])))
        .join("  "),
    );
}

const LISTED_NAMES = 8;

export function listed(names: readonly unknown[]): string {
  return (
    names.slice(0, LISTED_NAMES).join(", ") +
    (names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : "")
  );
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
