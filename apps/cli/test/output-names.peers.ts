import { writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, text, gbt, succeed } = workplace();
const TRAIN = "train p.csv --target species --rounds 1";
const THEIRS = '{"format":"layers-model","learning_rate":0.1}';

beforeAll(() => void succeed(`${TRAIN} -o m.json`));

test.each([
  ["model.json", TRAIN],
  ["config.json", "tune p.csv --target species --eta 1 --trials 1 --folds 2 --threads 1"],
  ["report.html", "report m.json"],
])("%s, unless it is asked for, replaces only gbt's own", (name, line) => {
  writeFileSync(at(name), THEIRS);
  const { status, stderr } = gbt(line);
  expect([status, text(name)]).toEqual([2, THEIRS]);
  expect(stderr).toContain(`or -o ${name} to replace it`);
  expect([gbt(`${line} -o ${name}`).status, gbt(line).status]).toEqual([0, 0]);
  expect(text(name)).not.toBe(THEIRS);
});

test("fit and the default checkpoint leave others' files too", () => {
  for (const [name, line] of [
    ["model.json", "fit p.csv --target species"],
    ["c.json.checkpoint", `${TRAIN} -o c.json`],
  ]) {
    writeFileSync(at(name), THEIRS);
    expect([gbt(line).status, text(name)]).toEqual([2, THEIRS]);
  }
});

test.each([
  "train none.csv --target y -o m.ubj",
  "train none.csv --target y -o n.json --checkpoint c.pkl",
  "tune none.csv --target y -o c.yaml",
  "report none.json -o r.pdf",
  "export none.json --to ts -o m.js",
  "predict none.json none.csv -o out.xlsx",
])("%s is refused before anything is read", (line) => {
  expect(gbt(line)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("would not be what its name says"),
  });
});
