import { expect } from "vitest";

/** They agree to 1e-5 of the largest, or of 1. */
export function expectClose(actual, expected, label?) {
  expect(actual.length, label).toBe(expected.length);
  const size = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const error = expected.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
  expect(error / size, label).toBeLessThan(1e-5);
}
