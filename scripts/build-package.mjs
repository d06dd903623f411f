// Builds the current package: its kernels, its type declarations, and its code. The code is joined
// into a few files, because loading hundreds would take longer than a small job does.
import { execSync } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { build } from "rolldown";
import { manifestOf } from "./workspace.mjs";

/** What a thread is started with. These are found by their paths, so no export names them. */
const THREAD_ENTRIES = ["worker", "web-worker", "fold-worker", "web-fold-worker"].map(
  (name) => `./dist/${name}.js`,
);

const hasKernels = existsSync("kernels/index.ts");
if (hasKernels) await import("./build-kernels.mjs");
if (existsSync("src/typescript/embedded.ts")) await import("./build-embedded.mjs");
rmSync("dist", { recursive: true, force: true });
try {
  execSync("tsc --emitDeclarationOnly", { stdio: "inherit" });
} catch {
  process.exit(1);
}

const pathsIn = (value) =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(pathsIn);
const { exports, imports, bin } = manifestOf(".");
const entries = pathsIn([exports, imports, bin, THREAD_ENTRIES])
  .map((path) => /dist\/(.*)\.js$/.exec(path)?.[1])
  .filter((name) => existsSync(`src/${name}.ts`));
await build({
  input: Object.fromEntries(entries.map((name) => [name, `src/${name}.ts`])),
  external: /^(?!\.|src\/|\/|[A-Z]:)/,
  platform: "neutral",
  // V8 would load a constant of another chunk at every use.
  optimization: { inlineConst: { mode: "all" } },
  output: { dir: "dist", chunkFileNames: "[name]-[hash].js", minifyInternalExports: false },
});
if (hasKernels) copyFileSync("src/generated/kernels.wasm", "dist/kernels.wasm");
