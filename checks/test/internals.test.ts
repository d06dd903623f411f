import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.mjs";

test("at most a quarter of the imports between packages go through /internal", () => {
  const specifiers = readdirSync(join(root, "packages"))
    .map((name) => join(root, "packages", name, "src"))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true })
        .filter((file) => file.endsWith(".ts") && !file.startsWith("generated"))
        .map((file) => readFileSync(join(folder, file), "utf8")),
    )
    .flatMap((text) => text.match(/(?<=from ")@gbt\/[^"]+/g) ?? []);
  const internal = specifiers.filter((specifier) => specifier.includes("/internal"));
  expect(internal.length / specifiers.length).toBeLessThanOrEqual(0.25);
});
