import { isSparse } from "@gbt/core";
import { mapSide } from "@gbt/core/internal";
import { selectRows } from "../tables/sparse-rows.js";
import type { MatrixData, TypedColumn } from "./matrix-data.js";
import { copyRows } from "./row-source.js";

/** A copy of the listed rows, in that order, under the same schema. Messages still name their places. */
export function selectedRows(data: MatrixData, listed: Uint32Array): MatrixData {
  const { values, digits, groups, units, place } = data;
  const select = <Numbers extends Float32Array | Float64Array>(
    source: Numbers | undefined,
  ): Numbers | undefined => source && copyRows(source, source.length / data.rows, listed);
  return {
    ...data,
    rows: listed.length,
    values: isSparse(values) ? selectRows(values, listed) : (select(values) as Float32Array),
    digits:
      digits &&
      new Map(
        Array.from(digits, ([feature, own]) => [
          feature,
          own instanceof Float64Array ? copyRows(own, 1, listed) : own,
        ]),
      ),
    typed: selectedTyped(data, listed),
    units: units && listed.map((row) => units[row]),
    labels: select(data.labels),
    exactLabels: select(data.exactLabels),
    weights: select(data.weights),
    groups: groups && listed.map((row) => groups[row]),
    baseMargins: select(data.baseMargins),
    exactBaseMargins: select(data.exactBaseMargins),
    side: mapSide(data.side, (column) => copyRows(column, 1, listed)),
    place: (row) => place(listed[row]),
  };
}

export function selectedCells(column: TypedColumn, listed: Uint32Array): TypedColumn {
  return column instanceof Float64Array
    ? copyRows(column, 1, listed)
    : Array.from(listed, (row) => column[row]);
}

function selectedTyped({ typed }: MatrixData, listed: Uint32Array): MatrixData["typed"] {
  return (
    typed && new Map(Array.from(typed, ([feature, own]) => [feature, selectedCells(own, listed)]))
  );
}
