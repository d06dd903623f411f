import { conform, DMatrix, dataOf, matrixOf } from "@gbt/dmatrix";
import fc from "fast-check";
import { expect, test } from "vitest";
import { looksLikeLibsvm } from "../src/formats/libsvm/format.js";
import { libsvmTables } from "../src/formats/libsvm/table.js";
import { cellsOf } from "./tables.js";

async function read(
  text,
  { step = Infinity, indexBase = undefined, firstPair = undefined, warn = () => {} } = {},
) {
  const bytes = Buffer.from(text);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += step) chunks.push(bytes.subarray(at, at + step));
  return (await libsvmTables(chunks, "a.svm", { indexBase, firstPair }, warn).next()).value;
}

test("any spelling, in chunks of any size, gives the same rows", () => {
  const row = fc.record({
    label: fc.constantFrom("+1", "-1", "0.5", "2e1"),
    cells: fc.array(fc.constantFrom(null, "1", "-0.25", "3E-2", "0", "nan"), {
      minLength: 4,
      maxLength: 4,
    }),
    reversed: fc.boolean(),
    after: fc.constantFrom("", " ", "\t# 9:9 é", "#"),
  });
  return fc.assert(
    fc.asyncProperty(
      fc.array(row, { maxLength: 6 }),
      fc.constantFrom("\n", "\r\n", "\r", "\n\n# note\n"),
      fc.constantFrom("", "\uFEFF"),
      fc.integer({ min: 1, max: 30 }),
      async (some, ending, mark, step) => {
        const rows = [...some, { label: "1", cells: ["1", null, null, "1"], after: "" }];
        const lines = rows.map(({ label, cells, reversed, after }) => {
          const pairs = cells.flatMap((cell, index) => (cell ? [`${index}:${cell}`] : []));
          return (
            [label, ...(reversed ? pairs.reverse() : pairs)].join(reversed ? "\t" : "  ") + after
          );
        });
        const matrix = DMatrix.fromTable(await read(mark + lines.join(ending), { step }));
        expect(matrix.values).toEqual(
          Float32Array.from(rows.flatMap(({ cells }) => cells.map((cell) => Number(cell ?? NaN)))),
        );
        expect([...matrix.labels]).toEqual(rows.map(({ label }) => Number(label)));
      },
    ),
  );
});

test("reads weights and query ids", async () => {
  const data = dataOf(
    DMatrix.fromTable(await read("1:2 qid:7 1:1\n0:0.5 qid:x 2:1\n0:2 qid:07 2:1\n")),
  );
  expect([[...data.weights], [...data.groups]]).toEqual([
    [2, 0.5, 2],
    [0, 1, 0],
  ]);
});

test("a model's index base and feature count are used for other files", async () => {
  const { schema } = DMatrix.fromTable(await read("1 1:5 3:6\n"));
  expect(schema).toMatchObject({
    indexBase: 1,
    features: [{ name: "f1" }, { name: "f2" }, { name: "f3" }],
  });
  const warnings = [];
  const valuesFor = async (text, model, indexBase?) => [
    ...matrixOf(
      conform(await read(text, { indexBase }), model, {
        absent: "zero",
        onWarning: (message) => warnings.push(message),
      }),
    ).values,
  ];
  expect(await valuesFor("0 2:4\n0 0:1 3:2 9:1\n", schema)).toEqual([0, 4, 0, 0, 0, 2]);
  expect(warnings.pop()).toMatch(
    "2 entries outside the features of training (1 to 3), which the model cannot use; the first is feature 0, at a.svm, line 2",
  );

  const dense = { ...schema, indexBase: undefined };
  expect(await valuesFor("0 3:4\n", dense)).toEqual([0, 0, 4]);
  expect(await valuesFor("0 0:1 2:4\n", dense)).toEqual([1, 0, 4]);
  await expect(valuesFor("0 2:4\n", dense)).rejects.toMatchObject({ options: ["indexBase"] });
  expect(await valuesFor("0 2:4\n", dense, 0)).toEqual([0, 0, 4]);
  expect(await valuesFor("0 2:4\n", dense, 1)).toEqual([0, 4, 0]);
  expect(warnings).toEqual([]);
});

test("a first pair that could be a feature or label:weight is refused until it is said which", async () => {
  const text = "1:0.5 2:1\n3:2 4:1\n";
  await expect(read(text)).rejects.toMatchObject({ options: ["firstPair"] });
  const weighted = await read(text, { firstPair: "weight" });
  expect(cellsOf(weighted, "number")).toEqual([
    [1, 0.5],
    [3, 2],
  ]);
  const unlabelled = await read(text, { firstPair: "feature" });
  expect(cellsOf(unlabelled, "number")).toEqual([[NaN], [NaN]]);
  expect([...unlabelled.contents.entries.indices]).toEqual([1, 2, 3, 4]);
});

test.each([
  ["1 1:1\n\ncat 1:1", 'line 3, the label is "cat"'],
  ["1,2 1:1", 'line 1, the label is "1,2"'],
  ["1 1:1\nnan 1:1", 'line 2, the label in "label" is missing'],
  ["1 1:1 2", '"2" is not a pair'],
  ["1 1:", '"1:" is not a pair'],
  ["1 -1:1", '"-1:1" is not a pair'],
  ["1 1.5:1", '"1.5:1" is not a pair'],
  ["1 1:1,5", '"1:1,5" is not a pair'],
  ["1 qid:1 qid:2 1:1", '"qid:2" is not a pair'],
  ["1 1:1e39", "not finite"],
  ["1 2:1 1:1 2:3", "index 2 occurs twice"],
  ["1 1000000:1", "beyond the limit of 999999"],
  ["1 1:1\n2:1 3:1", "line 2, the line starts with a pair"],
  ["1 qid:1 1:1\n1 1:1", 'line 2, the group in "qid" is missing'],
  ["1\0 \0", "not UTF-8"],
  ["1\n0\n", "has no features"],
  ["# nothing\n", "has no rows"],
])("refuses %j", (text, message) =>
  expect(read(text).then(DMatrix.fromTable)).rejects.toThrow(message),
);

test.each([
  ["# c\n\n+1 3:0.5 4:1\n", true],
  ["0 qid:1 10:0.89", true],
  ["a,b\n1,2", false],
  ["1 10:30,b\n", false],
  ["", false],
])("tells whether %j is LibSVM", (text, expected) => expect(looksLikeLibsvm(text)).toBe(expected));

test("comments are hidden columns, whose rows stay in step", async () => {
  const long = "x".repeat(70_000);
  const text = `# heading\n1 1:1\n0 1:2 #docid = GX0-7 inc = 1\r\n1 2:1 # 007 \n0 1:1#\n0 1:1 #${long}\n1 1:1 #a=1 doc_id:é\n1 1:3`;
  const table = await read(text, { step: 1000 });
  const cells = (own, name) =>
    Array.from({ length: own.rows }, (_, row) => own.column(name).text(row));
  expect(table.columns.map(({ name }) => name)).toEqual(["label"]);
  expect(cells(table, "docid")).toEqual([null, "GX0-7", "007", null, long, "é", null]);
  expect([table.slice(1, 99).rows, table.slice(-1).rows, table.slice(2, 1).rows]).toEqual([
    table.rows - 1,
    1,
    0,
  ]);
  expect(cells(table.slice(1, 3), "comment")).toEqual(["docid = GX0-7 inc = 1", "007"]);
});
