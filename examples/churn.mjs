// From a file of customers to a decision: who gets an offer to stay?
import { evaluate, fit, GbtError, loadModel, readTable, saveModel } from "@gbt/kit";

const customers = await readTable(new URL("churn.csv", import.meta.url));
// The rows come in order of time. The newest fifth stands in for next month's customers.
const [past, next] = [customers.slice(0, 1200), customers.slice(1200, customers.rows)];
const options = { target: "status", onWarning() {} };

// The reason for cancelling is known only once someone has left, and fit notices.
const refusal = await fit(past, options).catch((error) => error);
if (!(refusal instanceof GbtError)) throw new Error("The leak went unnoticed.");
console.log("Refused:", refusal.message);

// A needless offer costs 10, and losing a customer who got none costs 120.
const costs = { falsePositiveCost: 10, falseNegativeCost: 120 };
const fitted = await fit(past, { ...options, ignore: "cancel_reason", calibrate: true, ...costs });
const { positiveClass, threshold, confusion, scores, findings } = fitted.summary;
for (const { code, message } of findings) console.log(`${code}: ${message}`);
console.log(`Predicts "${positiveClass}" from a probability of ${threshold}.`, confusion);
console.log("Recall to expect:", scores.recall.score.toFixed(2));

// The file holds the class, the calibration and the threshold.
const model = loadModel(saveModel(fitted));
const metrics = ["precision", "recall"];
console.log("Next month:", await evaluate(model, next, { metrics, onWarning() {} }));

const customer = {
  snapshot: "2024-02-01",
  zip: "09897",
  plan: "basic",
  tenure: 2,
  tickets: 5,
  spend: 20,
};
console.log(model.predict(customer) === positiveClass ? "Make an offer." : "Leave them be.");
