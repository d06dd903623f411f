// knip's settings: where programs start, besides the manifests' exports.
import { manifestOf, root } from "../scripts/workspace.mjs";

const TESTS = "test/**/*.{test,peers,installs}.ts";
/** Tests run these by their paths. */
const PROGRAMS = ["test/**/*.mjs", "test/types/*.ts"];
const { dependencies, optionalDependencies } = manifestOf(root);

export default {
  // An /internal entry may export only what another package uses. A public one is for users.
  includeEntryExports: true,
  ignoreIssues: Object.fromEntries(
    [
      "packages/*/src/index.ts",
      "packages/explain/src/plots/index.ts",
      "packages/kit/src/precompiled/*",
      // Called by name, from WebAssembly's exports or another thread.
      "packages/*/kernels/index.ts",
      "packages/*/src/**/*worker.ts",
      "packages/interop/src/typescript/embedded.ts",
      "checks/*.mjs",
    ].map((files) => [files, ["exports", "types"]]),
  ),
  // A declaration file needs the types that an exported signature names.
  ignoreExportsUsedInFile: { interface: true, type: true },
  workspaces: {
    ".": {
      entry: ["scripts/*.mjs"],
      ignoreDependencies: [
        // Those of the one-package install: checks/test/manifests.test.ts holds them to the packages'.
        ...Object.keys({ ...dependencies, ...optionalDependencies }),
        // scripts/run.mjs calls these.
        "@biomejs/biome",
        "turbo",
      ],
    },
    checks: { entry: ["*.mjs", TESTS], ignoreDependencies: ["@swc/core"] },
    examples: { entry: ["**/*.mjs", TESTS], ignoreDependencies: ["@gbt/cli"] },
    installs: {
      entry: [TESTS, "test/**/*.mjs", "test/global-setup.ts"],
      ignoreDependencies: ["@duckdb/node-api"],
      ignoreUnresolved: ["test/global-setup.ts"],
    },
    "apps/bench": {
      entry: [TESTS, "src/main.ts", "src/processes/*.ts"],
      ignoreDependencies: ["@gbt/cli"],
    },
    "apps/cli": { entry: [TESTS] },
    "apps/playground": { entry: [TESTS, "scripts/*.mjs", "test/library/page.js"] },
    "packages/*": {
      entry: [TESTS, ...PROGRAMS, "kernels/index.ts", "src/**/*worker.ts", "src/**/embedded.ts"],
    },
  },
};
