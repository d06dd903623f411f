// What a model's margins stand for.
import { positiveIndex } from "@gbt/core";
import { type Model, outputNames } from "@gbt/model";

/** Whether the model's one margin speaks against its positive class. Explanations then turn its sign. */
export function explainsNegation({ schema, outputs }: Model): boolean {
  return outputs === 1 && positiveIndex(schema) === 0;
}

/** What an output's SHAP values add up to: "log odds of yes". */
export function marginName(model: Model, output: number): string {
  if (model.outputs > 1) return `margin of ${outputNames(model)[output]}`;
  if (model.rules.marginScale) return "margin";
  if (model.link === "square") return "square root of the prediction";
  if (model.link === "logistic")
    return `log odds of ${model.classes?.[positiveIndex(model.schema)] ?? 1}`;
  if (explainsNegation(model)) return `margin of ${model.schema.positiveClass}`;
  return model.link === "exp"
    ? "log of the prediction"
    : model.link === "step"
      ? "margin"
      : "prediction";
}
