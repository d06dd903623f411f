import { singleProcess } from "@gbt/core";
import { withExecutor } from "@gbt/runtime";

const regularisation = { lambda: 1, alpha: 0, maxDeltaStep: 0, minChildWeight: 0 };

/** Runs `work` with columns as training rows. */
export function withRows(columns, work, signal) {
  const rows = columns[0].length;
  const width = columns.length;
  const values = Float32Array.from(
    { length: rows * width },
    (_, i) => columns[i % width][Math.floor(i / width)],
  );
  const data = {
    rows,
    offset: 0,
    totalRows: rows,
    features: columns.map((_, i) => ({ name: `f${i}` })),
    *batches(maxRows) {
      for (let first = 0; first < values.length; first += maxRows * width)
        yield values.subarray(first, first + maxRows * width);
    },
  };
  return withExecutor({ threads: 1, signal }, (executor) =>
    work(data, { executor, collective: singleProcess, regularisation, minGain: 0 }),
  );
}
