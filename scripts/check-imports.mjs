// Holds the packages to the import table in docs/architecture.md.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { manifestOf, root, shipped } from "./workspace.mjs";

/** What each package may import besides `core` and `model`. */
const ALSO_IMPORTS = {
  core: [],
  model: [],
  dmatrix: [],
  features: ["dmatrix", "runtime"],
  runtime: [],
  objectives: ["metrics", "runtime"],
  metrics: ["runtime"],
  "split-core": ["runtime"],
  "split-hist": ["dmatrix", "runtime", "split-core"],
  "split-exact": ["dmatrix", "runtime", "split-core"],
  "split-approx": ["dmatrix", "runtime", "split-core", "split-hist"],
  "split-webgpu": ["dmatrix", "runtime", "split-core", "split-hist"],
  booster: ["dmatrix", "runtime"],
  predict: ["dmatrix", "runtime"],
  interop: [],
  explain: ["metrics", "dmatrix", "runtime", "predict"],
  tune: ["booster", "dmatrix", "features", "predict", "runtime"],
  io: ["dmatrix", "runtime"],
  mpi: [],
  kit: readdirSync(join(root, "packages")),
};
/** The folders of a package's source that are stages: each imports only itself and earlier ones. */
const STAGES = { dmatrix: ["tables", "inference", "columns", "matrices", "streams"] };
const WITHOUT_THIRD_PARTIES = ["core", "model"];
const WITH_NODE_MODULES = ["runtime", "io", "mpi"];
/** An app depends on these for kit to find them. */
const KIT_PEERS = manifestOf(join(root, "packages/kit")).peerDependencies;

/** Why `name` may not import `specifier`, if it may not. */
function objection({ name, isApp, dependencies }, specifier) {
  if (specifier.startsWith("#")) return "";
  if (specifier.startsWith("node:")) {
    return isApp || WITH_NODE_MODULES.includes(name) ? "" : "this package must not need Node";
  }
  const [, dependency, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier);
  if (!dependencies.includes(dependency)) return "it is not among the dependencies";
  if (!dependency.startsWith("@gbt/")) {
    return WITHOUT_THIRD_PARTIES.includes(name) ? "this package takes no third-party code" : "";
  }
  if (isApp) return ["", "/plots"].includes(subpath) ? "" : "apps use public exports only";
  const allowed = name === "core" ? [] : ["core", "model", ...(ALSO_IMPORTS[name] ?? [])];
  return allowed.includes(dependency.slice("@gbt/".length))
    ? ""
    : "the import table does not allow it";
}

/** Why `file` may not import `target`, another path of its package, if it may not. */
function localObjection(name, folder, file, target) {
  if (relative(folder, target).startsWith("..")) return "it is outside the package";
  const stageOf = (path) => STAGES[name]?.indexOf(relative(folder, path).split(sep)[1]) ?? -1;
  const [from, to] = [file, target].map(stageOf);
  return from >= 0 && (to < 0 || to > from) ? "it is not in this stage or an earlier one" : "";
}

function problemsOf(group, name) {
  const folder = join(root, group, name);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const dependencies = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  });
  const subject = { name, isApp: group === "apps", dependencies };
  const problems =
    subject.isApp || name in ALSO_IMPORTS ? [] : [`${name} is not in the import table`];
  const unused = new Set(dependencies.filter((one) => !(subject.isApp && one in KIT_PEERS)));

  const files = ["src", "kernels"]
    .filter((part) => existsSync(join(folder, part)))
    .flatMap((part) =>
      readdirSync(join(folder, part), { recursive: true }).map((file) => join(folder, part, file)),
    )
    .filter((file) => file.endsWith(".ts"));
  for (const file of files) {
    const text = readFileSync(file, "utf8");
    for (const [, written] of text.matchAll(
      /(?:(?:^(?:import|export) [^";]*|^\} )from |^import |\bimport\()"([^"]+)"/gm,
    )) {
      // AssemblyScript reaches a dependency's source by its path.
      const specifier = written.replace("../node_modules/", "");
      const reason = specifier.startsWith(".")
        ? localObjection(name, folder, file, resolve(dirname(file), specifier))
        : objection(subject, specifier);
      if (reason) problems.push(`${relative(root, file)} imports ${written}, but ${reason}`);
      for (const dependency of unused)
        if (`${specifier}/`.startsWith(`${dependency}/`)) unused.delete(dependency);
    }
  }
  return [
    ...problems,
    ...Array.from(unused, (dependency) => `${name} depends on ${dependency}, but never imports it`),
  ];
}

/** The repository installs as one package, which must declare what its parts need. */
function rootProblems(kind) {
  const declared = manifestOf(root)[kind];
  const needed = shipped
    .flatMap(({ manifest }) => Object.entries(manifest[kind] ?? {}))
    .filter(([name]) => !name.startsWith("@gbt/"));
  return [
    ...needed
      .filter(([name, range]) => declared[name] !== range)
      .map(([name, range]) => `The root package.json must have ${name} ${range} in ${kind}`),
    ...Object.keys(declared)
      .filter((name) => !needed.some(([other]) => other === name))
      .map((name) => `The root package.json no longer needs ${name}`),
  ];
}

const problems = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(root, group)).flatMap((name) => problemsOf(group, name)),
);
problems.push(...["dependencies", "optionalDependencies"].flatMap(rootProblems));
console.log(problems.join("\n") || "Every import follows the table.");
process.exitCode = problems.length > 0 ? 1 : 0;
