import { isSoftmaxLink, type Objective } from "@gbt/core";

/** How many classes the labels stand for under an objective or a model; 0 if they are numbers. Unlike `classCount`, it gives 2 for several binary targets too. */
export function classesUnder({ link, outputs }: Pick<Objective, "link" | "outputs">): number {
  if (isSoftmaxLink(link)) return outputs as number;
  return link === "logistic" || link === "step" ? 2 : 0;
}
