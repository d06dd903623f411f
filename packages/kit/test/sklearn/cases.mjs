// Seeded tables on which classic GBDT must give scikit-learn's training margins. They have random
// weights, because without them scikit-learn breaks ties at random.
import { generator } from "../xgboost/cases.mjs";
import { runPython } from "../xgboost/live.mjs";

export const RECORDED_CLASSIC_SEEDS = 12;

export function classicCase(seed) {
  const draw = generator(seed, "classic");
  const classes = [0, 2, 3, 5][seed % 4];
  const [rows, columns] = [draw.pick(120, 300), draw.integer(2, 6)];
  const values = Array.from({ length: rows * columns }, () => Math.fround(draw.bell()));
  const labels = Array.from({ length: rows }, (_, row) => {
    const [a, b] = values.slice(row * columns);
    const signal = a + a * b + draw.bell();
    if (classes === 0) return Math.fround(signal);
    return row < classes
      ? row
      : Math.max(0, Math.min(classes - 1, Math.floor(signal + classes / 2)));
  });
  const weights = labels.map(() => Math.fround(0.1 + 3 * draw.uniform()));
  return {
    classes,
    columns,
    values,
    labels,
    weights,
    eta: draw.pick(0.1, 0.3),
    rounds: 10,
    maxDepth: 3,
  };
}

export const runScikitLearn = (cases) => runPython(new URL("train.py", import.meta.url), cases);
