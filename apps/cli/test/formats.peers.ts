import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readModel } from "@gbt/kit";
import { beforeAll, expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { MAIN, cwd, at, succeed } = workplace();
const run = (program, ...words) => execFileSync(program, words, { cwd, encoding: "utf8" }).trim();
const python = (...words) => run(process.env.GBT_PYTHON, ...words);
const SCRIPT = fileURLToPath(new URL("formats.py", import.meta.url));

beforeAll(() => {
  writeFileSync(at("train.csv"), "x,y\n1,0.1\n2,0.2\n3,0.7\n");
  succeed("train train.csv --target y");
});

test.each(["in.parquet", "in.feather"])(
  "every type of %s is kept, in every format",
  async (source) => {
    const keep = python(SCRIPT, "write");
    const outputs = ["parquet", "feather", "arrows", "json", "jsonl.gz", "csv", "tsv.gz"].map(
      (ending) => `out.${ending}`,
    );
    for (const out of outputs)
      run(process.execPath, MAIN, "predict", "model.json", source, "--keep", keep, "-o", out);
    const model = await readModel(at("model.json"));
    expect(JSON.parse(python(SCRIPT, source, ...outputs))).toEqual(
      outputs.map(() => [1, 2, 3].map((x) => model.predict({ x }))),
    );
  },
);

test("a type that only the last of many batches shows is the whole column's", () => {
  const rows = 300_000;
  const lines = Array.from({ length: rows }, (_, row) => `1,${row},${row},${row},\n`);
  writeFileSync(at("long.csv"), `x,id,size,code,late\n${lines.join("")}3,NA,0.5,007,true\n`);
  for (const [out, reader] of [
    ["long.parquet", "parquet"],
    ["long.feather", "feather"],
  ]) {
    succeed(`predict model.json long.csv --keep id,size,code,late -o ${out}`);
    const program = `import pandas as pd
frame = pd.read_${reader}("${out}", dtype_backend="pyarrow")
print(*frame.dtypes, *frame.iloc[-1, :4], frame["id"].sum())`;
    expect(python("-c", program).replaceAll("[pyarrow]", "")).toBe(
      `int64 double string bool float <NA> 0.5 007 True ${(rows * (rows - 1)) / 2}`,
    );
  }
});

test("no rows, classes, leaves and SHAP values make files that pandas reads", () => {
  succeed("train p.csv --target species --rounds 1 -o p.json");
  writeFileSync(at("none.csv"), "x\n");
  const commands = {
    "predict model.json none.csv --keep x": "0 x:str prediction:float32",
    "predict p.json p.csv": "344 prediction:str",
    "predict p.json p.csv --output leaf": "344 tree_0:int32 tree_1:int32 tree_2:int32",
    "explain model.json train.csv --keep x": "3 input_x:int64 x:float32 bias:float32",
  };
  const names = Object.keys(commands).flatMap((line, k) =>
    ["parquet", "feather"].map((ending) => `${succeed(`${line} -o ${k}.${ending}`)}${k}.${ending}`),
  );
  const program = `import sys, pandas as pd
for name in sys.argv[1:]:
    frame = getattr(pd, "read_" + name[2:])(name)
    print(len(frame), *(f"{column}:{kind}".replace("object", "str") for column, kind in frame.dtypes.items()))`;
  expect(python("-c", program, ...names).split("\n")).toEqual(
    Object.values(commands).flatMap((said) => [said, said]),
  );
});
