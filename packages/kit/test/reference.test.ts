import { expect, test } from "vitest";
import { parameters } from "../src/index.js";

test("the parameter reference follows the declarations", async () => {
  const rows = Object.entries(parameters).map(
    ([name, { spellings, range, help, default: usual = "" }]) => {
      const others = spellings.filter(
        (spelling) => spelling.includes("_") || (spelling !== name && !/[A-Z]/.test(spelling)),
      );
      const cells = [
        `\`${name}\``,
        others.map((other) => `\`${other}\``).join(", "),
        usual,
        range.replaceAll('"', "`"),
        help,
      ];
      return `| ${cells.join(" | ")} |`;
    },
  );
  const page = [
    "# Parameters",
    "",
    "<!-- Written by packages/kit/test/reference.test.ts from the declarations. -->",
    "",
    "Names and defaults are XGBoost's: camelCase in TypeScript, and kebab-case on the command line.",
    "XGBoost's own spellings work in both, so a Python dict can be pasted. Any other name is refused.",
    "",
    "| Name | Also | Default | Values | Meaning |",
    "|---|---|---|---|---|",
    ...rows,
    "",
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../../../docs/parameters.md");
});
