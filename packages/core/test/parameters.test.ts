import { expect, test } from "vitest";
import { shares } from "../src/execution/ranges.js";
import { canonicalOptions, resolveParameters } from "../src/options/parameters.js";

const declared = {
  maxDepth: { type: "integer", min: 0, default: 6, help: "" },
  eta: { type: "number", aliases: ["learning_rate"], above: 0, max: 1, default: 0.3, help: "" },
  policy: { type: "choice", choices: ["depthwise", "lossguide"], help: "" },
};
const resolve = (given) => resolveParameters(declared, canonicalOptions(given, declared));

test("every spelling reaches the declared name, and defaults fill the rest", () => {
  expect(resolve({ max_depth: 3, learningRate: 0.5 })).toEqual({ maxDepth: 3, eta: 0.5 });
  expect(resolve({ learning_rate: 1, eta: 1, maxDepth: undefined, policy: null })).toEqual({
    maxDepth: 6,
    eta: 1,
  });
});

test.each([
  [{ maxDpeth: 3 }, 'Unknown parameter "maxDpeth". Did you mean "maxDepth"?'],
  [{ max_dept: 3 }, 'Did you mean "max_depth"?'],
  [{ "learning-rate": undefined }, 'Did you mean "learningRate"?'],
  [{ toString: 1 }, "Known parameters: maxDepth, eta, policy."],
  [{ eta: 0.1, learning_rate: 0.2 }, "eta (0.1) and learning_rate (0.2) are the same parameter"],
  [{ maxDepth: 2.5 }, "maxDepth must be an integer, 0 or more, but it is 2.5."],
  [{ maxDepth: "3" }, 'but it is "3"'],
  [{ eta: 0 }, "eta must be a number above 0, up to 1, but it is 0."],
  [{ eta: NaN }, "but it is NaN"],
  [{ policy: "lossguid" }, 'Did you mean "lossguide"?'],
  [7, "Options must be an object"],
])("refuses %j", (given, message) => {
  expect(() => resolve(given)).toThrow(
    expect.objectContaining({
      code: "INVALID_PARAMETER",
      message: expect.stringContaining(message),
    }),
  );
});

test("shares cover a range without gaps or empty parts", () => {
  expect(shares(7, 3)).toEqual([
    [0, 2],
    [2, 4],
    [4, 7],
  ]);
  expect(shares(2, 8)).toEqual([
    [0, 1],
    [1, 2],
  ]);
  expect(shares(0, 2)).toEqual([]);
});
