import { isSparse } from "@gbt/core";
import type { MatrixData } from "@gbt/dmatrix";

/** For the checks, each different text or list is a category. The matrix has only their lengths. */
export function withContentsNumbered(data: MatrixData): MatrixData {
  const { length } = data.schema.features;
  if (isSparse(data.values) || !data.schema.features.some(({ content }) => content)) return data;
  const values = data.values.slice();
  const features = data.schema.features.map((feature, index) => {
    const cells = feature.content && data.typed?.get(index);
    if (!cells) return feature;
    const numbers = new Map<string, number>();
    for (let row = 0, at = index; row < data.rows; row++, at += length) {
      if (Number.isNaN(values[at])) continue;
      const text = String(cells[row]);
      values[at] = numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
    }
    return { name: feature.name, levels: numbers.size };
  });
  return { ...data, values, schema: { ...data.schema, features } };
}
