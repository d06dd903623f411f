// Each way in which a thread can fail to start. The results stay the same, and there is one warning.
import { beforeAll, expect, test } from "vitest";
import { caseOf, programText, SOURCES, usualResults, whileChanged } from "./apps.js";
import { run } from "./scratch.js";

const [source] = SOURCES;
let folder = "";
beforeAll(() => {
  folder = caseOf(source, "threads", { "main.mjs": programText("main.mjs") });
}, 600_000);

function expectOneWarning(reason, ...flags) {
  const { results, warnings } = JSON.parse(run(folder, "node", ...flags, "main.mjs"));
  expect(results).toEqual(usualResults());
  expect(warnings).toEqual([expect.stringContaining("so gbt uses fewer threads")]);
  expect(warnings[0]).toMatch(reason);
}

const [HELPER, FOLDS, POOL] = [
  "@gbt/runtime/dist/worker.js",
  "@gbt/kit/dist/fold-worker.js",
  "piscina/dist/worker.js",
];

test.each([
  [HELPER, "is missing", undefined, /Cannot find module .*dist.worker\.js/],
  [FOLDS, "is missing", undefined, /Cannot find module .*fold-worker\.js/],
  [FOLDS, "throws", 'throw new Error("broken");', /broken/],
  [FOLDS, "exits", "process.exit(3);", /exited with code: 3/],
  [POOL, "is missing", undefined, /Cannot find module .*piscina/],
  [POOL, "exits", "process.exit(3);", /exited as it was starting/],
])("%s %s", (file, _, text, reason) => {
  whileChanged(source, file, () => text);
  expectOneWarning(reason);
});

test("Node's permissions forbid threads", () => {
  const flag = ["--permission", "--experimental-permission"].find((one) =>
    process.allowedNodeEnvironmentFlags.has(one),
  );
  expectOneWarning(/restricted/, flag, "--allow-fs-read=*");
});
