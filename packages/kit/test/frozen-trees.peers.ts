// The first release's trees, on a GPU and from rows that are shared among processes.

import { localCollectives } from "@gbt/split-core";
import { expect, test } from "vitest";
import { watchedAdapter } from "../../../testing/gpu-adapters.js";
import * as kit from "../src/index.js";
import { changedAmong } from "./frozen/changed.js";

const SLOW = 600_000;
const isHist = ({ options }) => options.treeMethod === "hist";

test(
  "a GPU grows the recorded trees",
  async () => {
    await watchedAdapter();
    const grow = ({ matrix, options }) => kit.train(matrix(kit), { ...options, device: "gpu" });
    const isChosen = (one) => isHist(one) && one.layout === "dense" && one.number % 2 === 0;
    expect(await changedAmong(isChosen, grow)).toEqual([]);
  },
  SLOW,
);

test(
  "three processes grow the recorded trees",
  async () => {
    const isShared = (one) => isHist(one) && one.options.objective !== "survival:cox";
    const grow = async ({ matrix, options }) => {
      const models = localCollectives(3).map((collective) =>
        kit.train(matrix(kit, collective.rank, 3), { ...options, threads: 1, collective }),
      );
      return (await Promise.all(models))[2];
    };
    expect(await changedAmong(isShared, grow)).toEqual([]);
  },
  SLOW,
);
