import type { Task } from "./dataset.js";

const MIN_PROBABILITY = 1e-16;

/** Root mean squared error, or log loss. One plain formula judges every library's predictions. */
export function heldOutLoss(task: Task, predictions: Float32Array, labels: Float32Array): number {
  const outputs = predictions.length / labels.length;
  let sum = 0;
  labels.forEach((label, row) => {
    const prediction = predictions[task === "multiclass" ? row * outputs + label : row];
    const likelihood = task === "binary" && label === 0 ? 1 - prediction : prediction;
    sum +=
      task === "regression"
        ? (prediction - label) ** 2
        : -Math.log(Math.max(likelihood, MIN_PROBABILITY));
  });
  return task === "regression" ? Math.sqrt(sum / labels.length) : sum / labels.length;
}
