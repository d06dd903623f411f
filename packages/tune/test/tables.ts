import { random, randomKey } from "@gbt/core";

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

/** A month of sales. The later one has two more stores, with demands of 100 and 500, and a higher level. */
export function month(rows, later, seed = +later) {
  const demands = { a: 200, b: 250, c: 300, d: 350, e: 400, ...(later && { low: 100, high: 500 }) };
  const stores = Object.keys(demands);
  return drawn(
    rows,
    (draw) => {
      const [store, price, promoted] = [stores[Math.floor(draw() * stores.length)], draw(), draw()];
      const level = (later ? 40 : 0) + demands[store] - 80 * price + (promoted < 0.3 ? 50 : 0);
      return { store, price, promoted: promoted < 0.3, y: level + 15 * draw.bell() };
    },
    seed,
  );
}

/** Rows for every kind of derived feature. `shops` says how many there are. */
export function orders(rows, shops, seed) {
  return drawn(
    rows,
    (draw) => {
      const [shop, kind, hour] = [shops, shops / 10, 24].map((count) => Math.floor(draw() * count));
      const [a, b, broken] = [draw(), draw(), draw() < 0.3];
      return {
        shop: draw() < 0.1 ? null : `s${shop}`,
        kind: draw() < 0.1 ? null : `k${kind}`,
        at: new Date(Date.UTC(2024, 0, 1 + Math.floor(300 * draw()), hour)).toISOString(),
        a,
        b,
        note: `${broken ? "came broken" : "very fine"} item ${Math.floor(40 * draw())}`,
        y:
          ((shop * (kind + 1)) % 5) + (shop % 3) + hour / 8 + 3 * (a - b) - 2 * broken + draw() / 2,
      };
    },
    seed,
  );
}
