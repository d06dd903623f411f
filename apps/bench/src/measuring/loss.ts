import { QUERY_ROWS, type Task } from "../data/dataset.js";

const MIN_PROBABILITY = 1e-16;
const TOP = 10;

/** Root mean squared error, log loss, or 1 − NDCG@10. One plain formula judges every library's predictions. */
export function heldOutLoss(task: Task, predictions: Float32Array, labels: Float32Array): number {
  if (task === "ranking") return 1 - meanNdcg(predictions, labels);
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

function meanNdcg(scores: Float32Array, labels: Float32Array): number {
  let sum = 0;
  for (let first = 0; first < labels.length; first += QUERY_ROWS) {
    const gainBy = (keys: Float32Array): number =>
      Array.from({ length: QUERY_ROWS }, (_, i) => first + i)
        .sort((a, b) => keys[b] - keys[a])
        .slice(0, TOP)
        .reduce((gain, row, rank) => gain + (2 ** labels[row] - 1) / Math.log2(rank + 2), 0);
    sum += gainBy(labels) > 0 ? gainBy(scores) / gainBy(labels) : 1;
  }
  return sum / (labels.length / QUERY_ROWS);
}
