// The quick case. streams.peers.ts has the slow ones.

import { localCollectives } from "@gbt/split-core";
import { expect, test } from "vitest";
import { readTable, saveModel, streamFiles, train } from "../src/index.js";

test.each([1, 3])("a file streamed by %i processes gives the bytes of its table", async (ranks) => {
  const file = new URL("../../../examples/penguins.csv", import.meta.url);
  const options = { target: "species", rounds: 3, subsample: 0.7 };
  const expected = saveModel(await train(await readTable(file), options));
  const runs = localCollectives(ranks).map((collective) =>
    train(streamFiles(file), { ...options, collective }),
  );
  for (const model of await Promise.all(runs)) expect(saveModel(model)).toBe(expected);
});
