import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Shared by every package: vitest finds this file by searching upward from the package's folder.
export default defineConfig({
  test: {
    root: process.cwd(),
    include: [
      `test/**/*.${["peers", "installs"].find((suite) => process.argv.includes(suite)) ?? "test"}.ts`,
    ],
    setupFiles: [fileURLToPath(new URL("scripts/seed-tests.mjs", import.meta.url))],
    // Built packages run as they do for users, untransformed.
    server: { deps: { external: [/\/dist\//] } },
    // Files share one process, and so the code that it has already optimised.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
