// Compiled, never run. Each @ts-expect-error is something that must not compile.

import * as gbt from "@gbt/kit";
import {
  type ClassLabel,
  type DMatrix,
  evaluate,
  type FitOptions,
  type Model,
  type Objective,
  type Prediction,
  type Row,
  readModel,
  type Strict,
  saveModel,
  type Table,
} from "@gbt/kit";
import { loadModel } from "@gbt/model";

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function is<Expected>(): <Actual>(
  value: Actual,
  ...wrong: Same<Actual, Expected> extends true ? [] : [never]
) => void;

type State = "active" | "paused" | "gone";
interface Customer {
  id: number;
  plan: "free" | "team";
  joined: Date;
  spend: number;
  stars: 1 | 2 | 3;
  churned: boolean;
  city: string;
  size: "1" | "2";
  state: State | null;
}
declare const rows: Customer[];
declare const untyped: Row;
declare const table: Table;
declare const matrix: DMatrix;
declare const own: Objective;
declare const earlier: Model;
declare const options: FitOptions<keyof Customer>;
declare const anything: ReturnType<typeof JSON.parse>;

// @ts-expect-error The check itself tells types apart.
is<string>()("a" as State);

const model = await gbt.fit(rows, { target: "state", ignore: ["id"] });
is<State>()(model.predict(rows[0]));
is<State>()(model.predict(untyped, { rounds: 3 }));
is<State>()(model.predict({ plan: "new", other: 1 }));
is<State>()(model.predict([1, 2], { output: "class" }));
is<number[]>()(model.predict(untyped, { output: "probability" }));
is<number | number[]>()(model.predict(untyped, { output: "margin" }));
is<Prediction>()(model.predict(untyped, { output: "class" as "class" | "value" }));
is<readonly State[] | undefined>()(model.classes);
saveModel(model);
await evaluate(model, rows);

is<boolean>()((await gbt.fit(rows, { target: "churned" })).predict(untyped));
is<number>()((await gbt.fit(rows, { target: "spend" })).predict(untyped));
is<number>()((await gbt.fit(rows, { target: "joined" })).predict(untyped));
// These may be classes or numbers, and text of digits is read as numbers.
is<number>()((await gbt.fit(rows, { target: "stars" })).predict(untyped));
is<1 | 2 | 3>()((await gbt.fit(rows, { target: "stars" })).predict(untyped, { output: "class" }));
is<string | number>()((await gbt.fit(rows, { target: "city" })).predict(untyped));
is<"1" | "2" | number>()((await gbt.fit(rows, { target: "size" })).predict(untyped));
is<"a" | "b">()(
  (await gbt.fit({ x: [1, 2], y: ["a", "b"] as const }, { target: "y" })).predict(untyped),
);

// A target that is read as text gives text.
const asText = await gbt.fit(rows, { target: "stars", categorical: ["city", "stars"] });
is<"1" | "2" | "3">()(asText.predict(untyped));
is<"true" | "false">()(
  (await gbt.fit(rows, { target: "churned", categorical: "churned" })).predict(untyped),
);
is<number>()((await gbt.fit(rows, { target: "spend", categorical: ["stars"] })).predict(untyped));
declare const some: ("id" | "stars")[];
is<number>()((await gbt.fit(rows, { target: "spend", categorical: some })).predict(untyped));
is<number | "1" | "2" | "3">()(
  (await gbt.fit(rows, { target: "stars", categorical: some })).predict(untyped),
);
declare const mixed: { x: number; sure: boolean | "maybe"; month: "May 2024" | "June 2024" }[];
is<boolean | "true" | "false" | "maybe">()(
  (await gbt.fit(mixed, { target: "sure" })).predict(untyped),
);
is<number | "May 2024" | "June 2024">()(
  (await gbt.fit(mixed, { target: "month" })).predict(untyped),
);
is<number | number[]>()(
  (await gbt.fit(rows, { target: "churned", numClass: 2 })).predict(untyped, { output: "value" }),
);

const amount = await gbt.fit(table, { target: "y", objective: "reg:gamma" });
is<number>()(amount.predict(untyped));
is<number>()(amount.predict(untyped, { output: "margin" }));
is<number[]>()(amount.predict(untyped, { output: "interval" }));
// With an objective named, the default output is the value, unless there is a threshold.
const binary = { target: "churned", objective: "binary:logistic" } as const;
is<number>()((await gbt.fit(rows, binary)).predict(untyped));
is<boolean>()((await gbt.fit(rows, { ...binary, threshold: 0.3 })).predict(untyped));
is<boolean>()((await gbt.fit(rows, { ...binary, falseNegativeCost: 3 })).predict(untyped));
is<number[]>()(
  (await gbt.fit(rows, { target: "state", objective: "multi:softprob" })).predict(untyped),
);
const indexed = await gbt.fit(rows, { target: "state", objective: "multi:softmax" });
is<number>()(indexed.predict(untyped));
is<number[]>()(indexed.predict(untyped, { output: "margin" }));
const quantile = { target: "spend", objective: "reg:quantileerror" } as const;
is<number>()((await gbt.fit(rows, { ...quantile, quantileAlpha: 0.9 })).predict(untyped));
is<number | number[]>()(
  (await gbt.fit(rows, { ...quantile, quantileAlpha: [0.1, 0.9] })).predict(untyped),
);
is<number | number[]>()(
  (await gbt.fit(rows, { target: "spend", objective: own })).predict(untyped),
);
is<number | number[]>()(
  (await gbt.fit(matrix, { objective: "reg:squarederror" })).predict(untyped),
);

// Types cannot tell.
is<Prediction>()((await gbt.fit(table, { target: "y" })).predict(untyped));
is<Prediction>()((await gbt.fit(matrix)).predict(untyped));
is<Prediction>()((await gbt.fit(anything, { target: "y" })).predict(untyped));
is<Prediction>()((await gbt.fit(rows, options)).predict(untyped));
is<Prediction>()((await gbt.fit<Customer[]>(rows, { target: "state" })).predict(untyped));
is<Prediction>()((await gbt.fit(rows, { target: ["spend", "id"] })).predict(untyped));
is<Prediction>()(earlier.predict(untyped));
is<ClassLabel>()(earlier.predict(untyped, { output: "class" }));

// @ts-expect-error No such column.
await gbt.fit(rows, { target: "stat" });
// @ts-expect-error No such option.
await gbt.fit(rows, { target: "state", maxDeph: 3 });
// @ts-expect-error No such objective.
await gbt.fit(rows, { target: "spend", objective: "reg:square" });
// @ts-expect-error No such label.
model.predict(untyped) === "lost";

const small = await gbt.fit(rows, { target: "state", features: ["plan", "joined"] });
const strict: Strict<typeof small> = small;
is<State>()(strict.predict({ plan: "free", joined: "2026-01-31" }));
strict.predict({ plan: null, joined: new Date(), id: 3 });
strict.predict(rows[0]);
strict.summary.findings;
saveModel(strict);
// @ts-expect-error A misspelled category.
strict.predict({ plan: "fre", joined: null });
// @ts-expect-error A misspelled column.
strict.predict({ plan: "free", joined: null, citty: "Oslo" });
// @ts-expect-error A column is lacking.
strict.predict({ plan: "free" }, { output: "probability" });
// @ts-expect-error Nor does an untyped row pass.
strict.predict(untyped);

interface Written {
  row: { plan: "free" | "team" | null };
  strict: true;
  prediction: State;
  label: State;
  value: number[];
  margin: number[];
}
is<State>()(loadModel<Written>("").predict({ plan: "team" }));
is<number[]>()((await readModel<Written>("")).predict({ plan: null }, { output: "margin" }));
is<Prediction>()(loadModel("").predict(untyped));
saveModel(loadModel<Written>(""));
// @ts-expect-error A misspelled category.
loadModel<Written>("").predict({ plan: "tem" });
