import { csvField } from "@gbt/io";
import { numberText, type RowsFormat, rowTexts } from "./format.js";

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
