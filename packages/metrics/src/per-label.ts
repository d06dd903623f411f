import type { LabelRule, MeanMetric } from "@gbt/core";

/** The mean of a loss of one prediction and its label. A row's several targets count equally. */
export function perLabel(
  name: string,
  labels: LabelRule | undefined,
  loss: (prediction: number, label: number) => number,
): MeanMetric {
  return {
    name,
    outputs: "perTarget",
    labels,
    losses(rows, out) {
      const { predictions, outputs } = rows;
      for (let row = 0, i = 0; row < out.length; row++) {
        let sum = 0;
        for (const end = i + outputs; i < end; i++) sum += loss(predictions[i], rows.labels[i]);
        out[row] = sum / outputs;
      }
    },
  };
}

/** The same for the size of the error or its square. These are scored every round, and so have a loop without a call. */
export function perError(name: string, power: 1 | 2): MeanMetric {
  return {
    name,
    outputs: "perTarget",
    losses({ predictions, labels, outputs }, out) {
      for (let row = 0, i = 0; row < out.length; row++) {
        let sum = 0;
        for (const end = i + outputs; i < end; i++) {
          const size = Math.abs(predictions[i] - labels[i]);
          sum += power === 2 ? size * size : size;
        }
        out[row] = outputs === 1 ? sum : sum / outputs;
      }
    },
  };
}
