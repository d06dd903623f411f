import { test } from "vitest";
import { leafRulesCase, RECORDED_LIGHTGBM_SEEDS, runLightGBM } from "./lightgbm/cases.mjs";
import { expectLightGBMs } from "./lightgbm/compare.js";

test("grows LightGBM's trees under its rules for leaves and categories, on other tables than the recorded ones", async () => {
  const cases = Array.from({ length: 200 }, (_, seed) =>
    leafRulesCase(RECORDED_LIGHTGBM_SEEDS + seed),
  );
  await expectLightGBMs(cases, runLightGBM(cases));
}, 200_000);
