import { random, randomKey } from "@gbt/core";
import { binningOf } from "@gbt/split-hist/internal";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { largestBuffer, watchedAdapter } from "../../../testing/gpu-adapters.js";
import { Session } from "../src/device/session.js";
import { uploadBins } from "../src/rows/device-bins.js";
import { rowShaders } from "../src/rows/tree-rows.js";
import { FetchedHistograms } from "../src/runs/fetched-histograms.js";
import { goesRight, histogramOf, widen } from "./plain.js";
import { withRows } from "./setup.js";

const OUTPUTS = 3;
const SCALE = 2 ** 45;

/** 2,500 bins are more than fit in a workgroup's storage. */
const features = fc.record({
  bins: fc.constantFrom(1, 2, 7, 255, 256, 300, 2500),
  hasMissing: fc.boolean(),
  categorical: fc.boolean(),
});
const scenarios = fc.record({
  seed: fc.nat(),
  rows: fc.constantFrom(1, 2, 255, 256, 2049, 9000, 9000, 34_000),
  kinds: fc.array(features, { minLength: 1, maxLength: 13, size: "max" }),
});

/** Grows a random tree, and checks every histogram and leaf against the plain twins. */
async function checkTree(passes, { features, histogramBytes }, codes, draw, arena) {
  const rows = codes[0].length;
  const below = (count) => Math.floor(draw() * count);
  const pairs = arena.allocate(Float32Array, 2 * rows);
  for (let at = 0; at < pairs.length; at += 2)
    if (draw() < 0.9) pairs.set([(2 * draw() - 1) / 2 ** below(50), draw() / 2 ** below(60)], at);
  const wide = Array.from(pairs, (value, at) => widen(value, SCALE, at % 2 === 1));
  const used = [...features.keys()].filter((i) => i === features.length - 1 || draw() < 0.8);
  await passes.startTree({ pairs, gradScale: SCALE, hessScale: SCALE }, used);

  const members = [Array.from({ length: rows }, (_, row) => row)];
  const leaves = new Set([0]);
  const build = async (nodes) => {
    const wanted = nodes.map((node) => ({
      node,
      histogram: new BigInt64Array(histogramBytes / 8).fill(-7n),
    }));
    await passes.build(wanted);
    for (const { node, histogram } of wanted) {
      for (const index of used) {
        const { bins, entries } = features[index];
        const expected = histogramOf(members[node], codes[index], bins, wide);
        const wrong = expected.findIndex((sum, i) => sum !== histogram[entries / 8 + i]);
        expect(wrong, `node ${node}, feature ${index}`).toBe(-1);
      }
    }
  };
  const split = (node) => {
    const index = below(features.length);
    const feature = features[index];
    const listed = Array.from({ length: feature.bins }, (_, i) => i).filter(() => draw() < 0.4);
    const rule = feature.cuts
      ? below(feature.bins + 1)
      : { side: draw() < 0.5 ? "left" : "right", codes: listed };
    const how = { feature, rule, missingLeft: draw() < 0.5 };
    const [left, right] = [false, true].map((side) => {
      members.push(members[node].filter((row) => goesRight(codes[index][row], how) === side));
      leaves.add(members.length - 1);
      return members.length - 1;
    });
    leaves.delete(node);
    passes.split({ node, left, right }, how);
    return [left, right];
  };

  await build([0]);
  // Some children are never built, and some nodes are split only in a later step.
  let open = [0];
  for (let step = below(6); step > 0; step--) {
    const families = open.filter(() => draw() < 0.85).map(split);
    const searched = families.filter(() => draw() < 0.85);
    await build(searched.flatMap((both) => (draw() < 0.3 ? both : [both[below(2)]])));
    open = [...open.filter((node) => leaves.has(node)), ...searched.flat()];
  }

  const margins = Float32Array.from({ length: rows * OUTPUTS }, draw);
  const expected = margins.slice();
  const output = below(OUTPUTS);
  const values = Array.from(leaves, (node) => ({ node, value: draw() - 0.5 }));
  for (const { node, value } of values)
    for (const row of members[node]) expected[row * OUTPUTS + output] += Math.fround(value);
  await passes.addLeaves(values, margins, output, OUTPUTS);
  expect(margins.findIndex((margin, i) => margin !== expected[i])).toBe(-1);
}

test.each([
  ["the adapter's own limits", {}],
  [
    "small buffers, little workgroup storage and short dispatches",
    {
      maxStorageBufferBindingSize: 50_000,
      maxComputeWorkgroupStorageSize: 16_384,
      maxComputeWorkgroupsPerDimension: 7,
    },
  ],
])("routing, histograms and leaves equal their plain twins, under %s", async (_, limits) => {
  const seen = await watchedAdapter({ limits });
  const session = await Session.open();
  onTestFinished(() => session.close());
  await session.compile(rowShaders(session.limits));
  const check = async ({ seed, rows, kinds }) => {
    const key = randomKey(seed, "test");
    let index = 0;
    const draw = () => random(key, index++);
    const codes = kinds.map(({ bins, hasMissing }) =>
      Array.from({ length: rows }, () =>
        hasMissing && draw() < 0.2 ? bins : Math.floor(draw() * bins),
      ),
    );
    const binnings = kinds.map(({ bins, hasMissing, categorical }) => {
      const inner = Float32Array.from({ length: bins - 1 }, (_, i) => i + 1);
      return categorical ? { bins, hasMissing } : binningOf(inner, bins - 1, hasMissing);
    });
    const columns = codes.map((own, i) => own.map((code) => (code === kinds[i].bins ? NaN : code)));
    await withRows(columns, async (data, { executor }) => {
      const bins = await uploadBins(data, binnings, 1, session, executor);
      const passes = new FetchedHistograms(bins, session, { executor });
      for (let tree = 0; tree < 2; tree++)
        await checkTree(passes, bins.layout, codes, draw, executor.arena);
    });
  };
  await fc.assert(fc.asyncProperty(scenarios, check), { numRuns: 20, endOnFailure: true });
  expect(largestBuffer(seen)).toBeLessThanOrEqual(limits.maxStorageBufferBindingSize ?? Infinity);
});
