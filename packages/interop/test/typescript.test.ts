import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Model } from "@gbt/model";
import { afterAll, beforeAll, expect, test } from "vitest";
import { importModel, toTypeScript, toTypes } from "../src/index.js";
import { literal } from "../src/typescript/row-type.js";
import { lightgbmFiles, xgboostFile, xgboostFiles } from "./fixtures.js";

// biome-ignore lint/suspicious/noTemplateCurlyInString: this text must stay text
const NAMES = ["__proto__", "*/ \"a'`${b}\\", "</script>\u2028\n", "", "constructor"];

/** One of gbt's own kind, in which every text is awkward. */
function awkward() {
  const model = importModel(xgboostFile("3.4.2-categorical-recoder.json").bytes);
  const features = model.schema.features.map((feature, i) => ({
    ...feature,
    name: NAMES[i],
    ...(i === 1 && { categories: ["__proto__", "1.0", "True"] }),
  }));
  const rows = [0.3, "N/A", -999, null].flatMap((cell) =>
    ["__proto__", 1, true, "unseen", "N/A"].map((kind, i) =>
      Object.fromEntries([
        ...[cell, kind, -i, 500 - 7 * i, 1].map((value, k) => [NAMES[k], value]),
        ["start", i / 4 - 1],
      ]),
    ),
  );
  const schema = {
    features,
    named: true,
    classes: [NAMES[1], NAMES[2]],
    missing: ["N/A", "-999"],
    baseMarginColumns: ["start"],
  };
  return {
    name: "awkward",
    rows,
    model: new Model({
      ...model,
      schema,
      link: "logistic",
      defaultOutput: "class",
      rules: { ...model.rules, unseenCategory: "missing" },
    }),
  };
}

/** With a threshold, with intervals, and with columns that were written as text. */
function deciding() {
  const { model, rows } = awkward();
  const schema = { ...model.schema, positiveClass: model.classes[0] };
  const middle = rows
    .map((row) => model.predict(row, { output: "probability" })[0])
    .sort((a, b) => a - b)[5];
  const interval = {
    level: 0.9,
    trees: model.trees.slice(1),
    bands: [
      [0, -1, 2, 0],
      [0.5, -3, 1, -1e300],
    ],
  };
  const notations = [{ kind: "time" }, undefined, { kind: "date" }, { kind: "number", unit: "%" }];
  const features = model.schema.features.map((own, i) =>
    own.levels ? own : { ...own, notation: notations[i] },
  );
  const numbers = {
    ...model,
    link: "identity",
    defaultOutput: "value",
    schema: { named: true, features },
  };
  const written = ["00:10", "13:30"].flatMap((time) =>
    ["1970-01-01", new Date(9e8)].map((day) =>
      Object.fromEntries([time, "1.0", day, "12%", 1].map((cell, k) => [NAMES[k], cell])),
    ),
  );
  return [
    { name: "threshold", rows, model: new Model({ ...model, schema, threshold: middle }) },
    { name: "intervals", rows: written, model: new Model({ ...numbers, interval }) },
  ];
}

const CASES = [
  awkward(),
  ...deciding(),
  ...xgboostFiles
    .filter(({ name }) => /^3\.4|softmax/.test(name))
    .map(({ name, bytes, rows }) => ({ name, rows, model: importModel(bytes) })),
  ...lightgbmFiles.map(({ name, text, rows }) => ({ name, rows, model: importModel(text) })),
].map((own, index) => ({ ...own, file: `model${index}` }));

const folder = mkdtempSync(join(tmpdir(), "gbt-export-"));
const require = createRequire(import.meta.url);
afterAll(() => rmSync(folder, { recursive: true }));

/** Programs that must compile, in which each marked line must not. */
function writeStrictUses() {
  const [classifier, , dated] = CASES;
  const several = CASES.find(({ name }) => name === "3.4.2-multiclass.json");
  const row = (cells) => `{ ${cells.map((cell, k) => `[${literal(NAMES[k])}]: ${cell}`)} }`;
  const good = ['"13:30"', '"True"', '"2024-03-01T18:30Z"', "null", "1"];
  const calls = (predict) => [
    `${predict}(${row(good)});`,
    `${predict}(${row(good.with(1, "1").with(2, "new Date()"))});`,
    ...[
      row(good.with(1, '"Ture"')),
      row(good.with(2, "19783")),
      row(good.slice(0, -1)),
      `{ ...${row(good)}, mispelt: 1 }`,
    ].flatMap((bad) => ["// @ts-expect-error", `${predict}(${bad});`]),
  ];
  const files = {
    "strict.cts": toTypeScript(dated.model, { strict: true }),
    "use-strict.cts": ['import { predict } from "./strict.cjs";', ...calls("predict")].join("\n"),
    "dated.mts": toTypes(dated.model),
    "classifier.mts": toTypes(classifier.model),
    "several.mts": toTypes(several.model),
    "load.mts": [
      'import { loadModel } from "@gbt/model";',
      'import type { ModelTypes as Dated } from "./dated.mjs";',
      'import type { ModelTypes as Classifier } from "./classifier.mjs";',
      'import type { ModelTypes as Several } from "./several.mjs";',
      ...calls('loadModel<Dated>("").predict'),
      `export const value = (row: Dated["row"]): number => loadModel<Dated>("").predict(row);`,
      `export const values = (row: Several["row"]): number[] => loadModel<Several>("").predict(row);`,
      `export const label = (row: Classifier["row"]): ${classifier.model.classes.map(literal).join(" | ")} =>`,
      '  loadModel<Classifier>("").predict(row);',
    ].join("\n"),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  mkdirSync(join(folder, "node_modules/@gbt"), { recursive: true });
  symlinkSync(
    fileURLToPath(new URL("../../model", import.meta.url)),
    join(folder, "node_modules/@gbt/model"),
    "junction",
  );
}

beforeAll(() => {
  for (const { model, file } of CASES)
    writeFileSync(join(folder, `${file}.cts`), toTypeScript(model));
  const use = [
    'import { predict, predictProbability, type Row } from "./model0.cjs";',
    "export const typed = (row: Row): [string, number[]] => [predict(row), predictProbability(row)];",
    "// @ts-expect-error",
    "predict({ start: 1 });",
  ];
  writeFileSync(join(folder, "use.cts"), use.join("\n"));
  writeStrictUses();
  const checks = [
    "strict",
    "noUncheckedIndexedAccess",
    "noUnusedLocals",
    "exactOptionalPropertyTypes",
  ];
  const compilerOptions = {
    ...Object.fromEntries(checks.map((name) => [name, true])),
    target: "es2020",
    lib: ["es2020"],
    module: "nodenext",
    types: [],
    skipLibCheck: true,
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const tsc = join(dirname(require.resolve("typescript/package.json")), "bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", folder], { stdio: "inherit" });
});

test.each(CASES)("$name type-checks and agrees", ({ model, rows, file }) => {
  const exported = require(join(folder, `${file}.cjs`));
  const both = (name, output) => [
    rows.flatMap((row) => exported[name](row)),
    rows.flatMap((row) => model.predict(row, { output })),
  ];
  const [ours, theirs] = both("predictMargin", "margin");
  expect(ours).toEqual(theirs);
  for (const [name, output] of Object.entries({
    predictValue: "value",
    ...(model.classes && { predictClass: "class" }),
    ...(model.classes && model.link !== "step" && { predictProbability: "probability" }),
    ...(model.interval && { predictInterval: "interval" }),
  })) {
    const [own, expected] = both(name, output);
    expect(own, name).toEqual(expected);
  }
  expect(exported.predict).toBe(
    model.defaultOutput === "class" ? exported.predictClass : exported.predictValue,
  );
  expect(() => exported.predict([1])).toThrow("but the row has 1");
  expect(toTypeScript(model)).not.toMatch(/<\/script|\u2028|^import /m);
});

test("a time may also be given in hours", () => {
  const { file, rows } = CASES.find(({ name }) => name === "intervals");
  const { predict } = require(join(folder, `${file}.cjs`));
  const at = (hours) =>
    predict(Object.fromEntries([...Object.entries(rows[0]), [NAMES[0], hours]]));
  expect([at(1 / 6), at(13.5)]).toEqual([predict(rows[0]), predict(rows[2])]);
});
