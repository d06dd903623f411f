// What `fit` takes the labels to be, where no objective is named.
import { counted, show } from "@gbt/core/internal";
import type { DMatrix } from "@gbt/dmatrix";
import { dataOf } from "@gbt/dmatrix/internal";
import type { ObjectiveName } from "./objectives.js";

/** Whole numbers are classes if there are this few, each on several rows; or more, if they count up and are about equally common. */
const CLASSES = { few: 10, leastRows: 3, most: 30, evenness: 0.5 };
/** The gain 2^label of NDCG overflows beyond this. */
const LARGEST_RELEVANCE = 31;

export interface InferredTask {
  readonly objective: ObjectiveName;
  /** Completes "because …". */
  readonly reason: string;
}

export function inferTask(matrix: DMatrix, numClass?: number): InferredTask {
  const { schema, groups, weights, targets = 1, exactLabels, labels = [] } = dataOf(matrix);
  const subject = typeof schema.target === "string" ? show(schema.target) : "the label";
  const classify = (count: number, reason: string): InferredTask => ({
    objective: count > 2 || numClass !== undefined ? "multi:softprob" : "binary:logistic",
    reason,
  });
  if (numClass !== undefined) return classify(numClass, "numClass is given");
  if (schema.classes)
    return classify(
      schema.classes.length,
      `${subject} has ${counted(schema.classes.length, "class", "classes")}`,
    );
  if (targets > 1) {
    return labels.includes(Infinity as never)
      ? { objective: "survival:aft", reason: "the second target has infinite bounds" }
      : { objective: "reg:squarederror", reason: `there are ${targets} numeric targets` };
  }

  const counts = new Map<number, number>();
  let whole = true;
  let [least, most] = [Infinity, -Infinity];
  (exactLabels ?? labels).forEach((label: number, row: number) => {
    if (weights?.[row] === 0) return;
    whole &&= Number.isInteger(label);
    [least, most] = [Math.min(least, label), Math.max(most, label)];
    if (counts.size <= CLASSES.most) counts.set(label, (counts.get(label) ?? 0) + 1);
  });
  if (groups) {
    const graded = whole && least >= 0 && most <= LARGEST_RELEVANCE;
    return { objective: graded ? "rank:ndcg" : "rank:pairwise", reason: "the rows have groups" };
  }
  const { size } = counts;
  const [rarest, commonest] = [Math.min(...counts.values()), Math.max(...counts.values())];
  const numbered =
    size <= CLASSES.most &&
    least <= 1 &&
    most - least + 1 === size &&
    rarest >= CLASSES.evenness * commonest;
  if (
    whole &&
    (size === 2 || (size > 2 && rarest >= CLASSES.leastRows && (size <= CLASSES.few || numbered)))
  )
    return classify(size, `${subject} has only ${size} different whole numbers`);
  return { objective: "reg:squarederror", reason: `${subject} is a number` };
}
