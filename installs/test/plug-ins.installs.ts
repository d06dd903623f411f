// The examples of plug-ins, copied to a project that has only the packed packages' public exports.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { manifestOf, root } from "../../scripts/workspace.mjs";
import { fromTarballs, install, project, run } from "./scratch.js";

const examples = join(root, "examples");

/** A project with the examples' files and these packages. */
function projectWith(name, packages, others = {}) {
  const { dependencies, overrides } = fromTarballs(...packages);
  const folder = project(name, { dependencies: { ...dependencies, ...others }, overrides });
  for (const file of readdirSync(examples))
    if (/\.(mjs|csv)$|^threaded-split-finder$/.test(file))
      cpSync(join(examples, file), join(folder, file), { recursive: true });
  install(folder);
  return folder;
}

let withoutKit = "";
beforeAll(() => {
  const { assemblyscript } = manifestOf(examples).dependencies;
  const packages = ["booster", "features", "io", "objectives", "split-hist"];
  withoutKit = projectWith("plug-ins", packages, { assemblyscript });
  expect(readFileSync(join(withoutKit, "package-lock.json"), "utf8")).not.toContain("@gbt/kit");
}, 600_000);

test("a split finder passes the contract's tests, and uses threads", () => {
  expect(run(withoutKit, "node", "threaded-split-finder.mjs")).toMatch(
    /^(passed: .*\n){2,}threads at work: 1, then 2\nsame model: true\n.* is about 4\.[1-3]\n$/,
  );
});

test("a step that derives features needs no kit", () => {
  expect(run(withoutKit, "node", "derived-features.mjs")).toMatch(
    /^Derived: tenure ÷ tickets, statistics of zip\n.* 1%\.\n.* 26%\.\n$/m,
  );
});

test("fit takes an objective for a classifier", () => {
  expect(run(projectWith("classifier", ["kit"]), "node", "classifier-objective.mjs")).toMatch(
    /^Task: classification\. .*Positive: churned\.\nHeld-out AUC: 0\.6.*tickets: churned\..*none: stayed\.\n$/s,
  );
}, 600_000);
