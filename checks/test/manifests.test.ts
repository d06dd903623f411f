import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { manifestOf, root, shipped } from "../../scripts/workspace.mjs";

test.each(["dependencies", "optionalDependencies"])(
  "the one-package install declares the %s of its parts, and no others",
  (kind) => {
    const needed = shipped
      .flatMap(({ manifest }) => Object.entries(manifest[kind] ?? {}))
      .filter(([name]) => !name.startsWith("@gbt/"));
    const lines = (entries) => [...new Set(entries.map((entry) => entry.join(" ")))].sort();
    expect(lines(Object.entries(manifestOf(root)[kind]))).toEqual(lines(needed));
  },
);

test.each(shipped.map(({ folder, manifest }) => [relative(root, folder), manifest]))(
  "%s has what a registry's page and search need",
  (folder, { description, keywords, license }) => {
    expect(description.length).toBeGreaterThan(20);
    expect(keywords).toContain("gradient-boosting");
    expect(license).toBe(manifestOf(root).license);
    expect(existsSync(join(root, folder, "README.md"))).toBe(true);
  },
);
