import type { Schema } from "@gbt/core";
import { DMatrix, dataOf } from "../encoding/dmatrix.js";
import { withGivenLabels } from "../encoding/given-labels.js";
import { sparseTableFor } from "../encoding/libsvm.js";
import type { MatrixData } from "../matrices/matrix-data.js";
import { isNested, type TableLike, toTable } from "../tables/memory-table.js";
import { SparseTable } from "../tables/sparse-table.js";
import { withTextOptions } from "../tables/text-options.js";
import { conformMatrix } from "./conform-matrix.js";
import { conformNested } from "./conform-nested.js";
import { conformTable } from "./conform-table.js";
import type { ConformOptions } from "./options.js";
import { tableOfSparseRows } from "./sparse-objects.js";

/**
 * Gives new data the meaning that a training set had: the same columns in the same order, the same
 * category codes, the same classes. So a row's score never depends on the batch that it came in.
 */
export function conform(
  source: DMatrix | TableLike,
  schema: Schema,
  options: ConformOptions,
): MatrixData {
  if (source instanceof SparseTable)
    return conformMatrix(sparseTableFor(source, schema, options), schema, options);
  if (source instanceof DMatrix) return conformMatrix(dataOf(source), schema, options);
  if (isNested(source)) return conformNested(source, schema, options);
  const whole = tableOfSparseRows(source, schema, options.absent) ?? toTable(source);
  const [table, target] = withGivenLabels(withTextOptions(whole, options), options);
  return conformTable(table, schema, { ...options, target });
}
