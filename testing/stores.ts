import { drawn } from "./tables.js";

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
