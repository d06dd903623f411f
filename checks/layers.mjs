// dependency-cruiser's rules: the table of packages in docs/architecture.md, and each one's stages.

/** What each package may import besides `core` and `model`. `kit` may import any. */
const ALSO_IMPORTS = {
  model: [],
  dmatrix: [],
  features: ["dmatrix", "runtime"],
  runtime: [],
  metrics: [],
  objectives: ["metrics"],
  "split-core": ["runtime"],
  "split-hist": ["split-core"],
  "split-exact": ["split-core"],
  "split-approx": ["split-core", "split-hist"],
  "split-webgpu": ["split-hist"],
  booster: ["dmatrix", "runtime"],
  predict: ["dmatrix", "runtime"],
  interop: [],
  explain: ["dmatrix", "metrics", "predict", "runtime"],
  tune: ["booster", "dmatrix", "features", "predict", "runtime"],
  io: ["dmatrix"],
  mpi: [],
};

/** The folders of a package's or an app's source, in order. None imports a later one. */
const STAGES = {
  core: "messages options arithmetic processes execution contracts",
  model: "cells rows trees file views",
  dmatrix: "tables inference columns matrices encoding conform streams training",
  io: "bytes host compression sources formats parts reading stream files",
  runtime: "host memory modules threads",
  features: "linear steps",
  objectives: "shared regression|classification|ranking|survival|custom",
  "split-core": "scoring columns contract",
  "split-hist": "cuts bins nodes sparse whole-trees",
  "split-webgpu": "shaders host device rows search runs",
  booster:
    "settings ensemble starting-model plan rows gradients sampling growing tree-makers scoring rounds",
  predict: "ranked walks",
  explain: "format shap|effects|trees drift|segments plots report",
  interop: "importing exporting formulas onnx|sql|typescript|xgboost|lightgbm",
  tune: "rows folds checks evaluation comparison derived training held-out settings search decisions fit assessment tasks",
  kit: "precompiled fold-worker-entry names training held-out scoring",
  cli: "terminal files flags summaries rows commands",
  playground: "engine options views steps",
  bench: "data measuring suites processes",
};

const anyOf = (names) => `(?:${names.join("|")})`;
const sourceOf = (...names) => `^packages/${anyOf(names)}/(?:src|kernels)/`;
const SOURCE = "^(?:packages|apps)/[^/]+/(?:src|kernels)/";
const WORKSPACE = "^(?:packages|apps)/";

const layer = (name, allowed) => ({
  name: `layer-of-${name}`,
  comment: `${name} may import only: ${allowed.join(", ") || "itself"}.`,
  from: { path: sourceOf(name) },
  to: { path: WORKSPACE, pathNot: `^packages/${anyOf([name, ...allowed])}/` },
});

/** Folders that "|" joins are one stage. */
function stages([name, listed]) {
  const folders = listed.split(" ");
  const within = (some) => `${WORKSPACE}${name}/src/${anyOf(some)}/`;
  const inOrder = folders.slice(0, -1).map((folder, index) => ({
    name: `stages-of-${name}`,
    comment: `Its folders import only earlier ones: ${listed}.`,
    from: { path: within([folder]) },
    to: { path: within(folders.slice(index + 1)) },
  }));
  const unlisted = {
    name: `folder-without-a-stage-in-${name}`,
    comment: "List a new folder in checks/layers.mjs.",
    from: {},
    to: { path: within(["[^/]+"]), pathNot: within(folders) },
  };
  return [...inOrder, unlisted];
}

const forbidden = [
  layer("core", []),
  ...Object.entries(ALSO_IMPORTS).map(([name, more]) => layer(name, ["core", "model", ...more])),
  ...Object.entries(STAGES).flatMap(stages),
  {
    name: "package-without-a-layer",
    comment: "List a new package in checks/layers.mjs and docs/architecture.md.",
    from: {
      path: sourceOf("[^/]+"),
      pathNot: sourceOf("core", "kit", ...Object.keys(ALSO_IMPORTS)),
    },
    to: {},
  },
  { name: "circle", comment: "Imports of types count too.", from: {}, to: { circular: true } },
  {
    name: "past-the-exports",
    comment: "Import another package by its name. Only kernels are compiled from another's source.",
    from: { path: "^((?:packages|apps)/[^/]+)/", pathNot: "^packages/[^/]+/kernels/" },
    to: { path: "^(?:packages|apps)/[^/]+/(?:src|kernels|test)/", pathNot: "^$1/" },
  },
  {
    name: "internals-outside-the-packages",
    comment: "Apps and examples use public exports only.",
    from: { path: "^(?:apps/[^/]+/src/|examples/)" },
    to: { path: "^packages/[^/]+/dist/internal" },
  },
  {
    name: "third-party-code",
    comment: "All that serving a model needs is the project's own.",
    from: { path: sourceOf("core", "model") },
    to: { pathNot: WORKSPACE },
  },
  {
    name: "needs-node",
    comment: "Only runtime, io and mpi know of their host.",
    from: { path: sourceOf("[^/]+"), pathNot: sourceOf("runtime", "io", "mpi") },
    to: { dependencyTypes: ["core"] },
  },
  {
    name: "unresolved",
    comment: "Build first, and list the package in the manifest.",
    from: { path: SOURCE },
    to: { couldNotResolve: true },
  },
];

export default {
  forbidden: forbidden.map((rule) => ({ severity: "error", ...rule })),
  options: {
    parser: "swc",
    exclude: "^[^/]+/[^/]+/(?:test/fixtures|src/generated)/",
    doNotFollow: "node_modules|/dist/",
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node"] },
  },
};
