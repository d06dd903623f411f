import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonValues } from "../src/formats/json/values.js";
import { readBatches } from "../src/index.js";
import { cellsOf, read } from "./tables.js";

test.each([
  '[{"a":1,"b":"x"},{"b":"y","a":null}]',
  '{"a":1,"b":"x"}\r\n\n{"b":"y"}\n',
  '\uFEFF{\n "a": 1,\n "b": "x"\n}\n{"a":NaN,"b":"y"}',
  '{"a":[1,null],"b":["x","y"]}',
  '{"a":{"0":1,"1":null},"b":{"0":"x","1":"y"}}',
  '{"0":{"a":1,"b":"x"},"1":{"a":null,"b":"y"}}',
  '{"columns":["a","b"],"index":[0,1],"data":[[1,"x"],[null,"y"]]}',
  '{"schema":{"primaryKey":["index"]},"data":[{"index":0,"a":1,"b":"x"},{"index":1,"b":"y"}]}',
  '{"count":2,"items":[{"a":1,"b":"x"},{"b":"y"}]}',
])("%j is one table", async (text) => {
  const { table } = await read(text);
  expect([table.columns.map(({ name }) => name), cellsOf(table, "cell")]).toEqual([
    ["a", "b"],
    [
      [1, "x"],
      [null, "y"],
    ],
  ]);
});

test("any objects are cut out whole, however the bytes arrive", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 3 }))),
      fc.boolean(),
      fc.integer({ min: 1, max: 20 }),
      async (rows, asLines, size) => {
        const plain = JSON.stringify(rows, (_, value) =>
          typeof value === "number" && Math.abs(value) >= 1e15 ? 0 : value,
        );
        const bytes = Buffer.from(
          asLines
            ? JSON.parse(plain)
                .map((row) => JSON.stringify(row))
                .join("\n")
            : plain,
        );
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
          bytes.subarray(i * size, (i + 1) * size),
        );
        const found = [];
        for await (const { values } of jsonValues(chunks, "t.json"))
          found.push(...values.map(({ value }) => value));
        expect(JSON.stringify(found)).toBe(plain);
      },
    ),
  ));

test("long ids keep their digits, and text is left alone", async () => {
  const { table } = await read(
    '{"id":9007199254740993,"note":"NaN 9007199254740993","x":0.12345678901234567}',
  );
  expect(cellsOf(table)).toEqual([
    ["9007199254740993", "NaN 9007199254740993", "0.12345678901234566"],
  ]);
});

test("a long array comes in batches, which keep their columns and lines", async () => {
  const lines = Array.from({ length: 60_000 }, (_, row) =>
    JSON.stringify({ ...(row === 0 && { rare: 1 }), pad: "x".repeat(80) }),
  );
  const batches = [];
  for await (const batch of readBatches(new File([`[${lines.join(",\n")}]`], "t.json")))
    batches.push(batch);
  expect(batches.map((batch) => batch.has("rare"))).toEqual([true, true]);
  expect([batches[1].place(0), batches[0].rows + batches[1].rows]).toEqual([
    `t.json, line ${batches[0].rows + 1}`,
    60_000,
  ]);
});

test.each([
  ['[{"a":1},\n{"a":', "line 2, an object is opened and never closed"],
  ['[{"a":1}', "the array of rows is never closed"],
  ['{"a":1}\n{a:2}', "line 2, the object is not valid JSON"],
  ['{"a":1}\n{"a":1,"a":2}', 'line 2, the object has a duplicate name, "a"'],
  ["[[1,2]]", "each row must be an object"],
  [`{"a":${"[".repeat(100)}`, "deeper than the limit of 64"],
  ['{"a":[1],"b":[1,2]}', "equally long"],
  ['{"a":{"5":1,"2":3}}', "not numbered 0, 1, 2"],
  ['{"train":[{"a":1}],"test":[{"a":2}]}', "several lists of rows"],
])("refuses %j", (text, message) => expect(read(text)).rejects.toThrow(message));

test.each([
  '// exported today\n[{"a":"#,]"},\n# more\n{"a":2}]',
  '```jsonl\n{"a":"#,]"}\n{"a":2}\n```\n',
  '{"a":"#,]",}\n{"a":2 , }',
  '{"a":["#,]",2,],}',
])("comments, fences and last commas are passed over in %j", async (text) =>
  expect(cellsOf((await read(text)).table).flat()).toEqual(["#,]", "2"]),
);
