import { describe, test } from "vitest";
import { dated, fitted, hostile, imported, trained } from "./exports/cases.js";
import { DIALECTS, expectOnnxAlike, expectSqlAlike } from "./exports/engines.js";

describe.each([fitted, trained, dated, hostile, imported].map((make) => [make.name, make]))(
  "%s models",
  (_, make) => {
    let made: Promise<unknown[]>;
    const cases = () => (made ??= make());
    test("score alike in onnxruntime", async () => expectOnnxAlike(await cases()));
    test.each(DIALECTS)("score alike in %s", async (dialect) =>
      expectSqlAlike(dialect, await cases()),
    );
  },
);
