import { expect, test } from "vitest";
import { evaluate, loadModel } from "../src/index.js";

const MARGIN = 5.5;
const row = { kids: 3, y: 0 };

/** LightGBM's text for one tree of one leaf. */
const textOf = (objective) => `tree
version=v4
num_tree_per_iteration=1
max_feature_idx=0
objective=${objective}
feature_names=kids
feature_infos=[0:5]

Tree=0
num_leaves=1
leaf_value=${MARGIN}

end of trees
`;

test.each([
  ["binary sigmoid:0.25", "logloss", Math.log1p(Math.exp(0.25 * MARGIN))],
  ["regression sqrt", "mae", MARGIN ** 2],
])("a LightGBM model of %s is scored on its own predictions", async (objective, metric, score) => {
  const model = loadModel(textOf(objective));
  expect(await evaluate(model, [row], { target: "y", metrics: [metric] })).toEqual({
    [metric]: expect.closeTo(score, 4),
  });
});
