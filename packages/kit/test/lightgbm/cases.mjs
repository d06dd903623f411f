// Seeded tables on which gbt must grow LightGBM's trees, given LightGBM's own names for the settings.
// The loss is squared error, under which LightGBM's estimates of the numbers of rows are exact.
import { generator } from "../xgboost/cases.mjs";
import { runPython } from "../xgboost/live.mjs";

export function leafRulesCase(seed) {
  const draw = generator(seed, "lightgbm");
  const rows = draw.pick(600, 2000);
  const levels = [draw.pick(9, 30), draw.pick(12, 40), 20, 7];
  const effects = levels.map((count) => Array.from({ length: count }, draw.bell));
  const [values, labels] = [[], []];
  for (let row = 0; row < rows; row++) {
    // Every level has over 1% of the rows, or LightGBM's binning would drop it.
    const own = levels.map((count, k) =>
      row < rows / 2
        ? (row + k * Math.floor(row / count)) % count
        : Math.floor(count * draw.uniform() ** 2),
    );
    values.push(...own);
    labels.push(Math.fround(own.reduce((sum, level, k) => sum + effects[k][level], draw.bell())));
  }
  const parameters = {
    num_iterations: 3,
    learning_rate: 0.5,
    num_leaves: draw.pick(4, 15),
    lambda_l2: draw.pick(0, 3),
    min_sum_hessian_in_leaf: 0.001,
    min_data_in_leaf: draw.pick(1, 5, 20, 60),
    cat_smooth: draw.pick(1, 10, 25.5),
    cat_l2: draw.pick(0, 10),
    min_data_per_group: draw.pick(1, 30, 100),
    max_cat_threshold: 64,
  };
  return { values, labels, columns: levels.length, categorical: [0, 1], parameters };
}

export const RECORDED_LIGHTGBM_SEEDS = 30;

/** LightGBM's predictions for the first rows of each case. */
export const runLightGBM = (cases) => runPython(new URL("train.py", import.meta.url), cases);
