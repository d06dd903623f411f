import fc from "fast-check";
import { expect, test } from "vitest";
import { ascendingOrder } from "../src/index.js";

test("the order is that of a stable sort", () => {
  const value = fc.oneof(fc.float({ noNaN: true }), fc.constantFrom(-1, 0, 2));
  fc.assert(
    fc.property(fc.array(value), (given) => {
      // By its bits, −0 comes before 0.
      const values = Float32Array.from(given, (own) => own + 0);
      const sorted = [...values.keys()].sort(
        (a, b) => +(values[a] > values[b]) - +(values[a] < values[b]),
      );
      expect([...ascendingOrder(values)]).toEqual(sorted);
    }),
  );
});
