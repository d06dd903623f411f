import { type Block, numberText, type Rows, type RowsFormat, rowTexts } from "./format.js";
import { isMissing, type ValueType } from "./value-types.js";

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

/** With its own digits if JSON allows them. JSON has no infinities, but parsers read this as one. */
function numberLiteral(text: string): string {
  if (JSON_NUMBER.test(text)) return text;
  return text === "NaN" ? "null" : String(Number(text)).replace("Infinity", "1e999");
}

function literal(text: string | null, type: ValueType): string {
  if (text === null || isMissing(text, type)) return "null";
  if (type.kind === "boolean") return text.toLowerCase();
  return ["integer", "float", "decimal"].includes(type.kind)
    ? numberLiteral(text)
    : JSON.stringify(text);
}

function objectsOf(fields: Rows): (block: Block, row: number) => string {
  const [textKeys, numberKeys] = [fields.texts, fields.numbers].map((some) =>
    some.map(({ name }) => `${JSON.stringify(name)}:`),
  );
  return ({ texts, numbers }, row) => {
    const entries = textKeys.map((key, k) => key + literal(texts[k][row], fields.texts[k].type));
    for (const [k, key] of numberKeys.entries())
      entries.push(key + numberLiteral(numberText(numbers, row * numberKeys.length + k)));
    return `{${entries.join(",")}}`;
  };
}

export const jsonLines: RowsFormat = {
  typed: true,
  encode(rows) {
    const objectOf = objectsOf(rows);
    return rowTexts(rows, (block, row) => `${objectOf(block, row)}\n`);
  },
};

/** An array of objects. */
export const json: RowsFormat = {
  typed: true,
  async *encode(rows) {
    const objectOf = objectsOf(rows);
    let count = 0;
    yield "[";
    yield* rowTexts(rows, (block, row) => `${count++ > 0 ? "," : ""}\n${objectOf(block, row)}`);
    yield "\n]\n";
  },
};
