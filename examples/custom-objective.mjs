// Pick and mix: a hand-written logistic loss and a metric, using only three packages.
import { boost } from "@gbt/booster";
import { DMatrix } from "@gbt/dmatrix";
import { hist } from "@gbt/split-hist";

const myLogistic = {
  name: "my-logistic",
  // Saved with the model, so prediction never needs the code below.
  link: "logistic",
  gradients({ margins, labels }, { grad, hess }) {
    for (let row = 0; row < labels.length; row++) {
      const p = 1 / (1 + Math.exp(-margins[row]));
      grad[row] = p - labels[row];
      hess[row] = p * (1 - p);
    }
  },
};

const brier = {
  name: "brier",
  losses({ predictions, labels }, out) {
    for (let row = 0; row < labels.length; row++) out[row] = (predictions[row] - labels[row]) ** 2;
  },
};

// Points on a spiral, labelled 1 inside an ellipse, with every eleventh label flipped.
const rows = 5000;
const values = new Float32Array(2 * rows);
const labels = new Float32Array(rows);
for (let row = 0; row < rows; row++) {
  const radius = Math.sqrt(row / rows);
  const [x, y] = [radius * Math.cos(2.4 * row), radius * Math.sin(2.4 * row)];
  values.set([x, y], 2 * row);
  labels[row] = (x - 0.2) ** 2 + 2 * y ** 2 < 0.5 === (row % 11 !== 0) ? 1 : 0;
}

export const data = DMatrix.dense(values, { rows, columns: 2, labels });
export const model = await boost(data, {
  objective: myLogistic,
  splitFinder: hist(),
  metrics: [brier],
  rounds: 20,
  maxDepth: 4,
  onRound({ round, scores }) {
    if (round % 5 === 0)
      console.log(`round ${round}: Brier score ${scores.train.brier.toFixed(4)}`);
  },
});
console.log("inside:", model.predict([0.2, 0]), "outside:", model.predict([-0.8, 0.5]));
