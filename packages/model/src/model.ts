import {
  type ClassLabel,
  checkType,
  counted,
  didYouMean,
  GbtError,
  type Link,
  type Schema,
  type Settings,
  show,
  showList,
} from "@gbt/core";
import { unwrapped } from "./cells/cells.js";
import type { ModelTypes, Prediction, RowFor } from "./model-types.js";
import {
  addLinear,
  finishOutput,
  type Rounds,
  resolveOutput,
  treesIn,
  withBounds,
} from "./outputs.js";
import { treeFeatures } from "./rows/derive.js";
import { fillFeatures } from "./rows/read-row.js";
import { isPositional, namedCell, type Row } from "./rows/row.js";
import { Forest } from "./trees/forest.js";
import type { Interval, LearningCurve, ModelParts, Output, Profile, Rules, Tree } from "./types.js";

/** What to predict, and from which rounds. */
export interface PredictOptions {
  /** Default: the model's `defaultOutput`. */
  readonly output?: Output;
  /** Default "best". */
  readonly rounds?: Rounds;
  /** Refuse a category that training never saw, instead of treating it as missing. */
  readonly strict?: boolean;
}

/** The options of `model.predict`. */
export interface RowOptions extends PredictOptions {
  /** Replaces the model's base margin: one number per output. */
  readonly baseMargin?: number | readonly number[];
}

/** The same model, but a row with a misspelled column or category does not compile. */
export type Strict<Typed extends Model> = Model<
  NonNullable<Typed["~types"]> & { readonly strict: true }
> &
  Omit<Typed, keyof Model>;

type Asking<Kind extends Output | undefined> = RowOptions &
  ([Kind] extends [undefined] ? { readonly output?: undefined } : { readonly output: Kind });

const ROW_OPTIONS = ["output", "rounds", "strict", "baseMargin"];

const ARRAYS = { float32: Float32Array, float64: Float64Array };

const forests = new WeakMap<Model | Interval, Forest>();

/** The flattened trees of the model, or of its interval, built on first use. */
export function forestOf(model: Model, owner: Model | Interval = model): Forest {
  let forest = forests.get(owner);
  if (!forest) {
    forest = new Forest(owner.trees, treeFeatures(model), model.outputs, model.rules);
    forests.set(owner, forest);
  }
  return forest;
}

/** Refuses anything else in a model's place; most often, a promise that was not awaited. */
export function checkModel(model: unknown): void {
  if (model instanceof Model) return;
  throw new GbtError(
    "INVALID_MODEL",
    `Expected a model, but got ${show(model)}. Await train(), or pass saved text to loadModel().`,
  );
}

/** A trained model: plain data, with nothing to dispose. */
export class Model<Types extends ModelTypes = ModelTypes> implements ModelParts {
  /** For the type checker only: it is never there. */
  declare readonly "~types"?: Omit<Types, "strict">;
  declare readonly schema: Schema;
  declare readonly derived?: ModelParts["derived"];
  declare readonly objective: ModelParts["objective"];
  declare readonly link: Link;
  declare readonly defaultOutput: "value" | "class";
  declare readonly baseMargin: readonly number[];
  declare readonly linear?: ModelParts["linear"];
  declare readonly rules: Rules;
  declare readonly threshold?: number;
  declare readonly interval?: Interval;
  declare readonly profile?: Profile;
  declare readonly notes?: readonly string[];
  declare readonly trainedOn?: ModelParts["trainedOn"];
  declare readonly parameters: Settings;
  declare readonly bestRound?: number;
  declare readonly history: readonly LearningCurve[];
  declare readonly trees: readonly Tree[];

  /** Checks nothing, and keeps the parts: do not change them afterwards. `loadModel(saveModel(model))` checks them all. */
  constructor(parts: ModelParts) {
    Object.assign(this, parts);
  }

  /** For a classifier, the original labels, in the order of its probabilities. */
  get classes(): readonly Types["label"][] | undefined {
    return this.schema.classes;
  }

  /** Margins per row. */
  get outputs(): number {
    return this.baseMargin.length;
  }

  get rounds(): number {
    return this.trees.at(-1)?.round ?? 0;
  }

  /** Predicts one row. One output is a number (or a class), several an array. */
  predict(row: RowFor<Types>, options?: Asking<undefined>): Types["prediction"];
  predict(row: RowFor<Types>, options: Asking<"class">): Types["label"];
  predict(row: RowFor<Types>, options: Asking<"probability" | "interval">): number[];
  predict(row: RowFor<Types>, options: Asking<"value">): Types["value"];
  predict(row: RowFor<Types>, options: Asking<"margin">): Types["margin"];
  predict(row: RowFor<Types>, options: Asking<"value" | "margin" | "leaf">): number | number[];
  predict(row: RowFor<Types>, options?: RowOptions): Prediction;
  predict(row: Row, options: RowOptions = {}): Prediction {
    if (!(this instanceof Model)) {
      throw new GbtError(
        "INVALID_MODEL",
        "predict needs its model: write (row) => model.predict(row).",
      );
    }
    checkOptions(options);
    const output = resolveOutput(this, options.output, options.rounds);
    const trees = treesIn(this, options.rounds);
    const forest = forestOf(this);
    const { precision, sums } = this.rules;
    // Taken while in use, in case reading the row predicts too.
    const values = forest.spareRows.pop() ?? new ARRAYS[precision](treeFeatures(this).length);
    fillFeatures(this, row, options.strict, values);

    let result: number[];
    if (output === "leaf") {
      result = forest.leavesOf(values, trees);
    } else {
      const margins = new ARRAYS[sums](this.#baseMarginOf(row, options));
      addLinear(this, values, 0, margins, 0);
      forest.addLeaves(values, trees, margins);
      const finished = finishOutput(this, output, margins);
      result = finished.length === 1 ? [finished[0]] : [...finished];
      if (output === "interval") {
        const interval = this.interval as Interval;
        forestOf(this, interval).addLeaves(values, interval.trees.length, margins.fill(0));
        result = [...new ARRAYS[sums](withBounds(interval, result[0], margins[0]))];
      }
    }
    forest.spareRows.push(values);
    if (output === "class") return (this.classes as ClassLabel[])[result[0]];
    return result.length === 1 ? result[0] : result;
  }

  #baseMarginOf(row: Row, { baseMargin }: RowOptions): readonly number[] {
    const columns = this.schema.baseMarginColumns;
    if (baseMargin === undefined && !columns) return this.baseMargin;
    const inRow = isPositional(row) ? [] : columns;
    const given = [baseMargin ?? inRow?.map((name) => unwrapped(namedCell(row, name)))].flat();
    const finite = (value: unknown): boolean =>
      typeof value === "number" && Number.isFinite(Math.fround(value));
    if (given.length === this.outputs && given.every(finite)) return given as number[];
    throw new GbtError(
      "INVALID_BASE_MARGIN",
      `The base margin must be ${counted(this.outputs, "finite number")}, but it is ` +
        `[${showList(given)}]. Give it as the baseMargin option` +
        (columns ? `, or in the row as ${showList(columns)}.` : "."),
    );
  }
}

function checkOptions(options: RowOptions): void {
  // `rows.map(model.predict)` would pass an index here.
  if (typeof options !== "object" || options === null) {
    throw new GbtError("INVALID_PARAMETER", `Options must be an object, but got ${show(options)}.`);
  }
  for (const name in options) {
    if (ROW_OPTIONS.includes(name)) continue;
    throw new GbtError(
      "INVALID_PARAMETER",
      `Unknown option ${show(name)}.${didYouMean(name, ROW_OPTIONS)} Use ${showList(ROW_OPTIONS)}.`,
    );
  }
  checkType("strict", options.strict, "boolean");
}
