// What comes back when no round beats the starting model.
import { Model } from "@gbt/model";

/** The rounds that it predicts with, and that more are added to. */
export function roundsOf(model: Model | undefined): number {
  return model?.bestRound ?? model?.rounds ?? 0;
}

/** The starting model, with what the run that failed to beat it was told of classes, and with that run's scores. */
export function keptModel(start: Model, { schema, threshold, history }: Model): Model {
  return new Model({
    ...start,
    schema: { ...start.schema, positiveClass: schema.positiveClass },
    threshold,
    bestRound: roundsOf(start) || undefined,
    history,
    trees: start.trees.filter(({ round }) => round <= roundsOf(start)),
  });
}
