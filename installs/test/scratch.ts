import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { manifestOf, root, shipped } from "../../scripts/workspace.mjs";

export const scratch = inject("scratch");

/** What npx, pnpm and vitest tell the scripts that they run. A user's shell has none of it. */
const INHERITED =
  /^(npm_config_(user_agent|call|package|yes|recursive|verify_deps_before_run)$|npm_(package_|lifecycle_|execpath|command)|NODE_PATH|NODE_ENV|INIT_CWD|VITEST|TURBO_)/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  NO_COLOR: "1",
  // No tool is to call home. Wrangler looks for updates as it prints its banner.
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  NEXT_IGNORE_INCORRECT_LOCKFILE: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_LOG_PATH: join(scratch, "wrangler-logs"),
  npm_config_update_notifier: "false",
};

/** A program that hangs would hold this thread, and so outlast its test's own limit. */
const timeout = 500_000;

export function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe", timeout });
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

/** Starts a script's server until the end of the test, and gives its address. */
export function serve(cwd, ...words) {
  const server = spawn(process.execPath, words, { cwd, env });
  onTestFinished(() => void server.kill());
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [server.stdout, server.stderr])
      stream.on("data", (text) => {
        output += text;
        const address = /Local: +(http\S+)\n/.exec(output)?.[1];
        if (address) resolve(address);
      });
    server.on("exit", () => reject(new Error(output)));
  });
}

export function project(name, manifest = {}, files = {}) {
  const folder = join(scratch, name);
  mkdirSync(folder, { recursive: true });
  const all = {
    "package.json": JSON.stringify({ private: true, type: "module", ...manifest }),
    ...files,
  };
  for (const [file, text] of Object.entries(all)) writeFileSync(join(folder, file), text);
  cpSync(join(root, "examples/penguins.csv"), join(folder, "penguins.csv"));
  return folder;
}

/** A repository with the working tree's sources, and nothing built. */
export function clone() {
  const folder = join(scratch, "clone");
  const built = /^(node_modules|dist|generated|\.git|\.turbo|\.peers)$/;
  cpSync(root, folder, { recursive: true, filter: (path) => !built.test(basename(path)) });
  run(folder, "git", "init", "--initial-branch=main");
  run(folder, "git", "add", "--all");
  run(
    folder,
    "git",
    "-c",
    "user.name=gbt",
    "-c",
    "user.email=gbt@localhost",
    "commit",
    "--message=Scratch",
  );
  return folder;
}

/** The built repository as one package. The test of a git URL is the one that runs `prepare`. */
export function wholeTarball() {
  const file = join(scratch, `gbt-${manifestOf(root).version}.tgz`);
  if (!existsSync(file)) {
    run(root, "node", "scripts/assemble.mjs");
    run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", scratch);
  }
  return file;
}

/**
 * A manifest that installs these packages, and those that they need, from tarballs. Without the
 * overrides, npm would ask the registry for them.
 */
export function fromTarballs(...names) {
  const folder = join(scratch, "tarballs");
  const wanted = new Set(names.map((name) => `@gbt/${name}`));
  const [dependencies, overrides] = [{}, {}];
  const find = (name) => shipped.find((one) => one.manifest.name === name);
  const tarballOf = (name) => {
    const { folder: source, manifest } = find(name);
    const file = `${name.slice(1).replace("/", "-")}-${manifest.version}.tgz`;
    mkdirSync(folder, { recursive: true });
    if (!readdirSync(folder).includes(file))
      run(source, "pnpm", "pack", "--pack-destination", folder);
    return `file:${join(folder, file)}`;
  };
  for (const name of wanted) {
    const { manifest } = find(name);
    for (const needed of Object.keys(manifest.dependencies ?? {}))
      if (needed.startsWith("@gbt/")) wanted.add(needed);
    // npm may look an optional peer up, although it does not install it.
    for (const peer of Object.keys(manifest.peerDependencies ?? {}))
      overrides[peer] = tarballOf(peer);
    dependencies[name] = tarballOf(name);
  }
  return { dependencies, overrides: { ...overrides, ...dependencies } };
}

/** Any request for a gbt package goes to a server of the tests, and fails. */
export function install(folder, ...what) {
  run(
    folder,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    `--@gbt:registry=${inject("refusingRegistry")}`,
    "--fetch-retries=0",
    ...what,
  );
}

export function typeCheck(folder, file) {
  const flags = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--lib",
    "es2023,dom",
    "--types",
    "",
  ];
  return run(folder, join(root, "node_modules/.bin/tsc"), ...flags, file);
}
