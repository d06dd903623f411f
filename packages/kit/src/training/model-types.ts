// The types of a trained model, from those of its data and options. They follow the rules of
// `inferTask` and `taskOf`, and widen wherever only the values could tell.
import type { ClassLabel } from "@gbt/core";
import type { ColumnOf } from "@gbt/dmatrix";
import type { Cell, Prediction } from "@gbt/model";
import type { ObjectiveName } from "../names/objectives.js";

type Role = "target" | "group" | "weight" | "ignore" | "foldColumn";
type Deciding = "threshold" | "falsePositiveCost" | "falseNegativeCost";
type Alpha = `${"quantile" | "expectile"}${"Alpha" | "_alpha"}`;
type Starting = "initModel" | "xgb_model" | "resume";
type ClassCount = "numClass" | "num_class";
type Reading = "features" | "categorical";
type Telling = Role | Deciding | Alpha | Starting | ClassCount | Reading | "objective";

/** Infers the options that bear on the types, and leaves a misspelled one to be found. */
export type Noted<Stated> = Pick<Stated, keyof Stated & Telling>;

/** Stands for the options where none were inferred. */
export type UnknownOptions = { readonly [Name in Telling]?: unknown };

/** What one option may be: `undefined` if it was not given. */
type Option<Stated, Name extends Telling> = Name extends keyof Stated ? Stated[Name] : undefined;

/** The columns that an option is known to name. */
type Named<Value> = Value extends readonly (infer Name)[]
  ? Named<Name>
  : Value extends string
    ? string extends Value
      ? never
      : Value
    : never;

/** One row of the data, where its type shows the columns. */
type RowOf<D> =
  string extends ColumnOf<D>
    ? Record<string, unknown>
    : D extends Iterable<infer Row> | AsyncIterable<infer Row>
      ? Row extends readonly (infer Inner)[]
        ? Inner
        : Row
      : { [Name in keyof D]: D[Name] extends ArrayLike<infer Item> ? Item : unknown };

type CellsOf<Row, Name> = Row extends unknown
  ? Name extends keyof Row
    ? Row[Name]
    : string extends Name
      ? Row[keyof Row]
      : never
  : never;

type Inputs<Row, Stated> = [Named<Option<Stated, "features">>] extends [never]
  ? Exclude<keyof Row, Named<Option<Stated, Role>>>
  : Named<Option<Stated, "features">> & keyof Row;

/** A model takes a date as text too. The columns that it does not read may be there or not. */
type InputRow<Row, Stated> = string extends keyof Row
  ? Record<string, Cell | ArrayLike<Cell>>
  : {
      readonly [Name in Inputs<Row, Stated>]:
        | Row[Name]
        | (Date extends Row[Name] ? string : never)
        | null;
    } & { readonly [Name in Exclude<keyof Row, Inputs<Row, Stated>>]?: unknown };

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
type Currency = "$" | "€" | "£" | "¥" | "₹" | "USD" | "EUR" | "GBP" | "CHF" | "JPY";
type Month =
  "Jan" | "Feb" | "Mar" | "Apr" | "May" | "Jun" | "Jul" | "Aug" | "Sep" | "Oct" | "Nov" | "Dec";
/** Text that may be read as a number, an amount, a date or a duration. */
type Numeral =
  | `${"" | "-" | "+" | "−" | "(" | "." | " " | "P" | "PT"}${Digit}${string}`
  | `${string}${Currency | ", "}${string}${Digit}${string}`
  | `${Month | Uppercase<Month> | Lowercase<Month>}${string}${" " | "-"}${Digit}${string}`;

/** The classes that such labels can give. */
type LabelOf<Cells> = unknown extends Cells
  ? ClassLabel
  : Cells extends null | undefined | ""
    ? never
    : Cells extends string
      ? Cells | (string extends Cells ? number : Cells extends Numeral ? number : never)
      : Cells extends number | boolean
        ? Cells
        : number;

/** The classes of labels that are read as text. */
type TextOf<Cells> = unknown extends Cells
  ? ClassLabel
  : Cells extends null | undefined | ""
    ? never
    : Cells extends string | number | bigint | boolean
      ? `${Cells}`
      : string;

/** Whether a list of columns surely names the target, surely does not, or may. */
type Lists<Names, Target> = Names extends undefined
  ? false
  : [Names, Target] extends [readonly [...string[], string] | readonly [] | string, Named<Names>]
    ? true
    : Target extends (Names extends readonly (infer Name)[] ? Name : Names)
      ? boolean
      : false;

/** A target in `categorical` is read as text, and so are all the labels if some are. */
type TargetLabel<Cells, IsCategorical> = Either<
  IsCategorical,
  TextOf<Cells>,
  LabelOf<Cells> | (Extract<Cells, string> extends "" ? never : TextOf<Exclude<Cells, string>>)
>;

/** Where no objective is named: text and booleans are classes, and numbers may be or not. */
type Inferred<Label> = Label extends number ? number : Label;

type Several = "multi:softprob";
type Levels = "reg:quantileerror" | "reg:expectileerror";

/** The `value` output, for each objective that the option may be. */
type ValueOf<Objective, Stated, Label> = Objective extends Several
  ? number[]
  : Objective extends "multi:softmax" | "survival:aft"
    ? number
    : Option<Stated, "target"> extends string
      ? Objective extends Levels
        ? Option<Stated, Alpha> extends number | undefined
          ? number
          : number | number[]
        : Objective extends ObjectiveName
          ? number
          : [Objective, Label, Option<Stated, ClassCount>] extends [undefined, boolean, undefined]
            ? number
            : number | number[]
      : number | number[];

type PredictionOf<Objective, Stated, Label> = Objective extends undefined
  ? Option<Stated, "target"> extends string
    ? ClassLabel extends Label
      ? Prediction
      : Inferred<Label>
    : Prediction
  : Objective extends string
    ? ValueOf<Objective, Stated, Label>
    : number | number[];

/** Whether any of these options is surely given, surely not, or either. */
type IsGiven<Stated, Name extends Telling> = [Option<Stated, Name>] extends [undefined]
  ? false
  : true extends (
        Name extends unknown
          ? undefined extends Option<Stated, Name>
            ? false
            : true
          : never
      )
    ? true
    : boolean;

type Either<Test, Yes, No> = Test extends true ? Yes : No;

type Types<Row, Stated, Label, Objective = Option<Stated, "objective">> = {
  readonly row: InputRow<Row, Stated>;
  readonly strict: false;
  readonly prediction: Either<
    IsGiven<Stated, Starting>,
    Prediction,
    Either<IsGiven<Stated, Deciding>, Label, PredictionOf<Objective, Stated, Label>>
  >;
  readonly label: Either<IsGiven<Stated, Starting>, ClassLabel, Label>;
  readonly value: Either<
    IsGiven<Stated, Starting>,
    number | number[],
    ValueOf<Objective, Stated, Label>
  >;
  readonly margin: Either<
    IsGiven<Stated, Starting>,
    number | number[],
    Objective extends "multi:softmax" ? number[] : ValueOf<Objective, Stated, Label>
  >;
};

/** The `ModelTypes` of a model trained on such data with such options. */
export type TypesOf<D, Stated> = Types<
  RowOf<D>,
  Stated,
  ClassLabel &
    (Option<Stated, "target"> extends string
      ? TargetLabel<
          CellsOf<RowOf<D>, Option<Stated, "target">>,
          Lists<Option<Stated, "categorical">, Option<Stated, "target">>
        >
      : ClassLabel)
>;
