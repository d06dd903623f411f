import { DMatrix } from "@gbt/dmatrix";
import { expect, test } from "vitest";
import { DerivationPlan } from "../src/derivation-plan.js";

const data = DMatrix.dense([[1], [2]], { labels: [0, 1] });
const initModel = { parameters: { derive: "dates" } };

test("the steps are those given, or else the starting model's, which a refresh cannot change", () => {
  const stepsOf = (options) => new DerivationPlan({ initModel, ...options }).steps;
  expect([{}, { derive: "linear,pairs" }, { derive: "" }].map(stepsOf)).toEqual([
    ["dates"],
    ["pairs", "linear"],
    [],
  ]);
  expect(() => stepsOf({ derive: "pairs", refresh: true })).toThrow("keeps the features");
});

test("statistics order the categories, unless rules for dividing them are given", () => {
  const orders = (options) => new DerivationPlan(options).ordersCategories;
  expect(
    [{ derive: "categories" }, { derive: "categories", catL2: 1 }, { derive: "dates" }].map(orders),
  ).toEqual([true, false, false]);
});

test("features are derived only where asked for, from rows that are all at hand", () => {
  const isNeeded = (options, processes = 1) =>
    new DerivationPlan(options).isNeeded(data, undefined, processes);
  expect(
    [{}, { derive: "pairs" }, { initModel, refresh: true }].map((own) => isNeeded(own)),
  ).toEqual([false, true, false]);
  expect(isNeeded({ maxMemory: "1GB" }, 2)).toBe(false);
  expect(() => isNeeded({ derive: "pairs", maxMemory: "1GB" })).toThrow("cannot go with maxMemory");
  expect(() => isNeeded({ derive: "pairs" }, 2)).toThrow("cannot go with collective");
});
