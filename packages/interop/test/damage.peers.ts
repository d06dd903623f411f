import { shapValues } from "@gbt/explain";
import { predictMatrix } from "@gbt/predict";
import { test } from "vitest";
import { toTypeScript, toXGBoost } from "../src/index.js";
import { expectSoundOrRefused, SOURCES } from "./damage.js";

const quiet = { onWarning() {} };

test.each(SOURCES)(
  "whatever loads of a damaged %s can be used in every way",
  (_, bytes) =>
    expectSoundOrRefused(bytes, 600, async (model) => {
      const names = [
        ...model.schema.features.map(({ name }) => name),
        ...(model.schema.baseMarginColumns ?? []),
      ];
      const rows = [null, 1].map((cell) => Object.fromEntries(names.map((name) => [name, cell])));
      toTypeScript(model, quiet);
      await predictMatrix(model, rows, { ...quiet, threads: 1 });
      await shapValues(model, rows, { ...quiet, threads: 1 });
      toXGBoost(model, quiet);
    }),
  600_000,
);
