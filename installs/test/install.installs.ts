import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import { beforeAll, expect, test } from "vitest";
import { manifestOf, root, shipped } from "../../scripts/workspace.mjs";
import { appOf, SOURCES } from "./apps.js";
import { clone, fromTarballs, install, project, run, typeCheck } from "./scratch.js";

/** Enough rows that threads are started; a warning would say if one failed to start. */
const DATA = `
const rows = 700_000;
const values = Float32Array.from({ length: 4 * rows }, (_, i) => Math.sin(i * i));
const data = DMatrix.dense(values, { rows, columns: 4, labels: Array.from({ length: rows }, (_, i) => values[4 * i]) });
let workers = 0;
process.on("worker", () => workers++);
const onWarning = (message) => { throw new Error(message); };
const report = (model) => console.log(JSON.stringify({ threaded: workers > 0, prediction: model.predict([0.5, 0, 0, 0]) }));`;

const WHOLE = {
  "main.js": `import { DMatrix, train } from "gbt";
import { exact } from "gbt/split-exact";
${DATA}
exact();
report(await train(data, { rounds: 50, threads: 2, onWarning }));`,
  "types.ts": `import { fit, readTable, train } from "gbt";
const rows = [{ size: 1, sold: new Date(), price: 2 }];
const model = await fit(rows, { target: "price", ignore: ["sold"] });
export const score: number = model.summary.scores.rmse.score;
await train({ size: [1], price: [2] }, { target: "price" });
await train(await readTable("any.csv"), { target: "anything" });
await train([] as Record<string, number>[], { target: "anything" });
await train([] as object[], { target: "anything" });
await train(JSON.parse("[]"), { target: "anything" });
// @ts-expect-error: the rows have no such column
await fit(rows, { target: "prize" });
// @ts-expect-error: nor do these columns
await train({ size: [1], price: [2] }, { target: "prize" });
// @ts-expect-error: there is no such option
await train(rows, { target: "price", maxDeth: 3 });`,
};

function expectTrains(folder) {
  const { threaded, prediction } = JSON.parse(run(folder, "node", "main.js"));
  expect(threaded).toBe(true);
  expect(prediction).toBeCloseTo(0.5, 1);
}

function expectWhole(folder) {
  const summary = JSON.parse(
    run(
      folder,
      "npx",
      "--no",
      "--",
      "gbt",
      "fit",
      "penguins.csv",
      "--target",
      "species",
      "--rounds",
      "1500",
      "--threads",
      "2",
      "--json",
    ),
  );
  expect(summary.scores.merror.score).toBeLessThan(0.05);
  expectTrains(folder);
  expect(typeCheck(folder, "types.ts")).toBe("");
}

let repository = "";
beforeAll(() => {
  repository = clone();
});

test("from a git URL, the command, the library, threads and types work", () => {
  const folder = project("git", {}, WHOLE);
  install(folder, `git+${pathToFileURL(repository)}`);
  expectWhole(folder);
}, 600_000);

test("so they do from a packed tarball", () => {
  const folder = appOf(SOURCES[1]);
  for (const [file, text] of Object.entries(WHOLE)) writeFileSync(join(folder, file), text);
  expectWhole(folder);
  const onGpu = "--no -- gbt train penguins.csv --target species --rounds 2 --device gpu --json";
  expect(JSON.parse(run(folder, "npx", ...onGpu.split(" "))).rounds).toBe(2);
}, 600_000);

test("a few packages install and train by themselves", () => {
  const imports = `import { boost } from "@gbt/booster";
import { DMatrix } from "@gbt/dmatrix";
import { squaredError } from "@gbt/objectives";
import { exact } from "@gbt/split-exact";`;
  const call =
    "await boost(data, { objective: squaredError, splitFinder: exact(), rounds: 50, threads: 2";
  const folder = project("few", fromTarballs("booster", "objectives", "split-exact"), {
    "main.js": `${imports}${DATA}\nreport(${call}, onWarning }));`,
    "types.ts": `${imports}\ndeclare const data: DMatrix;\nexport const rounds: number = (${call} })).rounds;`,
  });
  install(folder);
  expectTrains(folder);
  expect(typeCheck(folder, "types.ts")).toBe("");
  expect(readFileSync(join(folder, "package-lock.json"), "utf8")).not.toContain("split-hist-");
});

test.each(shipped.map(({ folder, manifest }) => [manifest.name, folder]))(
  "publint passes %s",
  async (_, pkgDir) => {
    expect((await publint({ pkgDir, level: "warning" })).messages).toEqual([]);
  },
);

test("the changesets give every package one new version", () => {
  run(repository, join(root, "node_modules/.bin/changeset"), "version");
  const versions = shipped.map(
    ({ folder }) => manifestOf(folder.replace(root, `${repository}/`)).version,
  );
  expect(new Set(versions).size).toBe(1);
  expect(versions[0]).not.toBe(shipped[0].manifest.version);
});
