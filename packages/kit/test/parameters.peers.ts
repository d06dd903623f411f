import { expect, test } from "vitest";
import { checkOptions } from "../src/index.js";
import { runPython } from "./xgboost/live.mjs";

test("each of XGBoost's parameters is known, or refused as absent", () => {
  const names = runPython(new URL("xgboost/parameters.py", import.meta.url), null);
  expect(names.length).toBeGreaterThan(60);
  const unknown = names.filter((name) => {
    try {
      return !checkOptions({ [name]: null });
    } catch ({ message }) {
      return !message.includes("does not exist in gbt");
    }
  });
  expect(unknown).toEqual([]);
});
