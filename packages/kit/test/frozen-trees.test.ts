// The first release's trees. A faster or tidier engine changes none of them.
import { expect, test } from "vitest";
import * as kit from "../src/index.js";
import { changedAmong } from "./frozen/changed.js";

test("every case gives the recorded trees", async () => {
  const grow = ({ number, matrix, options }) =>
    kit.train(matrix(kit), { ...options, threads: 1 + (number % 3) });
  expect(await changedAmong(() => true, grow)).toEqual([]);
});
