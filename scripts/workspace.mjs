import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const manifestOf = (folder) =>
  JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The packages and apps that users install. */
export const shipped = ["packages", "apps"]
  .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name)))
  .map((folder) => ({ folder, manifest: manifestOf(folder) }))
  .filter(({ manifest }) => !manifest.private);

/** What users may import: `name` is the specifier, and `types` and `code` are its built files. */
export const publicEntries = shipped.flatMap(({ folder, manifest }) =>
  Object.entries(manifest.exports ?? {})
    .filter(([subpath]) => !subpath.startsWith("./internal") && !subpath.endsWith(".wasm"))
    .map(([subpath, files]) => ({
      name: manifest.name + subpath.slice(1),
      folder,
      types: join(folder, files.types),
      code: join(folder, files.default),
    })),
);
