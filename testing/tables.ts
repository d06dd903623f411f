// The root has no link to the packages, so this names the built file.
import { random, randomKey } from "../packages/core/dist/index.js";

/** Columns with missing values, few and many categories, and a target of each kind. */
export function table(rows, seed = 0) {
  const column = (name, make) => {
    const key = randomKey(seed, name);
    return Array.from({ length: rows }, (_, row) => make(random(key, row), row));
  };
  const features = {
    x: column("x", (u) => u),
    gappy: column("gappy", (u) => (u < 0.2 ? null : u)),
    colour: column("colour", (u) => ["red", "green", "blue"][Math.floor(3 * u)]),
    shop: column("shop", (u) => `s${Math.floor((u * rows) / 30)}`),
    noise: column("noise", (u) => Math.round(20 * u)),
  };
  const amount = column(
    "y",
    (u, row) =>
      3 * features.x[row] + (features.gappy[row] ?? 2) + (features.colour[row] === "red") + u / 4,
  );
  return { features, amount, weights: column("w", (u) => (u < 0.1 ? 0 : 2 * u)) };
}

export const rowsOf = (columns) =>
  Object.values(columns)[0].map((_, row) =>
    Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[row]])),
  );

/** Rows from `make(draw, row)`, where each call of `draw` gives another number from 0 to 1, and `draw.bell` a roughly normal one. */
export function drawn(rows, make, seed = 0) {
  return Array.from({ length: rows }, (_, row) => {
    const key = randomKey(seed, "drawn", row);
    let calls = 0;
    const draw = () => random(key, calls++);
    draw.bell = () => 2 * (draw() + draw() + draw() - 1.5);
    return make(draw, row);
  });
}
