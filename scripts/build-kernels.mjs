// Compiles the current package's kernels/index.ts (AssemblyScript) and embeds the result in
// src/generated/kernels.ts, so that users need no compiler and no bundler setting. Each export
// becomes a Kernel whose task has its parameters by name, so tsc checks every call.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";
import { manifestOf } from "./workspace.mjs";

const FLAGS = [
  "-O3 --runtime stub --noAssert --use abort= --enable simd,threads",
  "--importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536",
  // This one is about passing vectors to JavaScript, which only exports of index.ts could do.
  "--disableWarning 112",
  "--debug --outFile kernels.wasm --textFile kernels.wat --bindings raw",
].flatMap((line) => line.split(" "));

const outputs = new Map();
/** Functions marked `// @noinline`. A loop that stands alone keeps its values in registers. */
const standalone = new Set();

class KeepStandalone {
  afterCompile(module) {
    for (const pattern of [...standalone].flatMap((name) => [`*/${name}`, `*/${name}<*`])) {
      this.binaryen.setPassArgument("no-inline", pattern);
      module.runPasses(["no-inline"]);
    }
  }
}

const { error, stderr } = await asc.main(["kernels/index.ts", ...FLAGS], {
  // A decorator on a function is not TypeScript, so kernels write it as a comment Biome can parse.
  readFile(name, folder) {
    try {
      const source = readFileSync(resolve(folder, name), "utf8");
      for (const [, marked] of source.matchAll(/^\/\/ @noinline\n(?:export )?function (\w+)/gm))
        standalone.add(marked);
      return source.replace(/^\/\/ @inline$/gm, "@inline");
    } catch {
      return null;
    }
  },
  transforms: [KeepStandalone],
  writeFile: (name, contents) => void outputs.set(name, contents),
});
process.stderr.write(stderr.toString());
if (error) process.exit(1);

// Modules share one memory, and instantiating one must not write to it.
if (/^\s*\(data /m.test(outputs.get("kernels.wat"))) {
  console.error("Kernels may not hold static data (strings, arrays): pass it in by address.");
  process.exit(1);
}

function declare([, name, signature]) {
  // The first is the thread's scratch, which the runtime passes.
  const parameters = signature.replaceAll(" _", " ").split(", ").slice(1);
  const values = parameters.map((parameter) => {
    const [key, type] = parameter.split(": ");
    return `${type === "boolean" ? "+" : ""}task.${key}`;
  });
  return (
    `export const ${name}: Kernel<{ ${parameters.join("; ")} }> = ` +
    `{ module: binary, name: "${name}", argumentsOf: (task) => [${values.join(", ")}] };`
  );
}

/** A custom section of under 128 bytes, by which the runtime knows a module that was compiled elsewhere. */
function section(name, text) {
  const contents = Buffer.concat([Buffer.of(name.length), Buffer.from(name + text)]);
  return Buffer.concat([Buffer.of(0, contents.length), contents]);
}

const code = outputs.get("kernels.wasm");
const id = `${manifestOf(".").name} ${createHash("sha256").update(code).digest("hex").slice(0, 12)}`;
const binary = Buffer.concat([code, section("gbt", id)]);
const signatures = outputs.get("kernels.d.ts").matchAll(/export function (\w+)\((.*)\): void/g);
const lines = [
  'import type { Kernel } from "@gbt/core";',
  // Not "module", which is taken once Jest has turned this into CommonJS.
  `const binary = { id: "${id}", base64: "${binary.toString("base64")}" };`,
  ...Array.from(signatures, declare),
];
rmSync("src/generated", { recursive: true, force: true });
mkdirSync("src/generated");
writeFileSync("src/generated/kernels.ts", `${lines.join("\n")}\n`);
writeFileSync("src/generated/kernels.wasm", binary);
