// Focal loss (Lin et al. 2017), which counts a row less the surer the model is of it. fit knows
// nothing of this objective but its traits, and from its link takes it for a classifier.
import { exp, log } from "@gbt/core";
import { checkObjective, defineObjective, fit, loadModel, readTable, saveModel } from "@gbt/kit";

function focalLoss(focus) {
  /** The probability of the row's own class. */
  const chanceOf = (margin, label) => 1 / (1 + exp(label ? -margin : margin));
  const discount = (p) => exp(focus * log(1 - p));
  return defineObjective({
    name: "focal",
    link: "logistic",
    parameters: { focus },
    labels: { accepts: (label) => label === 0 || label === 1, expected: "labels of 0 or 1" },
    loss(margin, label) {
      const p = chanceOf(margin, label);
      return -discount(p) * log(p);
    },
    derivatives(margin, label) {
      const p = chanceOf(margin, label);
      const slope = discount(p) * (focus * p * log(p) - (1 - p));
      // The true second derivative is negative for a row that is far wrong. This stand-in never is.
      const curvature = (1 + focus) * discount(p) * p * (1 - p);
      return [label ? slope : -slope, curvature];
    },
  });
}

const objective = focalLoss(2);
checkObjective(objective, { hessian: false });

const customers = await readTable(new URL("churn.csv", import.meta.url));
const fitted = await fit(customers, {
  target: "status",
  features: ["plan", "tenure", "tickets", "spend"],
  objective,
  // Early stopping follows the last. Log loss would not do: focal loss makes probabilities less sure.
  metrics: ["f1", "auc"],
  threshold: "f1",
  onWarning() {},
});
const { task, positiveClass, scores } = fitted.summary;
console.log(`Task: ${task}. Classes: ${fitted.classes.join(", ")}. Positive: ${positiveClass}.`);
console.log(`Held-out AUC: ${scores.auc.score.toFixed(2)}.`);

// The file holds the link, the classes and the threshold, so predicting needs none of the code above.
const model = loadModel(saveModel(fitted));
const newcomer = { plan: "basic", tenure: 1, tickets: 6, spend: 25 };
const regular = { plan: "plus", tenure: 58, tickets: 0, spend: 90 };
console.log(`A newcomer with many tickets: ${model.predict(newcomer)}.`);
console.log(`A regular with none: ${model.predict(regular)}.`);
