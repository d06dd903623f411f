// Runs the code in the manual. A page's examples run in order, in a folder of their own.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, test, vi } from "vitest";
import { LAUNCHERS } from "../../scripts/mpirun.mjs";
import { root, shipped } from "../../scripts/workspace.mjs";
import { pages } from "./pages.js";
import { files, writeFiles } from "./stand-ins.mjs";

/** All the commands that are not run, and why. */
const EXEMPT = [
  [/^npm (test|run (build|lint))\b/, ".ci/run runs these, around this test"],
  [/^(npx pnpm|cd packages\/)/, "they rebuild the packages that are being tested"],
  [
    /^(npm run bench|export GBT_PYTHON=)/,
    "they take minutes; apps/bench tests them at small sizes",
  ],
  [/^srun /, "it needs a Slurm cluster"],
];
const NOT_CODE = ["", "text", "json"];

const STAND_INS = new URL("stand-ins.mjs", import.meta.url).href;
const TSC = join(root, "node_modules/.bin/tsc");

const scratch = mkdtempSync(join(tmpdir(), "gbt-docs-"));
afterAll(() => rmSync(scratch, { recursive: true }));
mkdirSync(join(scratch, "node_modules/@gbt"), { recursive: true });
for (const { folder, manifest } of shipped)
  symlinkSync(folder, join(scratch, "node_modules", manifest.name));
symlinkSync(join(root, "packages/kit"), join(scratch, "node_modules/gbt"));
symlinkSync(
  join(root, "node_modules/assemblyscript"),
  join(scratch, "node_modules/assemblyscript"),
);
writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');
writeFileSync(
  join(scratch, "gbt"),
  `#!/bin/sh\nexec "${process.execPath}" "${join(root, "apps/cli/dist/main.js")}" "$@"\n`,
  { mode: 0o755 },
);
const given = await files();

async function run(cwd, [command, ...args]) {
  const env = { ...process.env, PATH: `${scratch}:${process.env.PATH}` };
  const { stdout } = await promisify(execFile)(command, args, { cwd, env, timeout: 60_000 }).catch(
    (error) => {
      throw new Error(`${error.message}${error.stdout}`);
    },
  );
  return stdout;
}

/** Whatever the example asks of its launcher, it gets two processes on this machine. */
const onRanks = (command) => [...LAUNCHERS.MPICH(2), ...command];

function runScript(cwd, file, code, page) {
  const words = JSON.stringify(code.match(/\w+/g));
  writeFileSync(
    join(cwd, "provide.js"),
    `import { provide } from "${STAND_INS}";\nawait provide(${words}, ${page.startsWith("docs/")});`,
  );
  const command = [process.execPath, "--import", "./provide.js", file];
  return run(cwd, code.startsWith("// mpirun") ? onRanks(command) : command);
}

/** By language. Each rejects if the example fails, and gives what it printed. */
const RUNNERS = {
  js(cwd, code, page) {
    writeFileSync(join(cwd, "example.js"), code);
    return runScript(cwd, "example.js", code, page);
  },
  async ts(cwd, code, page) {
    writeFileSync(join(cwd, "example.ts"), code);
    await run(cwd, [TSC, "--strict", "--skipLibCheck", "--module", "nodenext", "example.ts"]);
    return runScript(cwd, "example.js", code, page);
  },
  python(cwd, code) {
    expect(process.env.GBT_PYTHON, "Set GBT_PYTHON to a Python that has XGBoost").toBeTruthy();
    return run(cwd, [process.env.GBT_PYTHON, "-c", code]);
  },
  sh(cwd, line) {
    const [, launcher, rest] =
      /^(mpirun .*?)?(?:gbt|npm start --) (.*)/.exec(line) ??
      expect.fail("Only gbt commands can be run. Add any other to EXEMPT, with the reason.");
    const command = ["sh", "-c", `gbt ${rest}`];
    return run(cwd, launcher ? onRanks(command) : command);
  },
};

/** The lines of a shell block; or if it shows prompts, those after one. */
function commandsIn(code) {
  const pattern = /^\$ /m.test(code) ? /(?<=^\$ ).*/gm : /^[^#\s].*/gm;
  return code.replaceAll("\\\n", "").match(pattern);
}

/** A block is one example, but each command in a shell block is its own. */
function examplesOf({ blocks }) {
  return blocks
    .filter(({ language }) => !NOT_CODE.includes(language))
    .flatMap((block) =>
      ["sh", "console"].includes(block.language)
        ? commandsIn(block.code).map((code) => ({ ...block, language: "sh", code }))
        : block,
    );
}

const isExempt = ({ language, code }) =>
  language === "sh" && EXEMPT.some(([pattern]) => pattern.test(code));

vi.setConfig({ maxConcurrency: 2 });
for (const page of pages) {
  const examples = examplesOf(page).filter((example) => !isExempt(example));
  if (examples.length === 0) continue;
  describe.concurrent(page.path, () => {
    const cwd = join(scratch, page.path.replaceAll("/", "-"));
    writeFiles(cwd, given);
    for (const { language, code, line } of examples)
      test.sequential(`line ${line}: ${code.split("\n")[0]}`, async () => {
        expect(Object.keys(RUNNERS)).toContain(language);
        const printed = await RUNNERS[language](cwd, code, page.path);
        const claims = code.matchAll(/^(?:console\.log\(.*\); +\/\/|print\(.*\) +#) (.*)/gm);
        const claimed = Array.from(claims, (match) => match[1]);
        if (claimed.length > 0) expect(printed.trimEnd().split("\n")).toEqual(claimed);
      });
  });
}

test("every exemption is still needed", () => {
  const all = pages.flatMap(examplesOf);
  expect(EXEMPT.filter(([pattern]) => !all.some(({ code }) => pattern.test(code)))).toEqual([]);
});

test("every JSON block parses", () => {
  for (const { language, code } of pages.flatMap(({ blocks }) => blocks))
    if (language === "json") expect(() => JSON.parse(code), code).not.toThrow();
});

test.each([
  ["js", 'import { gone } from "@gbt/kit";', "gone"],
  ["js", "await train(data);", "train is not defined"],
  ["sh", "gbt train data.csv --gone", "--gone"],
])("a stale example fails: %s %s", async (language, code, message) => {
  await expect(RUNNERS[language](scratch, code, "README.md")).rejects.toThrow(message);
});
