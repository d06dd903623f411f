// What comes back when no round beats the starting model.
import { type Model as AnyModel, Model, treesIn } from "@gbt/model";

/** The rounds that it predicts with, and that more are added to. */
export function roundsOf(model: AnyModel | undefined): number {
  return model?.bestRound ?? model?.rounds ?? 0;
}

/** The starting model, with what the run that failed to beat it was told of classes, and with that run's scores. */
export function keptModel(start: AnyModel, { schema, threshold, history }: AnyModel): AnyModel {
  return new Model({
    ...start,
    schema: { ...start.schema, positiveClass: schema.positiveClass },
    threshold,
    bestRound: roundsOf(start) || undefined,
    history,
    trees: start.trees.slice(0, treesIn(start)),
  });
}
