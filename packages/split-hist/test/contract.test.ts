import { splitFinderContract } from "@gbt/split-core";
import { afterAll, beforeAll, describe, test } from "vitest";
import { hist } from "../src/index.js";
import { PAGES } from "../src/sparse/search.js";

const tests = splitFinderContract(hist(), { exhaustiveUpTo: 256 });

describe.each([
  ["pages", 0, tests],
  ["sorted columns", 2, tests.filter(({ name }) => name.startsWith("sparse"))],
])("in %s", (_, minDensity, own) => {
  const usual = PAGES.minDensity;
  beforeAll(() => Object.assign(PAGES, { minDensity }) && undefined);
  afterAll(() => Object.assign(PAGES, { minDensity: usual }) && undefined);
  test.each(own)("$name", ({ run }) => run());
});
