// Hosts such as edge workers compile WebAssembly only when a program is deployed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { shipped } from "../../../scripts/workspace.mjs";
import { useKernels } from "../src/index.js";

/** What a new process prints, if it gets these packages' kernels and can then compile no others. */
function runWith(packages, forbidden = true) {
  const script = `
    import { readFileSync } from "node:fs";
    import { predictMatrix, saveModel, shapValues, train, useKernels } from "./dist/index.js";
    const load = (name) => readFileSync(new URL(import.meta.resolve(\`@gbt/\${name}/kernels.wasm\`)));
    useKernels(...${JSON.stringify(packages)}.map((name) => new WebAssembly.Module(load(name))));
    if (${forbidden})
      WebAssembly.Module = new Proxy(WebAssembly.Module, {
        construct() { throw new WebAssembly.CompileError("disallowed by embedder"); },
      });
    const x = Array.from({ length: 300 }, (_, row) => row % 17);
    try {
      const model = await train({ x, y: x.map(Math.sin) }, { target: "y", rounds: 5 });
      const results = [await predictMatrix(model, { x }), await shapValues(model, { x })];
      console.log(saveModel(model), results.join());
    } catch (error) {
      console.log(error.code, error.message);
    }`;
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  return execFileSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd,
    encoding: "utf8",
  });
}

const TRAINING = ["booster", "objectives", "split-hist"];

test("with its kernels handed over, gbt compiles nothing and gives the same results", () => {
  const usual = runWith([], false);
  expect(usual).toContain('"trees"');
  expect(runWith([...TRAINING, "predict", "explain"])).toBe(usual);
});

test("the error names the module that is lacking", () => {
  expect(runWith(TRAINING)).toMatch(
    /^UNSUPPORTED .*disallowed by embedder.*useKernels a module of @gbt\/explain\/kernels.wasm\./,
  );
});

test("a Cloudflare Worker is given the kernels of every package", () => {
  const names = shipped
    .filter(({ manifest }) => manifest.exports?.["./kernels.wasm"])
    .map(({ manifest }) => manifest.name);
  const built = readFileSync(new URL("../dist/precompiled/workerd.js", import.meta.url), "utf8");
  expect(built.match(/(?<=from ")[^"]+(?=\/kernels\.wasm")/g).sort()).toEqual(names.sort());
});

test.each([
  ["bytes", Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)],
  ["another module", new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))],
])("useKernels refuses %s", (_, given) => {
  expect(() => useKernels(given)).toThrow(
    "takes WebAssembly modules compiled from a gbt package's",
  );
});
