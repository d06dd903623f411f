// Fills dist/ so that this repository installs as one package, from a git URL or from `npm pack`.
// Each built package is copied into dist/node_modules, where the others find it with no registry.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, shipped } from "./workspace.mjs";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });
mkdirSync(join(dist, "explain"), { recursive: true });

function reexport(file, name) {
  for (const extension of ["js", "d.ts"])
    writeFileSync(join(dist, `${file}.${extension}`), `export * from "${name}";\n`);
}

for (const { folder, manifest } of shipped) {
  const { name, version, license, type, sideEffects, exports, imports } = manifest;
  const copy = join(dist, "node_modules", name);
  cpSync(join(folder, "dist"), join(copy, "dist"), { recursive: true });
  writeFileSync(
    join(copy, "package.json"),
    JSON.stringify({ name, version, license, type, sideEffects, exports, imports }, null, 2),
  );
  if (exports?.["./kernels.wasm"])
    cpSync(join(copy, "dist/kernels.wasm"), join(dist, name.slice("@gbt/".length), "kernels.wasm"));
  if (exports) reexport(name === "@gbt/kit" ? "index" : name.slice("@gbt/".length), name);
}
reexport("kernels", "@gbt/kit/kernels");
reexport("explain/plots", "@gbt/explain/plots");
writeFileSync(
  join(dist, "bin.js"),
  '#!/usr/bin/env node\nimport "./node_modules/@gbt/cli/dist/main.js";\n',
  { mode: 0o755 },
);
