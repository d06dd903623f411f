import { random, randomKey, singleProcess } from "@gbt/core";
import { withExecutor } from "@gbt/runtime";

export function randomStream(seed) {
  let index = 0;
  const key = randomKey(seed, "test");
  return () => random(key, index++);
}

/** Runs `work` with columns as training rows. `batchRows` makes the batches smaller than asked. */
export function withRows(
  { columns, levels = [], weights, threads = 1, batchRows = Infinity, ...rest },
  work,
) {
  const rows = columns[0].length;
  const values = Float32Array.from(
    { length: rows * columns.length },
    (_, i) => columns[i % columns.length][Math.floor(i / columns.length)],
  );
  const data = {
    rows,
    offset: 0,
    totalRows: rows,
    weights,
    features: columns.map((_, i) => ({ name: `f${i}`, levels: levels[i] })),
    async *batches(maxRows) {
      const step = Math.min(maxRows, batchRows) * columns.length;
      for (let first = 0; first < values.length; first += step)
        yield values.subarray(first, first + step);
    },
  };
  return withExecutor({ threads }, (executor) =>
    work(data, { executor, collective: singleProcess, ...rest }),
  );
}
