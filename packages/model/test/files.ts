/** A stump on feature 0, in the file's form. */
export function stump(changes = {}) {
  return {
    round: 1,
    output: 0,
    left: [1, -1, -1],
    right: [2, -1, -1],
    feature: [0, -1, -1],
    threshold: [0.1, 0, 0],
    missingLeft: [1, 0, 0],
    value: [0, -1, 2],
    gain: [5, 0, 0],
    cover: [3, 1, 2],
    ...changes,
  };
}

export const FEATURES = [
  { name: "x" },
  { name: "colour", levels: 3, categories: ["1", "blue", "red"] },
];
export const RULES = {
  precision: "float32",
  sums: "float32",
  unseenCategory: "missing",
  absent: "missing",
};

/** The text of a small model file. */
export function file({ schema = {}, ...changes } = {}) {
  return JSON.stringify({
    format: "gbt",
    version: 2,
    schema: { features: FEATURES, named: true, ...schema },
    objective: { name: "test", parameters: {} },
    link: "identity",
    defaultOutput: "value",
    baseMargin: [10],
    rules: RULES,
    parameters: {},
    history: [],
    trees: [stump()],
    ...changes,
  });
}
