import { expect, test } from "vitest";
// Otherwise the timer would fire while fit loads its code.
import "../src/held-out/trainer.js";
import { fit as fitTo, train } from "../src/index.js";

test.each([train, fitTo])("a timer can abort while a table is being encoded", async (learn) => {
  const column = Array.from({ length: 2000 }, (_, row) => `level ${row % 50}`);
  const columns = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`x${i}`, column]));
  // If encoding got so far, it would refuse the last column.
  const data = { y: column, ...columns, last: column.map((_, row) => (row ? row : "one")) };
  const run = learn(data, { target: "y", signal: AbortSignal.timeout(1) });
  await expect(run).rejects.toMatchObject({ name: "TimeoutError" });
});
