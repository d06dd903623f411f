import { learnScore } from "../linear/scores.js";
import type { Learned, OutOfFoldStep } from "../step.js";

/** A score for each column of free text, tags or vectors. */
export const contents: OutOfFoldStep = {
  mixes: false,
  async learn(examples, columns) {
    const learned: Learned[] = [];
    for (const column of columns)
      if (examples.data.schema.features[column].content)
        learned.push(await learnScore(examples, [column]));
    return learned;
  },
};

/** One score of all the numbers and categories. */
export const linear: OutOfFoldStep = {
  mixes: true,
  async learn(examples, columns) {
    const own = columns.filter((column) => {
      const feature = examples.data.schema.features[column];
      return !feature.content && !feature.empty && feature.notation?.kind !== "date";
    });
    return own.length > 1 ? [await learnScore(examples, own)] : [];
  },
};
