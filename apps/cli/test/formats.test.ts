import { writeFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { writtenCells } from "@gbt/io";
import { readTable } from "@gbt/kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { arrowFile, arrowStream } from "../src/rows/arrow.js";
import { csv, tsv } from "../src/rows/delimited.js";
import { json, jsonLines } from "../src/rows/json.js";
import { parquet } from "../src/rows/parquet.js";
import { TypeSurvey } from "../src/rows/value-types.js";
import { workplace } from "./gbt.js";

const { at, text, succeed } = workplace();
const quiet = { onWarning() {} };

test.each(Object.entries({ csv, tsv, json, jsonLines, parquet, arrowFile, arrowStream }))(
  "%s keeps every digit of a float64, over several blocks",
  async (_, { encode }) => {
    const value = fc.double({ noNaN: true, min: -1e15, max: 1e15 }).map((x) => x + 0);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(value), { maxLength: 3 }), async (more) => {
        const parts = [[1700000030, 1700000030.25], ...more];
        async function* blocks() {
          for (const part of parts)
            yield {
              rows: part.length,
              texts: [part.map(() => "é")],
              numbers: Float64Array.from(part),
            };
        }
        const texts = [{ name: "kept", type: { kind: "text" } }];
        const numbers = [{ name: "value", type: { kind: "float", bits: 64 } }];
        const table = await readTable(
          await buffer(encode({ texts, numbers, blocks: blocks() })),
          quiet,
        );
        const [kept, found] = table.columns;
        expect(
          Array.from({ length: table.rows }, (_, row) => [kept.text(row), Number(found.text(row))]),
        ).toEqual(parts.flat().map((number) => ["é", number]));
      }),
      { numRuns: 10 },
    );
  },
);

test.each([
  [["1", "NA", "-9007199254740993"], "integer"],
  [["1", "2.50", "1e-3", "0.30000000000000004", "1.000000000000000056e-01"], "float"],
  [["True", "", "false"], "boolean"],
  [["1", "007"], "text"],
  [["1", "+4712345678"], "text"],
  [["1", "true"], "text"],
  [["0.5", "9007199254740993"], "text"],
  [["1", "9007199254740993", "2", "0.5"], "text"],
  [["12345678901234567890"], "text"],
  [["0.12345678901234567891"], "text"],
  [["NA"], "text"],
])("a CSV column of %j is kept as %s, which loses nothing", async (cells, kind) => {
  const table = await readTable(
    Buffer.from(`x,y\n${cells.map((cell) => `${cell},1\n`).join("")}`),
    quiet,
  );
  const survey = new TypeSurvey();
  survey.add(table.columns[0], writtenCells(table.columns[0], table.rows));
  expect(survey.type.kind).toBe(kind);
});

test("the name chooses the format, and explain keeps a feature beside its SHAP values", () => {
  writeFileSync(at("t.csv"), "id,x,y\n007,1,5\n8,2,5\n");
  succeed("train t.csv --target y --ignore id --rounds 1 --verbosity 0");
  succeed("explain model.json t.csv --keep id,x -o out.jsonl");
  expect(text("out.jsonl")).toBe(
    '{"id":"007","input_x":1,"x":0,"bias":5}\n{"id":"8","input_x":2,"x":0,"bias":5}\n',
  );
});
