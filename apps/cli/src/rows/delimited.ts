import { numberText, type RowsFormat, rowTexts } from "./format.js";

/** Text that a spreadsheet would run as a formula. A number or a lone sign is harmless. */
const FORMULA = /^\s*(?:[=@]|[+-](?!(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)?$))|^[\t\r]/i;

/** Text as one field: quoted if need be, and behind an apostrophe if it looks like a formula. */
export function csvField(text: string, delimiter = ","): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /["\r\n]|^\s|\s$/.test(inert) || inert.includes(delimiter)
    ? `"${inert.replaceAll('"', '""')}"`
    : inert;
}

function delimited(delimiter: string): RowsFormat {
  return {
    typed: false,
    async *encode(rows) {
      const names = [...rows.texts, ...rows.numbers].map(({ name }) => csvField(name, delimiter));
      const width = rows.numbers.length;
      yield `${names.join(delimiter)}\n`;
      yield* rowTexts(rows, ({ texts, numbers }, row) => {
        const cells = texts.map((column) => csvField(column[row] ?? "", delimiter));
        for (let at = row * width; at < (row + 1) * width; at++)
          cells.push(Number.isNaN(numbers[at]) ? "" : numberText(numbers, at));
        return `${cells.join(delimiter)}\n`;
      });
    },
  };
}

export const csv: RowsFormat = delimited(",");
export const tsv: RowsFormat = delimited("\t");
