import { random, randomKey } from "@gbt/core";
import { Model } from "@gbt/model";

const VALUES = [NaN, 0, 1, 2, 3];

/** Random trees on `columns` features, the last of them categorical, with covers that add up. */
export function randomModel({ seed, columns, depth, outputs = 1, linear = false }) {
  let index = 0;
  const draw = () => random(randomKey(seed, "model"), index++);
  const numbers = (length) => Array.from({ length }, () => Math.fround(draw() - 0.5));
  const trees = [1, 2, 3].map((round) => {
    const [left, depths, cover] = [[], [0], [100]];
    for (const [node, own] of depths.entries()) {
      // The last child always splits, so that one path reaches the full depth.
      const splits =
        own < depth && (node === depths.length - 1 || (depths.length < 60 && draw() < 0.5));
      const share = draw() < 0.05 ? 0 : draw();
      left.push(splits ? depths.push(own + 1, own + 1) - 2 : -1);
      if (splits) cover.push(share * cover[node], (1 - share) * cover[node]);
    }
    const feature = left.map((child) => (child < 0 ? -1 : Math.floor(columns * draw())));
    const output = round === 2 ? "all" : round % outputs;
    return {
      round,
      output,
      weight: round === 3 ? 0.5 : undefined,
      left,
      feature,
      cover,
      right: left.map((child) => (child < 0 ? -1 : child + 1)),
      threshold: left.map(() => 0.5 + Math.floor(3 * draw())),
      missingLeft: left.map(() => +(draw() < 0.5)),
      value: numbers(left.length * (output === "all" ? outputs : 1)),
      gain: left.map(() => draw()),
      categories: [...left.keys()]
        .filter((node) => feature[node] === columns - 1)
        .map((node) => ({
          node,
          side: draw() < 0.5 ? "left" : "right",
          codes: [0, 1, 2, 3].filter(() => draw() < 0.5),
        })),
    };
  });
  const model = new Model({
    schema: {
      features: Array.from({ length: columns }, (_, i) => ({
        name: `f${i}`,
        levels: i === columns - 1 ? 4 : undefined,
      })),
      named: false,
    },
    objective: { name: "random", parameters: {} },
    link: "identity",
    defaultOutput: "value",
    parameters: {},
    history: [],
    baseMargin: numbers(outputs),
    trees,
    rules: { precision: "float32", sums: "float32", unseenCategory: "missing", absent: "missing" },
    linear: linear ? { weights: numbers(columns * outputs), bias: numbers(outputs) } : undefined,
  });
  return {
    model,
    row: () => Array.from({ length: columns }, () => VALUES[Math.floor(draw() * VALUES.length)]),
  };
}
