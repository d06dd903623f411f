// The words that are written for the shaders, read as the shaders read them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { batchesOf } from "../src/rows/batches.js";
import { sectionsOf } from "../src/rows/sections.js";
import { jobTable, ruleTables } from "../src/rows/tables.js";
import { AnswerReader } from "../src/search/answers.js";
import { NONE } from "../src/shaders/layout.js";
import { ANSWER, FLAG } from "../src/shaders/search-layout.js";
import { goesRight } from "./plain.js";

const commands = { table: (words) => Uint32Array.from(words) };

test("batches keep the order, are full, and pass the room only with one item", () => {
  expect(batchesOf([2, 3, 1, 9, 0, 5, 1], 5, (size) => size)).toEqual([
    [2, 3],
    [1],
    [9],
    [0, 5],
    [1],
  ]);
});

test("rules send each code to the side that its split names", () => {
  const splits = fc.integer({ min: 1, max: 70 }).chain((bins) =>
    fc.record({
      feature: fc.constant({ bins, cell: 3, shift: 8, mask: 255 }),
      missingLeft: fc.boolean(),
      rule: fc.oneof(
        fc.nat(bins),
        fc.record({
          side: fc.constantFrom("left", "right"),
          codes: fc.uniqueArray(fc.nat(bins - 1)),
        }),
      ),
    }),
  );
  const check = (all) => {
    const branches = all.map((how) => ({ how, left: 4, right: 5 }));
    const { rules, sides } = ruleTables(commands, [...branches, 1.5]);
    all.forEach((how, i) => {
      const [cell, shift, mask, firstRight, rightCount, side, ...children] = rules.slice(
        8 * i,
        8 * i + 8,
      );
      const codes = Array.from({ length: how.feature.bins + 1 }, (_, code) => code);
      const isRight = (code) =>
        side === NONE
          ? (code - firstRight) >>> 0 < rightCount
          : ((sides[side + (code >> 5)] >> code) & 1) === 1;
      expect([cell, shift, mask, ...children]).toEqual([3, 8, 255, 4, 5]);
      expect(codes.map(isRight)).toEqual(codes.map((code) => goesRight(code, how)));
    });
    expect([...rules.slice(-2)]).toEqual([NONE, 0x3fc0_0000]);
  };
  fc.assert(fc.property(fc.array(splits, { maxLength: 4 }), check), { numRuns: 60 });
});

test("a shard's jobs number their tiles on from each other, past those without rows", () => {
  const shards = [
    { firstRow: 0, rows: 50 },
    { firstRow: 50, rows: 30 },
  ];
  const jobs = [
    [0, 21],
    [21, 21],
    [21, 30],
  ].map(([start, end], split) => ({
    places: { half: 1, starts: [0, start], ends: [0, end] },
    split,
    side: 2,
    histogram: 100 * split,
  }));
  const { words, tiles } = jobTable(jobs, { shards, rowCells: 7, offset: 1000 }, 1, 2, 10);
  expect(tiles).toBe(4);
  expect(words).toEqual(
    [
      [3, 4, 7, 1050, 60],
      [0, 0, 21, 1, 2, 2, 0],
      [3, 21, 21, 1, 6, 2, 100],
      [3, 21, 30, 1, 10, 2, 200],
    ].flat(),
  );
});

test("sections fit in a buffer and slabs in a workgroup, and they place each used feature once", () => {
  const limits = { bufferBytes: 40_000, localEntries: 1024 };
  const kinds = fc.array(fc.tuple(fc.constantFrom(1, 9, 256, 300, 2000), fc.boolean()), {
    maxLength: 50,
    size: "max",
  });
  const check = (all) => {
    let end = 0;
    const features = all.map(([bins], cell) => {
      end += bins + 1;
      return { bins, cell, shift: 0, mask: bins > 256 ? 65_535 : 255, firstEntry: end - bins - 1 };
    });
    const used = [...all.keys()].filter((index) => all[index][1]);
    const placed = [];
    for (const { offset, bytes, slabs, slabCount, columns } of sectionsOf(
      features,
      used,
      0,
      limits,
    )) {
      expect(bytes).toBeLessThanOrEqual(limits.bufferBytes);
      for (let slab = 0; slab < slabCount; slab++) {
        const [first, count, entries] = slabs.subarray(2 + 3 * slab);
        let filled = 0;
        for (let column = first; column < first + count; column++) {
          const [cell, , , codes, inSlab, inSection] = columns.subarray(6 * column);
          const { bins, firstEntry } = features[cell];
          placed.push(cell);
          expect([
            codes,
            inSlab,
            offset / 16 + inSection,
            16 * (inSection + codes) <= bytes,
          ]).toEqual([bins === 256 ? 256 : bins + 1, filled, firstEntry, true]);
          filled += codes;
        }
        expect([entries, count === 1 || entries <= limits.localEntries]).toEqual([filled, true]);
      }
    }
    expect(placed).toEqual(used);
  };
  fc.assert(fc.property(kinds, check), { numRuns: 30 });
});

test("an answer's words become a split, in the tree's units", () => {
  const features = [{ bins: 3, cuts: Float32Array.of(1, 2, 3) }, { bins: 9 }];
  const context = { unseenMissing: "heavier", smoothing: { catL2: 10 } };
  const reader = new AnswerReader(features, [1], context);
  const read = (feature, flags, count, codes = [], hess = 2) => {
    const words = new Int32Array(ANSWER.codes + codes.length);
    words.set(
      new Int32Array(BigInt64Array.of(-(2n ** 40n) - 2n, 2n ** 31n, 6n, 5n).buffer),
      ANSWER.left,
    );
    words.set(new Int32Array(Float64Array.of(0.1).buffer), ANSWER.gain);
    words.set([feature, flags, count, ...codes], ANSWER.feature);
    return reader.answerAt(words, 0, { grad: 0.5, hess })?.split;
  };
  expect(read(0, FLAG.metMissing, 2)).toEqual({
    feature: 0,
    rule: 2,
    missingLeft: false,
    gain: 0.1,
    left: { grad: -(2 ** 39) - 1, hess: 2 ** 32 },
    right: { grad: 3, hess: 10 },
  });
  expect(read(0, FLAG.metMissing | FLAG.missingLeft, 0)).toMatchObject({
    rule: -Infinity,
    missingLeft: true,
  });
  // No value was missing, so any that are go to the heavier side.
  expect(read(1, FLAG.listedRight, 3, [8, 0, 4])).toMatchObject({
    rule: { side: "right", codes: [0, 4, 8] },
    missingLeft: true,
    extraLambda: 10,
  });
  expect([read(NONE, 0, 0), read(0, 0, 1, [], NaN)]).toEqual([undefined, undefined]);
});
