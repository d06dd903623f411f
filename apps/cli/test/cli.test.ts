import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { predictMatrix, readModel, readTable, saveModel, train } from "@gbt/kit";
import { beforeAll, expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { MAIN, cwd, at, text, gbt, succeed } = workplace();
const cells = (csv) =>
  csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));

beforeAll(() => {
  writeFileSync(at("bad.csv"), "x,y\n1,2\n3,\n5,6\n");
  writeFileSync(at("typo.json"), '{"max_dpeth": 2}');
  expect(succeed("train p.csv --target species")).toMatch(
    /344 rows read, 6 features.*island \(3\).*multi:softprob.*model\.json/s,
  );
});

test("flags, XGBoost's spellings and a config give the library's model", async () => {
  writeFileSync(at("p.gz"), gzipSync(text("p.csv")));
  writeFileSync(at("config.json"), '{"max_depth": 9, "subsample": 0.5, "eval_metric": "mae"}');
  const flags =
    "--config config.json --max-depth 2 --learning_rate 0.5 --n-estimators 50 --ignore island,sex --valid p.csv";
  const summary = JSON.parse(
    succeed(
      `train p.gz --target species -o b.json --json ${flags} --metrics merror --early-stopping-rounds 3`,
    ),
  );
  const table = await readTable(at("p.csv"));
  const model = await train(table, {
    target: "species",
    maxDepth: 2,
    subsample: 0.5,
    eta: 0.5,
    rounds: 50,
    ignore: ["island", "sex"],
    valid: table,
    metrics: "merror",
    earlyStoppingRounds: 3,
  });
  expect(text("b.json")).toBe(saveModel(model));
  expect(summary).toMatchObject({ rows: 344, rounds: model.rounds, bestRound: model.bestRound });
  expect(JSON.parse(succeed("eval b.json p.csv --metrics merror --json"))).toEqual(
    summary.scores.valid,
  );
});

test("predictions have a header, one row per row, and digits that round-trip", async () => {
  const classes = cells(succeed("predict model.json p.csv --keep species"));
  expect([classes[0], classes.length]).toEqual([["species", "prediction"], 345]);
  expect(classes.slice(1).filter(([truth, guess]) => truth !== guess)).toEqual([]);

  const [model, table] = [await readModel(at("model.json")), await readTable(at("p.csv"))];
  const headers = {
    probability: "Adelie,Chinstrap,Gentoo",
    margin: "margin_Adelie,margin_Chinstrap,margin_Gentoo",
    leaf: "tree_0,tree_1,tree_2",
  };
  for (const [output, header] of Object.entries(headers)) {
    expect(succeed(`predict model.json p.csv -o out.csv --output ${output} --rounds 1`)).toBe("");
    const [names, ...rows] = cells(text("out.csv"));
    expect([names.join(), Float32Array.from(rows.flat())]).toEqual([
      header,
      await predictMatrix(model, table, { output, rounds: 1 }),
    ]);
  }
  writeFileSync(at("none.csv"), text("p.csv").split("\n")[0]);
  expect(succeed("predict model.json none.csv")).toBe("prediction\n");
});

test("users' text stays text, and an unseen category is reported", () => {
  const lines = Array.from({ length: 40 }, (_, row) => (row % 2 ? '007,"=1+1"' : '7,"a,""b"""'));
  writeFileSync(at("odd.csv"), ["@id,y", ...lines].join("\n"));
  succeed("train odd.csv --target y --categorical @id -o odd.json");
  writeFileSync(at("new.csv"), "@id\n007\n7\n07\n");
  const { stdout, stderr } = gbt("predict odd.json new.csv --keep @id");
  expect(stdout.split("\n").slice(0, 3)).toEqual(["'@id,prediction", "007,'=1+1", '7,"a,""b"""']);
  expect(stderr).toMatch(/warning: Column "@id" has 1 value not seen.*"07", at new.csv, line 4/);
});

test.each([
  ["train p.csv", 2, "--target"],
  ["train p.csv --target species --max-dept 3", 2, "Did you mean --max-depth?"],
  [
    "train none-such.csv --target y --max-depth -1",
    2,
    "--max-depth must be an integer, 0 or more, but it is -1",
  ],
  ["train p.csv --target species --config typo.json", 2, 'Did you mean "max_depth"?'],
  ["train p.csv --target species -o ./p.csv", 2, "is also an input"],
  ["predict model.json p.csv --output probabilty", 2, 'Did you mean "probability"?'],
  ["trian", 2, "Did you mean train?"],
  ["train p.csv --target Species", 1, 'Did you mean "species"?'],
  ["train p.csv --target species -o no/m.json", 1, "its folder does not exist"],
  [
    "train bad.csv --target y",
    1,
    /bad.csv, line 3, the label in "y" is missing.*--drop-invalid-rows/,
  ],
  ["predict model.json bad.csv", 1, 'no column "island"'],
  ["eval p.csv model.json", 1, "p.csv: Not a gbt model"],
])("%s exits %i", (line, code, message) => {
  const before = text("model.json");
  const { status, stdout, stderr } = gbt(line);
  expect([status, stdout, text("model.json")]).toEqual([code, "", before]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("Ctrl-C leaves the earlier model", async () => {
  const before = text("model.json");
  const child = spawn(
    process.execPath,
    [MAIN, ..."train bad.csv --target y --drop-invalid-rows --rounds 999999999".split(" ")],
    { cwd },
  );
  // The warning about the skipped row shows that training has begun.
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect([(await once(child, "exit"))[0], text("model.json")]).toEqual([130, before]);
});

test("a closed pipe ends predict quietly", async () => {
  const child = spawn(
    process.execPath,
    [MAIN, ..."predict model.json p.csv --output leaf".split(" ")],
    { cwd },
  );
  child.stdout.destroy();
  const stderr = await child.stderr.toArray();
  expect([child.exitCode ?? (await once(child, "exit"))[0], stderr]).toEqual([0, []]);
});

test("LibSVM files rank without --target, and a model trains on", () => {
  const lines = Array.from(
    { length: 90 },
    (_, row) => `${row % 4} qid:${row % 9} ${1 + (row % 4)}:1 7:${row}`,
  );
  writeFileSync(at("r.svm"), lines.join("\n"));
  const flags =
    "--objective rank:ndcg --tree-method exact --ndcg-exp-gain false --min-child-weight 0";
  succeed(
    `train r.svm -o r.json ${flags} --absent zero --rounds 2 --eta 0.5,0.25 --monotone-constraints 4=1`,
  );
  const again = gbt(
    `train r.svm -o r.json --xgb_model r.json ${flags} --rounds 3 --valid r.svm --json`,
  );
  expect(JSON.parse(again.stdout)).toMatchObject({
    rounds: 5,
    scores: { valid: { "ndcg@32": expect.closeTo(1, 6) } },
  });
  expect(again.stderr).toBe("");
  expect(JSON.parse(text("r.json")).parameters).toMatchObject({
    eta: 0.25,
    monotoneConstraints: '{"3":1}',
  });
  expect(cells(succeed("predict r.json r.svm --keep qid")).map(([qid]) => qid)).toEqual([
    "qid",
    ...lines.map((_, row) => `${row % 9}`),
  ]);
});

test("several targets and quantiles name their columns", () => {
  succeed(
    "train p.csv -o t.json --target bill_length_mm,bill_depth_mm --drop-invalid-rows --rounds 2 --verbosity 0",
  );
  expect(succeed("predict t.json p.csv")).toMatch(
    /^prediction_bill_length_mm,prediction_bill_depth_mm\n/,
  );
  writeFileSync(at("q.csv"), "x,y\n1,2\n3,4\n5,9\n");
  succeed(
    "train q.csv -o q.json --target y --objective reg:quantileerror --quantile-alpha (0.1,0.9,)",
  );
  expect(succeed("predict q.json q.csv")).toMatch(/^prediction_0.1,prediction_0.9\n/);
});

test("a list flag given twice is refused, not cut to its last part", () => {
  for (const flags of ["--target sex --target species", "--target sex --eta 1 --eta 2"])
    expect(gbt(`train p.csv ${flags}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("given twice"),
    });
});

test("explain, inspect, export and report take a model in any format", () => {
  succeed(
    "train p.csv -o m.json --target body_mass_g --drop-invalid-rows --rounds 5 --verbosity 0",
  );
  expect(succeed("export m.json --to xgboost -o x.json")).toBe("");
  const [header, ...rows] = cells(succeed("explain x.json p.csv --keep body_mass_g"));
  expect(header).toEqual([
    "body_mass_g",
    "species",
    "island",
    "bill_length_mm",
    "bill_depth_mm",
    "flipper_length_mm",
    "sex",
    "bias",
  ]);
  const sums = rows.map((row) => row.slice(1).reduce((sum, cell) => sum + Number(cell), 0));
  expect(sums).toEqual(
    cells(succeed("predict m.json p.csv"))
      .slice(1)
      .map(([cell]) => expect.closeTo(Number(cell), 2)),
  );

  const { importance, trees } = JSON.parse(succeed("inspect x.json --json"));
  expect([importance[0].feature, trees]).toEqual(["species", 5]);
  expect(succeed("inspect x.json --tree 0 --max-depth 1")).toMatch(
    /^species in \{.*\n├─ yes.*mean of/,
  );
  expect(gbt("inspect x.json p.csv --target body_mass_g --drop-invalid-rows").stdout).toMatch(
    /permutation\nspecies/,
  );
  expect(gbt("inspect x.json --svg")).toMatchObject({
    status: 2,
    stderr: "gbt: --svg has no use without --tree.\n",
  });
  succeed("report x.json p.csv");
  expect(text("report.html")).toMatch(/have no labels.*SHAP summary/s);
});

test("predict streams: rows come out before the input ends, and warnings are counted over all of it", async () => {
  const [header, first] = text("p.csv").split("\n");
  const lines = `${first.replace("Torgersen", "Atlantis")}\n`.repeat(150_000);
  const child = spawn(
    "sh",
    ["-c", `cat | "${process.execPath}" "${MAIN}" predict model.json /dev/stdin --rounds 1`],
    { cwd },
  );
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output))
    child[name].on("data", (chunk) => Object.assign(output, { [name]: output[name] + chunk }));
  child.stdin.write(`${header}\n${lines}`);
  await once(child.stdout, "data");
  child.stdin.end(`${first}\n`);
  await once(child, "close");
  expect(cells(output.stdout)).toHaveLength(150_002);
  expect(output.stderr).toMatch(
    /^gbt: warning: Column "island" has 150000 values not seen.*line 2\.\n$/,
  );
});

test("train derives features, and fit takes a preset", () => {
  const lines = Array.from(
    { length: 120 },
    (_, row) =>
      `s${row % 12},${row % 2 ? "good" : "bad"} one of ${row},${(row % 12) + 9 * (row % 2) + row / 500}`,
  );
  writeFileSync(at("notes.csv"), ["shop,note,y", ...lines].join("\n"));
  const command =
    "train notes.csv --target y --derive categories --text note --rounds 5 -o notes.json";
  expect(gbt(command).status).toBe(0);
  expect(JSON.parse(text("notes.json")).parameters.derive).toBe("categories");
  const { stdout } = gbt(
    "fit notes.csv --target y --preset best --folds 2 --rounds 5 --split plain -o notes.json",
  );
  expect(stdout).toMatch(/score of note.*random thresholds/s);
});
