// Seeded random cases of multi_output_tree: those of the other two kinds that have several outputs.
import { matchCase } from "./cases.mjs";
import { METHOD_CYCLE, methodCase, SEVERAL_OUTPUT_SEEDS } from "./method-cases.mjs";

function outputsOf({ parameters, labels, values, columns }) {
  const alphas = parameters.quantile_alpha ?? parameters.expectile_alpha;
  return parameters.num_class ?? alphas?.length ?? (labels.length * columns) / values.length;
}

/** They alternate between many kinds of table and tree, and many objectives, constraints and ensembles. */
export function vectorCase(seed) {
  const first = SEVERAL_OUTPUT_SEEDS[(seed >> 1) % SEVERAL_OUTPUT_SEEDS.length];
  for (let tried = 100 * seed; ; tried++) {
    const drawn = seed % 2 ? methodCase(first + METHOD_CYCLE * tried) : matchCase(3 * tried + 2);
    if (outputsOf(drawn) === 1) continue;
    // Categories are ordered along the node's own weights. At the first root an estimated base score
    // leaves only its rounding of those, and XGBoost rounds a weighted mean in its own way.
    const start = drawn.weights &&
      drawn.categorical.length > 0 &&
      !drawn.parameters.objective.includes("tile") && { base_score: 0.25 };
    const parameters = { ...drawn.parameters, ...start, multi_strategy: "multi_output_tree" };
    return { ...drawn, parameters };
  }
}

export const RECORDED_VECTOR_SEEDS = 120;
