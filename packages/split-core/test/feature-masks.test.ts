import { random } from "@gbt/core";
import { extendKey, sampledQuery } from "@gbt/core/internal";
import { withExecutor } from "@gbt/runtime";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FeatureMasks } from "../src/feature-masks.js";

test("a node's mask holds its features, or the lowest draws of its sample", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.constantFrom(6, 64, 301),
      fc.constantFrom(1, 2),
      (key, columns, threads) =>
        withExecutor({ threads }, async (executor) => {
          const all = [...Array(columns).keys()];
          const some = all.filter((feature) => feature % 3 > 0);
          const samples = [all, some, some].map((from, index) => ({
            from,
            count: 1 + ((key + index) % (from.length - 1)),
            key,
            index,
          }));
          const lowest = ({ from, count, index }) => {
            const drawOf = (feature) => random(extendKey(key, index), feature);
            return from
              .toSorted((a, b) => drawOf(a) - drawOf(b))
              .slice(0, count)
              .sort((a, b) => a - b);
          };
          const queries = samples.map((sample) =>
            sampledQuery({}, sample, () => expect.fail("It was listed.")),
          );
          const [none, ...masks] = await new FeatureMasks(executor, columns).draw([
            { features: all },
            { features: some },
            ...queries,
          ]);
          const memory = new Uint8Array(executor.arena.allocate(Uint8Array, 0).buffer);
          expect(none).toBe(0);
          expect(masks.map((mask) => all.filter((feature) => memory[mask + feature]))).toEqual([
            some,
            ...samples.map(lowest),
          ]);
        }),
    ),
    { numRuns: 20 },
  ));
