// Cells that are easily misread mean the same in a file as in memory.
import { describe, expect, test } from "vitest";
import {
  contentsOf,
  encoded,
  encodedRow,
  featureOf,
  matrixFor,
  range,
  tableOf,
} from "./matrices.js";

const csv = (columns) =>
  [
    Object.keys(columns),
    ...Object.values(columns)[0].map((_, row) =>
      Object.values(columns).map((cells) => `"${cells[row]}"`),
    ),
  ].join("\n");
/** The same cells as a CSV file and as text in memory. */
const fileAndMemory = async (columns) => [await tableOf(csv(columns)), columns];
const refusal = (facts) => expect.objectContaining(facts);

describe("the schema keeps each column's rule", () => {
  const lines = (cells) =>
    ["x,y", ...cells.map((cell, row) => `"${cell}",${100 * row}`)].join("\n");
  test.each([
    [["12%", "15.5%", "100%"], 0.155],
    [["$900", "$1,200", "$1,300"], 1200],
    [["900,5", "1.200", "1.300"], 1200],
    [["FALSE", "true", "True"], true],
    [["13/01/2024", "01/02/2024", "02/02/2024"], new Date("2024-02-01")],
    [["9:15 AM", "1:30 PM", "23:00"], "13:30"],
  ])("%j", async (cells, typed) => {
    const { schema, values } = matrixFor(await tableOf(lines(cells)));
    const wanted = values[1];
    expect(values[0]).toBeLessThan(wanted);
    expect([cells[1], typed].flatMap((x) => encodedRow(schema, { x }))).toEqual([wanted, wanted]);
    // Alone, that cell may be ambiguous.
    for (const data of [await tableOf(lines([cells[1]])), [{ x: typed }]])
      expect(encoded(schema, data)).toEqual([wanted]);
  });

  test.each([
    [
      ["01/02/2024", "03/04/2024"],
      /line 2, column "x" is "01\/02\/2024", which is ambiguous.*dateOrder/,
      { dateOrder: "mdy" },
      19_786,
    ],
    [
      ["1,200", "1,500"],
      /line 2, column "x" is "1,200", which is ambiguous.*Give the decimal mark as decimal/,
      { decimal: "," },
      1.5,
    ],
  ])("%j needs an option", async (cells, message, options, second) => {
    await expect(tableOf(lines(cells)).then(matrixFor)).rejects.toThrow(message);
    for (const { values } of [
      matrixFor(await tableOf(lines(cells), options)),
      matrixFor({ x: cells, y: [0, 1] }, options),
    ])
      expect(values[1]).toBe(second);
  });

  test("between semicolons, 1.200 is ambiguous too", async () => {
    await expect(tableOf("x;y\n1.200;1\n950;2").then(matrixFor)).rejects.toThrow(
      '"1.200", which is ambiguous',
    );
  });

  test.each([
    [["2024-01-01", "2024-02-01"], 45_389],
    [["2024-01-01", "2024-02-01"], "12:00"],
    [["12", "15"], "12%"],
    [["12", "15"], "2024-01-01"],
    [["$12", "$15"], "12 €"],
  ])("after %j, %j is refused", async (cells, cell) => {
    const { schema } = matrixFor(await tableOf(lines(cells)));
    expect(() => encodedRow(schema, { x: cell })).toThrow('Column "x" is');
    for (const data of [await tableOf(lines([cell])), [{ x: cell }]])
      expect(() => encoded(schema, data)).toThrow('column "x" is');
  });

  test("labels in any letter case are two classes, and two spellings keep theirs", async () => {
    const classesOf = async (labels) =>
      matrixFor(await tableOf(`x,y\n${labels.map((y, x) => `${x},${y}`).join("\n")}`)).schema
        .classes;
    expect(await classesOf(["TRUE", "false", "True"])).toEqual([false, true]);
    expect(await classesOf(["True", "False"])).toEqual(["False", "True"]);
  });
});

describe("marks for a missing number", () => {
  test.each(["?", "-", "None", "NaT", "<NA>", ".", "#DIV/0!", "\\N", "NA"])("%s", async (mark) => {
    const columns = {
      x: range(12, (row) => (row % 3 ? row : mark)),
      y: range(12, (row) => (row % 3 ? 0 : 5)),
    };
    const expected = columns.x.map((x) => (x === mark ? NaN : x));
    for (const data of await fileAndMemory(columns)) {
      const { schema, values } = matrixFor(data);
      expect([schema.features[0].levels, encodedRow(schema, { x: mark })]).toEqual([
        undefined,
        [NaN],
      ]);
      expect([[...values], encoded(schema, data)]).toEqual([expected, expected]);
      expect(() => matrixFor(data, { target: "x" })).toThrow(
        refusal({ code: "INVALID_LABEL", columns: ["x"] }),
      );
      expect(matrixFor(data, { target: "x", dropInvalidRows: true }).weights).toEqual(
        Float32Array.from(columns.y, (y) => +(y === 0)),
      );
    }
  });

  test("among text they are categories and classes", async () => {
    const words = range(12, (row) => ["None", "-", "+"][row % 3]);
    for (const data of await fileAndMemory({ x: words, y: words })) {
      const { schema } = matrixFor(data);
      expect([schema.features[0].categories, schema.classes]).toEqual([
        ["+", "-", "None"],
        ["+", "-", "None"],
      ]);
    }
  });

  test("they are text where the reader is told which words are missing", async () => {
    const text = csv({ x: range(12, (row) => (row % 3 ? row : "?")), y: range(12, Number) });
    expect(featureOf(await tableOf(text, { naValues: "gone" })).categories).toContain("?");
  });

  test("another word among many numbers is refused, however common", async () => {
    const x = range(60, (row) => (row % 4 ? row : "pending"));
    for (const data of await fileAndMemory({ x, y: range(60, Number) }))
      expect(() => matrixFor(data)).toThrow(
        refusal({
          columns: ["x"],
          options: ["missing", "categorical"],
        }),
      );
    expect(
      featureOf({ x: range(60, (row) => ["1", "2", "3", "4+"][row % 4]), y: x.map(() => 0) })
        .levels,
    ).toBe(4);
  });
});

describe("labels of digits", () => {
  test.each([
    [["01", "02"]],
    [["01", "1"]],
    [["730000000000001010", "730000000000001011"]],
    [["1234567890123456789", "2234567890123456789"]],
  ])("%j are classes that keep their spelling", async (labels) => {
    for (const data of await fileAndMemory({
      x: range(8, Number),
      y: range(8, (row) => labels[row % 2]),
    }))
      expect(matrixFor(data).schema.classes).toEqual(labels);
  });

  test("numbers that JSON holds as text are numbers, as are weights", async () => {
    const rows = range(60, (x) => ({ x, y: x / 2 + 0.25, w: 1 + (x % 2) }));
    const asText = await tableOf(
      JSON.stringify(rows.map(({ x, y, w }) => ({ x, y: String(y), w: String(w) }))),
    );
    expect(contentsOf(matrixFor(asText, { weight: "w" }))).toEqual(
      contentsOf(matrixFor(rows, { weight: "w" })),
    );
  });
});

test("a file's bare number above 1 is refused where training had percentages", async () => {
  const { schema } = matrixFor({ x: ["10%", "90%"], y: [0, 1] });
  const [whole, share] = [await tableOf("x\n90"), await tableOf("x\n0.9")];
  expect(() => encoded(schema, whole)).toThrow("may be 90% or a share");
  expect(encoded(schema, share)).toEqual(encodedRow(schema, { x: "90%" }));
});

describe("digits that may be codes", () => {
  const y = range(120, (row) => row);
  const levelsOf = async (x) => featureOf(await tableOf(csv({ x, y }))).levels;

  test("one padded cell among amounts is an amount", async () => {
    expect(await levelsOf(y.with(7, "07"))).toBeUndefined();
    expect(await levelsOf(y.map((row) => (row % 4) * 1.5 || "00"))).toBeUndefined();
    const { schema } = matrixFor(
      await tableOf(csv({ x: y, y: y.map((row) => row % 30).with(7, "07") })),
    );
    expect(schema.classes).toBeUndefined();
  });

  test("one among postcodes makes them categories", async () => {
    expect(await levelsOf(y.map((row) => 10_001 + (row % 5)).with(7, "02134"))).toBe(6);
  });

  test("numeric overrules that, in a feature and in the target", async () => {
    const hours = y.map((row) => row % 24);
    const padded = hours.map((hour) => String(hour).padStart(2, "0"));
    for (const data of await fileAndMemory({ x: padded, y: padded })) {
      const said = [];
      matrixFor(data, { onWarning: (_, warning) => said.push(warning) });
      expect(said.filter(({ options }) => options.includes("numeric"))).toHaveLength(2);
      const { values, labels } = matrixFor(data, { numeric: ["x", "y"] });
      expect([[...values], [...labels]]).toEqual([hours, hours]);
    }
    expect(() => matrixFor({ x: ["a", "b"], y: [1, 2] }, { numeric: "x" })).toThrow(
      refusal({ code: "INVALID_FEATURE" }),
    );
  });

  test("a category is found after a spreadsheet has dropped its zeros", async () => {
    const { schema } = matrixFor({ x: y.map((row) => String(row % 24).padStart(2, "0")), y });
    for (const data of [await tableOf("x\n7\n0\n"), { x: ["07", "00"] }])
      expect(encoded(schema, data)).toEqual([7, 0]);
    expect(() => encodedRow(schema, { x: "007" }, { strict: true })).toThrow(
      "not seen in training",
    );
  });
});

test("? is no class unless it is declared, but None and - are", async () => {
  const x = range(40, (row) => row);
  for (const data of await fileAndMemory({
    x,
    y: x.map((row) => ["None", "mild", "-", "?"][row % 4]),
  })) {
    expect(() => matrixFor(data)).toThrow('missing ("?")');
    expect(matrixFor(data, { dropInvalidRows: true }).schema.classes).toEqual([
      "-",
      "None",
      "mild",
    ]);
    expect(matrixFor(data, { categorical: "y" }).schema.classes).toHaveLength(4);
  }
});

test("a target with no values is refused", async () => {
  for (const data of [await tableOf("x,y\n1,NA\n2,NA\n"), { x: [1, 2], y: ["?", "?"] }])
    expect(() => matrixFor(data)).toThrow(refusal({ code: "INVALID_LABEL" }));
});
