// Orders with categories, dates and text, for the tests of derived features and the presets.
// The root has no link to the packages, so this names the built file.
import { random, randomKey } from "../packages/core/dist/index.js";

export const quiet = { onWarning() {} };
export const WORDS = "red green blue fast slow cheap dear broken fine large small new old".split(
  " ",
);

export function orders(count, seed = 0) {
  return Array.from({ length: count }, (_, row) => {
    const u = (name) => random(randomKey(seed, name), row);
    const [shop, town, hour] = [80 * u("shop"), 12 * u("town"), 24 * u("hour")].map(Math.floor);
    const note = [1, 2, 3, 4]
      .map((k) => WORDS[Math.floor(WORDS.length * u(`word ${k}`))])
      .join(" ");
    const at = new Date(Date.UTC(2024, 0, 1 + Math.floor(700 * u("day")), hour)).toISOString();
    const y =
      (shop % 3) +
      2 * +(hour > 11) -
      3 * +note.includes("broken") +
      (2 * u("x")) / (1 + u("z")) +
      (town % 2) +
      u("y");
    return {
      shop: u("gap") < 0.03 ? null : `s${shop}`,
      town: `t${town}`,
      at,
      note,
      x: u("x"),
      z: 1 + u("z"),
      idle: u("idle"),
      y,
    };
  });
}

export const rows = orders(500);
export const fresh = orders(300, 1);
export const odd = [
  { ...fresh[0], shop: "unseen", town: "unseen" },
  { ...fresh[1], note: "" },
  { ...fresh[2], note: null, at: null, shop: null },
  { ...fresh[3], note: "  BROKEN, 壊れた! 😀 ", at: "1969-07-20T20:17:40Z" },
  { ...fresh[4], note: 42, x: null, z: 0 },
  ...fresh,
];
export const inClasses = (some, count) =>
  some.map((row) => ({
    ...row,
    y: `class ${Math.max(0, Math.min(count - 1, Math.floor(row.y / 2)))}`,
  }));
export const treesOf = ({ trees, baseMargin, derived }) => ({ trees, baseMargin, derived });
export const quick = { target: "y", eta: 0.3, folds: 3, threads: 1, ...quiet };
