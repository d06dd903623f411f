// Tables whose cells are easily misread.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  DMatrix,
  evaluate,
  fit as fitModel,
  loadModel,
  predictMatrix,
  readTable,
  saveModel,
  spellMessage,
  train,
} from "../src/index.js";

const quiet = { onWarning() {} };
const read = (text, options) => readTable(new File([text], "t.csv"), { ...quiet, ...options });
const trap = (name) => readTable(new URL(`fixtures/traps/${name}`, import.meta.url), quiet);
const reopened = (model) => loadModel(saveModel(model));
const learn = async (data, options) =>
  reopened(await train(data, { target: "y", rounds: 30, ...quiet, ...options }));
const quickFit = async (data, options) =>
  reopened(await fitModel(data, { target: "y", eta: 0.2, threads: 1, ...quiet, ...options }));
const predict = async (model, data) => [...(await predictMatrix(model, data, quiet))];
const numbersOf = (table, name) =>
  Array.from({ length: table.rows }, (_, row) => table.column(name).number(row));
const worstError = (a, b) => Math.max(...a.map((value, row) => Math.abs(value - b[row])));
const range = (length, make) => Array.from({ length }, (_, row) => make(row));
const csv = (columns) =>
  [
    Object.keys(columns),
    ...Object.values(columns)[0].map((_, row) =>
      Object.values(columns).map((cells) => `"${cells[row]}"`),
    ),
  ].join("\n");
/** The same cells as a CSV file and as text in memory. */
const bothWays = async (columns) => [await read(csv(columns)), columns];
async function warningsOf(work) {
  const warnings = [];
  await work({ onWarning: (_, warning) => warnings.push(warning) });
  return warnings;
}
const featureOf = (data, options) =>
  DMatrix.fromTable(data, { target: "y", ...quiet, ...options }).schema.features[0];

describe("the traps", () => {
  test("label-precision: predictions are within 3 of the labels", async () => {
    const table = await trap("label-precision.csv");
    const model = await quickFit(table, { target: "finished_at" });
    expect(worstError(await predict(model, table), numbersOf(table, "finished_at"))).toBeLessThan(
      3,
    );
  });

  test("feature-precision: four accounts are told apart", async () => {
    const table = await trap("feature-precision.csv");
    const model = await quickFit(table, { target: "spend" });
    expect(worstError(await predict(model, table), numbersOf(table, "spend"))).toBeLessThan(1);
    expect(model.predict({ account: 730000000000001012n })).toBeCloseTo(20.5, 0);
  });

  test("stray-few-levels: rooms is numeric", async () => {
    const model = await quickFit(await trap("stray-few-levels.csv"));
    expect(model.schema.features).toEqual([{ name: "rooms" }]);
    expect(
      worstError(await predict(model, await trap("stray-few-levels.new.csv")), [11.5, 11.5, 0.5]),
    ).toBeLessThan(1);
  });

  test("missing-label-code: four rows are skipped, in training and in scoring", async () => {
    const table = await trap("missing-label-code.csv");
    const options = { missing: -999, dropInvalidRows: true };
    const said = await warningsOf((hooks) => learn(table, { ...options, ...hooks }));
    expect(said.map(({ message }) => message)).toEqual([
      expect.stringContaining("Skipped 4 invalid rows"),
    ]);
    const { rmse } = await evaluate(await quickFit(table, options), table, {
      dropInvalidRows: true,
      ...quiet,
    });
    expect(rmse).toBeLessThan(0.2);
  });

  test("case-variants: two classes", async () => {
    const table = await trap("case-variants.csv");
    const model = await quickFit(table, { target: "renewed" });
    expect(model.classes).toEqual(["no", "yes"]);
    expect((await evaluate(model, table, { metrics: "error" })).error).toBeLessThan(0.02);
    expect((await learn(table, { target: "renewed", categorical: "renewed" })).classes).toEqual([
      "NO",
      "Yes",
      "no",
      "yes",
    ]);
  });

  test("leading-zeros: 01, 001 and 1 stay apart", async () => {
    const table = await trap("leading-zeros.csv");
    const model = await quickFit(table);
    expect(model.schema.features[0].categories).toEqual(["001", "01", "010", "1", "10"]);
    expect(worstError(await predict(model, table), numbersOf(table, "y"))).toBeLessThan(1);
  });

  test("empty-at-predict: predictions near the mean, and a remark", async () => {
    const [table, fresh] = [
      await trap("empty-at-predict.csv"),
      await trap("empty-at-predict.new.csv"),
    ];
    const model = await quickFit(table, { eta: undefined });
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    expect(Math.abs(mean(await predict(model, fresh)) - mean(numbersOf(table, "y")))).toBeLessThan(
      10,
    );
    expect(await warningsOf((hooks) => predictMatrix(model, fresh, hooks))).toMatchObject([
      {
        code: "EMPTY_COLUMN",
        columns: ["size"],
        message: expect.stringContaining("empty in all 30 rows"),
      },
    ]);
  });

  test("empty-in-training: whatever the column holds later is not read", async () => {
    const model = await quickFit(await trap("empty-in-training.csv"));
    const predictions = await predict(model, await trap("empty-in-training.new.csv"));
    expect(predictions).toEqual([
      model.predict({ note: null, x: 3 }),
      model.predict({ note: "late", x: 5 }),
    ]);
    expect(worstError(predictions, [3.5, 5.5])).toBeLessThan(1);
  });

  test("sparse-zero: an absent entry is zero", async () => {
    const model = await learn(await trap("sparse-zero.csv"));
    expect(
      worstError(await predict(model, await trap("sparse-zero.new.svm")), [10, 10]),
    ).toBeLessThan(0.01);
  });

  test("dates-unread: dates, with NaT missing", async () => {
    const { schema, values } = DMatrix.fromTable(await trap("dates-unread.csv"), {
      target: "y",
      ...quiet,
    });
    expect([schema.features[0].notation, values[0], values[1]]).toEqual([
      { kind: "date" },
      NaN,
      19_724,
    ]);
  });
});

describe("marks for a missing number", () => {
  test.each(["?", "-", "None", "NaT", "<NA>", ".", "#DIV/0!", "\\N", "NA"])("%s", async (mark) => {
    const columns = {
      x: range(12, (row) => (row % 3 ? row : mark)),
      y: range(12, (row) => (row % 3 ? 0 : 5)),
    };
    for (const data of await bothWays(columns)) {
      const model = await learn(data);
      expect([model.schema.features[0].levels, model.predict({ x: mark })]).toEqual([
        undefined,
        model.predict({ x: null }),
      ]);
      expect(worstError(await predict(model, data), columns.y)).toBeLessThan(0.1);
      await expect(learn(data, { target: "x" })).rejects.toMatchObject({
        code: "INVALID_LABEL",
        columns: ["x"],
      });
      expect(
        DMatrix.fromTable(data, { target: "x", dropInvalidRows: true, ...quiet }).weights,
      ).toEqual(Float32Array.from(columns.y, (y) => +(y === 0)));
    }
  });

  test("among text they are categories and classes", async () => {
    const words = range(12, (row) => ["None", "-", "+"][row % 3]);
    for (const data of await bothWays({ x: words, y: words })) {
      const { schema } = await learn(data);
      expect([schema.features[0].categories, schema.classes]).toEqual([
        ["+", "-", "None"],
        ["+", "-", "None"],
      ]);
    }
  });

  test("they are text where the reader is told which words are missing", async () => {
    const text = csv({ x: range(12, (row) => (row % 3 ? row : "?")), y: range(12, Number) });
    expect(featureOf(await read(text, { naValues: "gone" })).categories).toContain("?");
  });

  test("another word among many numbers is refused, however common", async () => {
    const x = range(60, (row) => (row % 4 ? row : "pending"));
    for (const data of await bothWays({ x, y: range(60, Number) }))
      await expect(learn(data)).rejects.toMatchObject({
        columns: ["x"],
        options: ["missing", "categorical"],
      });
    expect(
      featureOf({ x: range(60, (row) => ["1", "2", "3", "4+"][row % 4]), y: x.map(() => 0) })
        .levels,
    ).toBe(4);
  });
});

describe("a number that is declared missing, among the labels", () => {
  const kept = (others, code, options) => {
    const y = [...others, code];
    return (
      DMatrix.fromTable(
        { x: y, y },
        { target: "y", missing: code, dropInvalidRows: true, ...quiet, ...options },
      ).weights?.at(-1) !== 0
    );
  };
  test.each([
    [[1], 0, true],
    [[1], -1, true],
    [[0, 1], -1, true],
    [[1, 2, 50], 0, true],
    [[-5, 5], 1, true],
    [[0, 1], -999, false],
    [[0, 1], 9, false],
    [[100, 90_000], -999, false],
    [[18, 80], 999, false],
  ])("beside %j, %d is a label: %s", (others, code, isLabel) => {
    expect([kept(others, code), kept(others, code, { missingInTarget: isLabel })]).toEqual([
      isLabel,
      !isLabel,
    ]);
  });

  test.each([
    [[0, 50], -1],
    [[1, 5], 9],
  ])("beside %j, %d is ambiguous", (others, code) => {
    expect(() => kept(others, code)).toThrow("set missingInTarget to false or to true");
  });

  test("it is missing among classes, weights and base margins too", () => {
    const data = {
      x: [1, 2, 3, 4, 5],
      y: ["a", "b", "-999", "a", "b"],
      w: [1, 1, 1, -999, 1],
      m: [0, 1, 0, 0, -999],
    };
    const { schema, weights } = DMatrix.fromTable(data, {
      target: "y",
      weight: "w",
      baseMargin: "m",
      missing: -999,
      dropInvalidRows: true,
      ...quiet,
    });
    expect([schema.classes, [...weights]]).toEqual([
      ["a", "b"],
      [1, 1, 0, 0, 0],
    ]);
  });
});

describe("letter case", () => {
  const data = { x: ["Oslo", "OSLO", "Oslo", "bergen", "Bergen", "bergen"], y: [1, 1, 1, 5, 5, 5] };
  test("categories take their commonest spelling, and match in any", async () => {
    const model = await learn(data);
    expect(model.schema.features[0].categories).toEqual(["Oslo", "bergen"]);
    const rows = [{ x: "oSLO" }, { x: " BERGEN " }];
    for (const got of [
      await predict(model, rows),
      rows.map((row) => model.predict(row, { strict: true })),
    ])
      expect(worstError(got, [1, 5])).toBeLessThan(0.01);
  });

  test("a column that is listed as categorical keeps its spellings apart", async () => {
    const model = await learn(data, { categorical: "x" });
    expect(model.schema.features[0].levels).toBe(4);
    expect(() => model.predict({ x: "oslo" }, { strict: true })).toThrow("not seen in training");
  });
});

describe("labels of digits", () => {
  const classesOf = async (labels, options) =>
    Promise.all(
      (
        await bothWays({ x: range(8, Number), y: range(8, (row) => labels[row % labels.length]) })
      ).map(async (data) => (await learn(data, options)).classes),
    );
  test.each([
    [["01", "02"]],
    [["01", "1"]],
    [["730000000000001010", "730000000000001011"]],
    [["1234567890123456789", "2234567890123456789"]],
  ])("%j are classes that keep their spelling", async (labels) =>
    expect(await classesOf(labels)).toEqual([labels, labels]),
  );

  test("they are numbers for an objective that predicts numbers", async () => {
    const model = await learn(
      { x: [0, 1], y: ["007", "010"] },
      { objective: "reg:squarederror", rounds: 100 },
    );
    expect(worstError(await predict(model, { x: [0, 1] }), [7, 10])).toBeLessThan(0.01);
  });

  test("numbers that JSON holds as text are numbers, as are weights", async () => {
    const rows = range(60, (x) => ({ x, y: x / 2 + 0.25, w: 1 + (x % 2) }));
    const asText = await read(
      JSON.stringify(rows.map(({ x, y, w }) => ({ x, y: String(y), w: String(w) }))),
    );
    expect((await learn(asText, { weight: "w" })).trees).toEqual(
      (await learn(rows, { weight: "w" })).trees,
    );
  });
});

describe("dates and durations", () => {
  const read1 = (cell) =>
    DMatrix.fromTable({ x: [cell], y: [0] }, { target: "y", ...quiet }).values[0];
  const day = Date.UTC(2021, 2, 10) / 86_400_000;
  test.each([
    ["10MAR2021", day],
    ["10MAR2021:12:00:00", day + 0.5],
    ["2021/3/10", day],
    ["10/Mar/2021", day],
    ["2021年3月10日", day],
    ["1 days 02:30:00", 26.5],
    ["-1 day, 23:00:00", -1],
    ["-00:30:00", -0.5],
    ["P1DT2H30M0S", 26.5],
    ["PT1800S", 0.5],
    ["120:00:00", 120],
  ])("%s", (cell, value) => expect(read1(cell)).toBe(value));

  test.each([
    [(n) => `${n} März 2021`],
    [(n) => `2021-03-${10 + n} 10:00 EST`],
    [(n) => `Mar-${10 + n}`],
    [(n) => (n % 2 ? `${12 + n}/03/2021` : `03/${12 + n}/2021`)],
    [(n) => (n % 5 ? `2021-03-${10 + n}` : "never")],
  ])("what looks like dates and cannot be read is refused %#", (make) => {
    const data = { x: range(10, (row) => make(row + 1)), y: range(10, Number) };
    expect(() => featureOf(data)).toThrow("looks like dates");
    expect(featureOf(data, { categorical: "x" }).levels).toBeGreaterThan(5);
  });

  test.each([
    [(n) => `1.${n}.10`],
    [(n) => `12-3${n}-56`],
    [(n) => `${n}0-${n}4`],
    [(n) => `Room ${n}`],
    [(n) => `${n} Mayfair`],
    [(n) => `20${10 + n}/${11 + n}`.replace(/\/1[0-2]$/, "/13")],
  ])("what does not look like them is text %#", (make) =>
    expect(featureOf({ x: range(8, (row) => make(row + 1)), y: range(8, Number) }).levels).toBe(8),
  );
});

test("a file's bare number above 1 is refused where training had percentages", async () => {
  const model = await learn({ x: ["10%", "90%"], y: [0, 1] });
  await expect(predict(model, await read("x\n90"))).rejects.toThrow("may be 90% or a share");
  expect(await predict(model, await read("x\n0.9"))).toEqual([model.predict({ x: "90%" })]);
});

test("a table of two rows is told that it has too few", async () => {
  for (const y of [
    ["a", "b"],
    [0, 1],
    [3, 8],
  ])
    await expect(quickFit({ x: [1, 2], y })).rejects.toThrow(
      "too few rows to hold any out: of 2 rows",
    );
});

test("an error lists its columns and options, and a front end can spell those", async () => {
  const error = await learn({ 'a "b"': ["01/02/2024"], y: [1] }).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: "INVALID_FEATURE",
    columns: ['a "b"'],
    options: ["dateOrder", "categorical"],
  });
  expect(error.message).toContain('column "a \\"b\\"" is "01/02/2024"');
  expect(spellMessage(error, (name) => `<${name}>`)).toBe(
    error.message.replace(/dateOrder|categorical/g, "<$&>"),
  );
});

describe("what the first release saved", () => {
  // Each is a file, the model that the release trained on it, and that model's margins for it.
  const stored = JSON.parse(
    readFileSync(new URL("fixtures/stored-1.json", import.meta.url), "utf8"),
  );
  test.each(stored.map((one) => [one.name, one]))(
    "scores %s as it did",
    async (_, { file, model: text, margins, scored = file }) => {
      const model = loadModel(text);
      for (const one of [model, reopened(model)]) {
        const table = await read(scored, { model: one });
        expect([...(await predictMatrix(one, table, { output: "margin", ...quiet }))]).toEqual(
          margins,
        );
      }
    },
  );
});

describe("digits that may be codes", () => {
  const y = range(120, (row) => row);
  const levelsOf = async (x, options) => featureOf(await read(csv({ x, y })), options).levels;

  test("one padded cell among amounts is an amount", async () => {
    expect(await levelsOf(y.with(7, "07"))).toBeUndefined();
    expect(await levelsOf(y.map((row) => (row % 4) * 1.5 || "00"))).toBeUndefined();
    const model = await learn(await read(csv({ x: y, y: y.map((row) => row % 30).with(7, "07") })));
    expect(model.classes).toBeUndefined();
  });

  test("one among postcodes makes them categories", async () => {
    expect(await levelsOf(y.map((row) => 10_001 + (row % 5)).with(7, "02134"))).toBe(6);
  });

  test("numeric overrules that, in a feature and in the target", async () => {
    const padded = y.map((row) => String(row % 24).padStart(2, "0"));
    for (const data of await bothWays({ x: padded, y: padded })) {
      const said = await warningsOf((hooks) => learn(data, { rounds: 1, ...hooks }));
      expect(said.filter(({ options }) => options.includes("numeric"))).toHaveLength(2);
      const model = await learn(data, { numeric: ["x", "y"] });
      expect(model.predict({ x: 7.2 })).toBeCloseTo(7, 0);
    }
    await expect(learn({ x: ["a", "b"], y: [1, 2] }, { numeric: "x" })).rejects.toMatchObject({
      code: "INVALID_FEATURE",
    });
  });

  test("a category is found after a spreadsheet has dropped its zeros", async () => {
    const hours = y.map((row) => row % 24);
    const model = await learn({ x: hours.map((hour) => String(hour).padStart(2, "0")), y: hours });
    expect(await predict(model, await read("x\n7\n0\n"))).toEqual(
      await predict(model, { x: ["07", "00"] }),
    );
    expect(model.predict({ x: "007" })).toBe(model.predict({ x: null }));
  });
});

test("? is no class unless it is declared, but None and - are", async () => {
  const x = range(40, (row) => row);
  for (const data of await bothWays({
    x,
    y: x.map((row) => ["None", "mild", "-", "?"][row % 4]),
  })) {
    await expect(learn(data)).rejects.toThrow('missing ("?")');
    expect((await learn(data, { dropInvalidRows: true })).classes).toEqual(["-", "None", "mild"]);
    expect((await learn(data, { categorical: "y" })).classes).toHaveLength(4);
  }
});

test("a target with no values is refused", async () => {
  const table = await read("x,y\n1,NA\n2,NA\n");
  await expect(learn(table)).rejects.toMatchObject({ code: "INVALID_LABEL" });
  await expect(learn({ x: [1, 2], y: ["?", "?"] })).rejects.toMatchObject({
    code: "INVALID_LABEL",
  });
});

test("quarters are dates, and weeks are refused", async () => {
  const y = range(16, (row) => row);
  const model = await learn({ x: y.map((row) => `${2010 + (row >> 2)}Q${1 + (row % 4)}`), y });
  expect(model.predict({ x: "2011-Q2" })).toBe(model.predict({ x: new Date("2011-04-01") }));
  expect(model.predict({ x: "2020Q1" })).toBeCloseTo(15, 0);
  await expect(learn({ x: y.map((row) => `2021-W${10 + row}`), y })).rejects.toThrow(
    "looks like dates",
  );
});
