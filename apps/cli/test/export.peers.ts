import { readFileSync } from "node:fs";
import { readModel, toOnnx, toSql, toTypeScript, toTypes } from "@gbt/kit";
import { beforeAll, expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, gbt, succeed, text } = workplace();
let model: Awaited<ReturnType<typeof readModel>>;

beforeAll(async () => {
  succeed("train p.csv -o m.json --target species --rounds 3 --verbosity 0");
  model = await readModel(at("m.json"));
});

test("each format's flags reach its writer", () => {
  succeed("export m.json --to onnx --float64 --rounds 2 -o m.onnx");
  expect(new Uint8Array(readFileSync(at("m.onnx")))).toEqual(
    toOnnx(model, { float64: true, rounds: 2 }),
  );
  expect(
    succeed("export m.json --to sql --dialect duckdb --schema s --table t --output probability"),
  ).toBe(toSql(model, { dialect: "duckdb", schema: "s", table: "t", output: "probability" }));
  expect(succeed("export m.json --to ts --strict")).toBe(toTypeScript(model, { strict: true }));
  succeed("export m.json --to types -o m.d.ts");
  expect(text("m.d.ts")).toBe(toTypes(model));
});

test.each([
  ["--to sql", "Give --dialect"],
  ["--to onnx --table t", "--table is for --to sql, not onnx"],
  ["--to gbt --rounds 2", "--rounds is for --to onnx, sql, ts or xgboost, not gbt"],
  ["--to sql --dialect sqlite -o m.onnx", "ends in .sql"],
])("export %s is refused", (flags, message) => {
  expect(gbt(`export m.json ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
