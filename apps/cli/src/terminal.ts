/** Spells out control characters, so that text from a file cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function warn(message: string): void {
  const clearLine = process.stderr.isTTY ? "\r\x1b[K" : "";
  console.error(`${clearLine}gbt: warning: ${printable(message)}`);
}

export function formatScore(score: number): string {
  return String(Number(score.toPrecision(6)));
}

/** Prints labelled lines, with the values in one column. */
export function printFields(fields: readonly (readonly [label: string, value: string])[]): void {
  const width = Math.max(...fields.map(([label]) => label.length));
  console.log(
    fields.map(([label, value]) => printable(`${label.padEnd(width)}  ${value}`)).join("\n"),
  );
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
