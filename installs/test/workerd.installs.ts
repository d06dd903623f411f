// Workers as wrangler would deploy them, run by workerd on this machine.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import { blockOf, caseOf, programText, SOURCES, tool, usualResults } from "./apps.js";
import { run } from "./scratch.js";

const require = createRequire(import.meta.url);
const fixture = (path) => readFileSync(join(root, "packages/io/test/fixtures", path));

/** Prints a model, and what the Worker must make of it. */
const IN_NODE = `import { saveModel, train } from "gbt";
import worker from "./worker.mjs";
const x = Array.from({ length: 500 }, (_, i) => i % 17);
const model = saveModel(await train({ x, y: x.map(Math.sin) }, { target: "y", rounds: 200 }));
const answers = { model };
for (const trial of ["row", "batch", "shap"]) {
  const request = new Request("http://localhost/" + trial, { method: "POST", body: model });
  answers[trial] = await (await worker.fetch(request)).json();
}
console.log(JSON.stringify(answers));`;

describe.each(SOURCES)("from $title", (source) => {
  let [folder, inNode] = ["", {}];
  const started = [];
  beforeAll(() => {
    const handOver = blockOf("docs/serving.md", "// At the top of the Worker");
    folder = caseOf(source, "workerd", {
      "worker.mjs": programText("worker.mjs"),
      "kernels.mjs": `${handOver}\nexport { default } from "./worker.mjs";`,
      "node.mjs": IN_NODE,
    });
    inNode = JSON.parse(run(folder, "node", "node.mjs"));
    tool("");
  }, 600_000);
  afterAll(() => Promise.all(started.map((miniflare) => miniflare.dispose())));

  /** Gives a function that asks the Worker for a trial. */
  function deploy(name, date, flags = []) {
    const config = {
      name,
      main: `${name}.mjs`,
      compatibility_date: date,
      compatibility_flags: flags,
    };
    writeFileSync(join(folder, "wrangler.json"), JSON.stringify(config));
    const out = join(folder, `${name}-out`);
    run(folder, "node", tool("wrangler/bin/wrangler.js"), "deploy", "--dry-run", "--outdir", out);
    const compiled = readdirSync(out).filter((file) => file.endsWith(".wasm"));
    const miniflare = new (require(tool("miniflare")).Miniflare)({
      modulesRoot: out,
      modules: [
        { type: "ESModule", path: join(out, `${name}.js`) },
        ...compiled.map((file) => ({ type: "CompiledWasm", path: join(out, file) })),
      ],
      compatibilityDate: date,
      compatibilityFlags: flags,
      host: "127.0.0.1",
      // Otherwise it fetches a sample of that object from Cloudflare.
      cf: false,
    });
    started.push(miniflare);
    return async (trial, body = inNode.model) => {
      const address = new URL(trial, await miniflare.ready);
      const response = await fetch(address, { method: "POST", body });
      return response.ok ? response.json() : response.text();
    };
  }

  async function expectPredicts(ask) {
    expect(await ask("row")).toBe(inNode.row);
    // Requests at once share the isolate, but cannot wait for one another.
    const batches = await Promise.all(Array.from({ length: 8 }, () => ask("batch")));
    expect(inNode.batch).toHaveLength(3000);
    for (const batch of batches) expect(batch).toEqual(inNode.batch);
  }

  describe("a Worker with no settings, of an early date,", () => {
    let ask = null;
    beforeAll(() => {
      ask = deploy("worker", "2024-01-01");
    });

    test("loads a model, and predicts rows and batches", () => expectPredicts(ask));

    test.each(["work", "shap", "report"])("says what %s needs", async (trial) => {
      expect(await ask(trial)).toMatch(/^UNSUPPORTED: .*WebAssembly.*useKernels\(\.\.\.kernels\)/);
    });

    test("reads what needs no WebAssembly, and does not call the rest damaged", async () => {
      for (const file of ["packed/deflated.zip", "packed/one.bz2", "ecosystem/churn.xlsx"])
        expect.soft(await ask("read", fixture(file)), file).toEqual(expect.any(Number));
      for (const file of [
        "pyarrow/snappy.parquet",
        "pyarrow/zstd.parquet",
        "pyarrow/lz4.feather",
        "packed/one.xz",
        "packed/two.lz4",
      ])
        expect
          .soft(await ask("read", fixture(file)), file)
          .toMatch(/^UNSUPPORTED: .*Save it as CSV/);
      expect(await ask("path")).toMatch(/^FILE_ACCESS: .*edge worker cannot open the path/);
    });
  });

  describe("a Worker with the kernels, and nodejs_compat,", () => {
    let ask = null;
    beforeAll(() => {
      ask = deploy("kernels", "2026-04-01", ["nodejs_compat"]);
    });

    test("predicts rows and batches", () => expectPredicts(ask));

    test("trains and explains as Node does", async () => {
      expect(await ask("work")).toEqual({ results: usualResults(), warnings: [] });
      expect(await ask("shap")).toEqual(inNode.shap);
      expect(await ask("report")).toContain("<svg");
    });

    test("says why it has no threads, time limit or GPU", async () => {
      expect(await ask("threads")).toEqual([expect.stringContaining("workers have no threads")]);
      expect(await ask("timeLimit")).toMatch(/^UNSUPPORTED: timeLimit .*clock stands still/);
      expect(await ask("gpu")).toMatch(
        source.kit === "gbt" ? /^DEVICE_FAILURE/ : /^MISSING_PACKAGE/,
      );
    });
  });
});
