// knip's settings: where programs start, besides the manifests' exports.
import { manifestOf, root } from "../scripts/workspace.mjs";

const TESTS = "test/**/*.{test,peers,installs}.ts";
/** Tests run these by their paths. */
const PROGRAMS = ["test/**/*.mjs", "test/types/*.ts", "test/kernels/index.ts"];
const { dependencies, optionalDependencies } = manifestOf(root);

export default {
  // Of the entries' exports, only those of /internal must be used here. The others are for users and hosts.
  ...(process.argv.includes("--include-entry-exports") && {
    ignoreIssues: { "**/!(internal.ts)": ["exports", "types"] },
  }),
  // A declaration file needs the types that an exported signature names.
  ignoreExportsUsedInFile: { interface: true, type: true },
  workspaces: {
    ".": {
      entry: ["scripts/*.mjs", "testing/*"],
      ignoreDependencies: [
        // Those of the one-package install: checks/test/manifests.test.ts holds them to the packages'.
        ...Object.keys({ ...dependencies, ...optionalDependencies }),
        // scripts/run.mjs calls these.
        "@biomejs/biome",
        "turbo",
      ],
    },
    checks: { entry: ["*.mjs", TESTS], ignoreDependencies: ["@swc/core"] },
    examples: { entry: ["**/*.mjs", "*/kernels.ts", TESTS], ignoreDependencies: ["@gbt/cli"] },
    installs: {
      entry: [TESTS, "test/**/*.mjs", "test/global-setup.ts", "vitest.config.mjs"],
      ignoreDependencies: ["@duckdb/node-api"],
      // It takes the path in the shared settings of vitest for a package.
      vitest: false,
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
