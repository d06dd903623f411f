import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { Choices } from "../src/options/choices.js";
import { commandOf } from "../src/options/command.js";
import { TRAINING } from "../src/options/declarations.js";
import { fitOptions } from "../src/options/training.js";

test("fit is given no tick or type of a column that has no use for it", () => {
  const choices = new Choices("training", TRAINING);
  choices.columns = new Map(["y", "w", "a", "b"].map((name) => [name, "number"]));
  const stated = { target: "y", weight: "w" };
  choices.change({
    ...stated,
    ignore: ["y", "a"],
    categorical: ["y", "w", "a", "b"],
    text: ["a"],
    features: true,
    missingInTarget: "false",
  });
  expect(fitOptions(choices)).toEqual({
    ...stated,
    ignore: ["a"],
    categorical: ["y", "b"],
    features: ["b"],
    missingInTarget: false,
  });
});

test("a shell reads the command back as the words that were meant", () => {
  const options = {
    target: "it's $HOME",
    ignore: ["a,b", "c"],
    missing: ["-9"],
    dropInvalidRows: true,
  };
  const script = `gbt() { printf '%s\\n' "$@"; }\n${commandOf("fit", ["-my file.csv"], options)}`;
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(
    "fit\n./-my file.csv\n--target\nit's $HOME\n--ignore\na\\,b,c\n--missing=-9\n--drop-invalid-rows\n",
  );
});
