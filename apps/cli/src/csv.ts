/** Text that a spreadsheet would run as a formula. A number or a lone sign is harmless. */
const FORMULA = /^\s*(?:[=@]|[+-](?!(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)?$))|^[\t\r]/i;

/** Text as one CSV field: quoted if need be, and behind an apostrophe if it looks like a formula. */
export function csvField(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /[",\r\n]|^\s|\s$/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
