// A loss with two outputs: each row's mean, and the logarithm of its standard deviation.
import { defineObjective, evaluate, fit, loadModel, readTable, saveModel } from "@gbt/kit";

const gaussian = defineObjective({
  name: "gaussian",
  outputs: 2,
  // The normal distribution's negative log-likelihood. fit scores it, and stops on it.
  loss: ([mean, logSpread], label) => logSpread + ((label - mean) / Math.exp(logSpread)) ** 2 / 2,
  gradients({ margins, labels }, { grad, hess }) {
    for (let row = 0; row < labels.length; row++) {
      const residual = margins[2 * row] - labels[row];
      const variance = Math.exp(2 * margins[2 * row + 1]);
      // The natural gradient: each derivative divided by its Fisher information, in any unit of the label.
      grad.set([residual, (1 - residual ** 2 / variance) / 2], 2 * row);
    }
    hess.fill(1);
  },
  baseScore({ labels }) {
    const mean = labels.reduce((sum, label) => sum + label) / labels.length;
    const variance = labels.reduce((sum, label) => sum + (label - mean) ** 2, 0) / labels.length;
    return [mean, Math.log(variance) / 2];
  },
});

const penguins = await readTable(new URL("penguins.csv", import.meta.url));
const weighed = { target: "body_mass_g", dropInvalidRows: true, onWarning() {} };
const features = ["species", "sex", "flipper_length_mm"];
const fitted = await fit(penguins, { ...weighed, features, objective: gaussian });
console.log("Held out:", fitted.summary.scores.loss);

// A file holds no code. Predicting needs none, but scoring by the loss needs the objective again.
const model = loadModel(saveModel(fitted));
console.log(
  "On the training rows:",
  await evaluate(model, penguins, { ...weighed, objective: gaussian }),
);
const [mean, logSpread] = model.predict({
  species: "Gentoo",
  sex: "female",
  flipper_length_mm: 212,
});
console.log(`Such a penguin weighs ${Math.round(mean)} ± ${Math.round(Math.exp(logSpread))} g.`);
