import { checkType, type SplitFinder, settingsOf } from "@gbt/core";
import { assertThat, growChecked, type Scenario } from "./grow-checked.js";
import { localCollectives } from "./local-collective.js";
import { randomStream } from "./tables.js";

/** The options of `splitFinderContract`. */
export interface ContractOptions {
  /** The finder finds the very best split of features with up to this many values; 0 if it never need. Default 16. */
  readonly exhaustiveUpTo?: number;
  /** The random tables in each test of small ones. Default 25. */
  readonly tables?: number;
}

/** `run` rejects, saying what was wrong, if the finder breaks the contract. */
export interface ContractTest {
  readonly name: string;
  run(): Promise<void>;
}

const SETTINGS = {
  exhaustiveUpTo: { type: "integer", min: 0, default: 16, help: "" },
  tables: { type: "integer", min: 1, default: 25, help: "" },
} as const;
const MANY_VALUES = 3000;

/**
 * The tests that every split finder must pass, for any test runner. They check its splits against a
 * brute-force search, in whatever it declares that it supports.
 */
export function splitFinderContract(
  finder: SplitFinder,
  options: ContractOptions = {},
): ContractTest[] {
  checkType("finder.prepare", finder?.prepare ?? null, "function");
  const { exhaustiveUpTo, tables } = settingsOf(SETTINGS, options);
  const { categorical, sparse, monotone, distributed } = finder.supports ?? {};
  const few = { values: exhaustiveUpTo || 16, exhaustive: exhaustiveUpTo > 0 };
  const many = { values: MANY_VALUES, exhaustive: exhaustiveUpTo >= MANY_VALUES };
  const large: Scenario = {
    ...many,
    seed: 1,
    rows: 6000,
    columns: 9,
    depth: 4,
    categorical,
    monotone,
  };

  const grow = (scenario: Scenario): Promise<string> =>
    growChecked(finder, scenario).then(JSON.stringify, (cause) => {
      throw new Error(
        `${finder.name}, on the table ${JSON.stringify(scenario)}: ${cause?.message ?? cause}`,
        { cause },
      );
    });
  const small = (name: string, traits: Partial<Scenario>): ContractTest => ({
    name,
    async run() {
      for (let seed = 0; seed < tables; seed++) {
        const draw = randomStream(seed, name);
        const shape = {
          rows: draw.pick(1, 2, 9, 70, 400, 400),
          columns: draw.pick(1, 3, 8) * (traits.absent ? 4 : 1),
        };
        await grow({ ...few, ...shape, seed, depth: draw.pick(1, 3, 5), ...traits });
      }
    },
  });
  const alike = (name: string, others: () => Promise<string>[]): ContractTest => ({
    name,
    async run() {
      const expected = await grow(large);
      const answers = await Promise.all(others());
      assertThat(
        answers.every((answer) => answer === expected),
        () => `${finder.name} gave other splits than on one thread of one process.`,
      );
    },
  });
  const bounds = [0, 700, 700, large.rows];

  const tests = [
    small("numeric features with missing values", {}),
    categorical && small("categorical features", { categorical }),
    monotone && small("monotone constraints and bounds", { monotone, categorical }),
    sparse &&
      small("sparse rows whose absent entries are missing", {
        absent: "missing",
        categorical,
        monotone,
      }),
    sparse &&
      small("sparse rows whose absent entries are zero", { absent: "zero", categorical, monotone }),
    sparse && {
      name: "sparse rows with many values",
      async run() {
        for (const absent of ["missing", "zero"] as const)
          await grow({ ...large, columns: 30, absent });
      },
    },
    alike("the same splits on any number of threads", () => [grow({ ...large, threads: 3 })]),
    distributed &&
      alike("the same splits over several processes", () =>
        localCollectives(bounds.length - 1).map((collective, rank) =>
          grow({ ...large, share: { collective, first: bounds[rank], end: bounds[rank + 1] } }),
        ),
      ),
  ];
  return tests.filter((test) => typeof test === "object");
}
