// Compiles the current package's kernels/index.ts (AssemblyScript) and embeds the result in
// src/generated/wasm.ts, so that users need no compiler and no bundler setting.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";

const FLAGS = [
  "-O3 --runtime stub --noAssert --use abort= --enable simd,threads",
  "--importMemory --sharedMemory --initialMemory 1 --maximumMemory 65536",
  // This one is about passing vectors to JavaScript, which only exports of index.ts could do.
  "--disableWarning 112",
  "--debug --outFile kernels.wasm --textFile kernels.wat",
].flatMap((line) => line.split(" "));

const outputs = new Map();
const { error, stderr } = await asc.main(["kernels/index.ts", ...FLAGS], {
  // A decorator on a function is not TypeScript, so kernels write it as a comment Biome can parse.
  readFile(name, folder) {
    try {
      return readFileSync(resolve(folder, name), "utf8").replace(/^\/\/ @inline$/gm, "@inline");
    } catch {
      return null;
    }
  },
  writeFile: (name, contents) => void outputs.set(name, contents),
});
process.stderr.write(stderr.toString());
if (error) process.exit(1);

// Modules share one memory, and instantiating one must not write to it.
if (/^\s*\(data /m.test(outputs.get("kernels.wat"))) {
  console.error("Kernels may not hold static data (strings, arrays): pass it in by address.");
  process.exit(1);
}

const base64 = Buffer.from(outputs.get("kernels.wasm")).toString("base64");
mkdirSync("src/generated", { recursive: true });
writeFileSync("src/generated/wasm.ts", `export const wasm: string = "${base64}";\n`);
