// Reads the rows of a run, for the model that it goes on from if there is one.
import { allCount, singleProcess } from "@gbt/core";
import { pauseAfter } from "@gbt/core/internal";
import { type Data, type DMatrix, readTrainingData } from "@gbt/dmatrix";
import type { Model } from "@gbt/model";
import { withExtendedSchema, withListedLevels } from "../starting-model/widen.js";
import { checkNotEmpty } from "./check-rows.js";

/** `start` is `initModel` under the matrix's schema. Refuses data in which no process has a row of any weight. */
export async function readRowsToTrain(
  source: Data,
  options: NonNullable<Parameters<typeof readTrainingData>[1]>,
): Promise<{ matrix: DMatrix; start?: Model }> {
  const { initModel, mode = "extend", collective = singleProcess } = options;
  const listed = initModel && mode === "extend" ? withListedLevels(initModel) : initModel;
  const matrix = await readTrainingData(source, { ...options, initModel: listed });
  const start = listed && withExtendedSchema(listed, matrix.schema);
  const isWeightless = matrix.weights?.every((weight) => weight === 0);
  const [kept, rows] = await allCount(collective, [isWeightless ? 0 : matrix.rows, matrix.rows]);
  checkNotEmpty("The training data", kept, rows);
  await pauseAfter(matrix.rows);
  return { matrix, start };
}
