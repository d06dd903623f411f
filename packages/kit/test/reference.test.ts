import { ABSENT_PARAMETERS } from "@gbt/booster/internal";
import { expect, test } from "vitest";
import { parameters } from "../src/index.js";

const DIFFERENT = [
  [["booster"], "`gblinear` is refused."],
  [["device"], "`gpu` means [WebGPU](gpu.md); `cuda` is refused."],
  [
    ["sampling_method"],
    "`gradient_based` has the same chances and weights, but other random draws. It needs a `subsample`.",
  ],
  [
    ["multi_strategy"],
    "`multi_output_tree` needs `hist` on the CPU, unless `sketchSize` is 1. Where the base score is a weighted mean, the first tree may divide categories otherwise.",
  ],
  [["verbosity"], "Only 0 and 1."],
  [
    ["subsample", "colsample_*", "rate_drop", "lambdarank_pair_method", "seed"],
    "The same rates and counts, but other random draws.",
  ],
  [
    ["colsample_bynode", "max_leaves", "grow_policy", "max_depth"],
    "They work in full under `exact` too, as do categories.",
  ],
  [
    ["max_bin"],
    "With more values than bins, the cuts are other quantiles, at [about the same loss](performance.md#accuracy). Values that fit are all kept, while XGBoost's `approx` drops some if they outnumber the rows of positive hessian.",
  ],
  [
    ["lambdarank_unbiased"],
    "The bias is [learned before training](clicks.md#position-bias), by another method, and `position` can name a column of positions.",
  ],
  [["eta"], "May be a list or a function, in place of the scheduler callback."],
  [["num_class"], "Inferred when not given."],
  [["scale_pos_weight"], "Refused where XGBoost leaves it unused."],
  [["monotone_constraints"], "Refused for a categorical feature."],
  [
    ["xgb_model"],
    "Goes on from the best round, not the last, takes the model's settings as defaults, and learns new categories.",
  ],
  [
    ["early_stopping_rounds"],
    "Prediction uses the best round by default. Under DART, later trees are dropped.",
  ],
  [["missing"], "An option of tables. In arrays, only NaN and null are missing."],
];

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
    "A setting that the chosen objective, metrics or tree method would not read is refused, unless it",
    "has its default value.",
    "",
    "## XGBoost's parameters that differ or are absent",
    "",
    "An absent one is refused by name.",
    "",
    "| Parameter | In gbt |",
    "|---|---|",
    ...[
      ...DIFFERENT,
      ...ABSENT_PARAMETERS.map(([names, advice]) => [names, `**Absent.** ${advice}`]),
    ].map(([names, text]) => `| ${names.map((name) => `\`${name}\``).join(", ")} | ${text} |`),
    "",
  ];
  await expect(page.join("\n")).toMatchFileSnapshot("../../../docs/parameters.md");
});
