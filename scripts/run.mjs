// The root npm scripts. Fetches pnpm, installs and builds, so that a clone needs only Node and npm.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { manifestOf, root } from "./workspace.mjs";

const { packageManager } = manifestOf(root);
const [task, ...rest] = process.argv.slice(2);

function exitOnFailure({ status, error }) {
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs shell commands with pnpm on the PATH. Quiet ones print only if they fail. `without` is a workspace not to install. */
function withPnpm(commands, { quiet = false, without } = {}) {
  const install = `pnpm install --frozen-lockfile${without ? ` --filter=!${without}` : ""}`;
  const script = [install, ...commands].join(" && ");
  const result = spawnSync(`npx --yes --package ${packageManager} --call "${script}"`, {
    cwd: root,
    shell: true,
    stdio: quiet ? ["ignore", "pipe", "pipe"] : "inherit",
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
  });
  if (quiet && result.status !== 0) process.stderr.write(`${result.stdout}${result.stderr}`);
  exitOnFailure(result);
}

function runApp(name) {
  if (process.stderr.isTTY) console.error("Building gbt…");
  withPnpm([`pnpm exec turbo run build --filter=@gbt/${name}`], { quiet: true });
  const main = join(root, "apps", name, "dist", "main.js");
  const cwd = process.env.INIT_CWD ?? process.cwd();
  exitOnFailure(spawnSync(process.execPath, [main, ...rest], { cwd, stdio: "inherit" }));
}

const turbo = (name) => `pnpm exec turbo run ${name} --concurrency=2 --output-logs=new-only`;
const check = (name) => `pnpm --filter gbt-checks run ${name}`;
const tasks = {
  start: () => runApp("cli"),
  bench: () => runApp("bench"),
  playground: () =>
    withPnpm([
      `${turbo("build")} --filter=@gbt/playground^...`,
      "pnpm --filter @gbt/playground run bundle",
      "pnpm --filter @gbt/playground exec vite preview",
    ]),
  build: () => withPnpm([turbo("build")]),
  test: () => withPnpm([turbo("test")]),
  peers: () => withPnpm([turbo("test:peers")]),
  installs: () => withPnpm([turbo("build"), "pnpm --filter gbt-installs run test:installs"]),
  // pnpm runs this too, while installing.
  prepare: () =>
    process.env.npm_config_user_agent?.startsWith("pnpm/") ||
    withPnpm(
      [
        "pnpm exec turbo run build --filter=@gbt/cli... --filter=./packages/*",
        "node scripts/assemble.mjs",
      ],
      { quiet: true, without: "gbt-checks" },
    ),
  lint: () =>
    withPnpm([
      "pnpm exec biome ci --error-on-warnings",
      // These read the built packages.
      turbo("build"),
      ...["layers", "unused", "types"].map(check),
    ]),
  "record-types": () => withPnpm([turbo("build"), check("types --record")]),
};
tasks[task]();
