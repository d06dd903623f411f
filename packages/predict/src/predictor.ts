import {
  canonicalOptions,
  checkSignal,
  checkType,
  counted,
  GbtError,
  type Given,
  type OtherOptions,
  resolveParameters,
  show,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { sayingOnce } from "@gbt/core/internal";
import {
  type ConformOptions,
  conform,
  DMatrix,
  type MatrixData,
  SparseTable,
  type TableLike,
} from "@gbt/dmatrix";
import { checkBaseMargins, Tally, withOneIndexBase } from "@gbt/dmatrix/internal";
import {
  checkModel,
  type Model,
  type Output,
  outputWidth,
  type PredictOptions,
  type Rounds,
  treesIn,
} from "@gbt/model";
import { runtimeParameters } from "@gbt/runtime";
import {
  allocateResults,
  baseMarginsOf,
  type EncodedRows,
  type ResultArray,
} from "./encoded-rows.js";
import { predictEncoded } from "./predict-encoded.js";
import { recodedModel } from "./recoded-model.js";

/** The options of every function that takes a model and rows. */
export interface PredictorOptions
  extends Omit<PredictOptions, "output">,
    Given<typeof runtimeParameters> {
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Told of categories not seen in training. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

const OPTIONS = { ...runtimeParameters, rounds: {}, strict: {}, signal: {}, onWarning: {} };

/**
 * A model and the checked options of one call: what any analysis of a model on rows starts from.
 * It encodes data once, and then predicts those rows, or changed ones, as often as is wanted.
 * It holds nothing to dispose.
 */
export class Predictor {
  readonly model: Model;
  /** All that were given, the caller's own too, under their declared names. */
  readonly options: Readonly<Record<string, unknown>>;
  /** How many of the model's trees, from the first, the `rounds` option holds. */
  readonly trees: number;
  readonly threads: number;
  readonly signal?: AbortSignal;
  readonly onWarning: WarningHandler;
  readonly #strict?: boolean;
  readonly #ownOptions: OtherOptions;
  /** Among batches: counts what is reported once, after the last. */
  #tally?: Tally;

  /** `ownOptions` declares the caller's further options, as `{ name: {} }` or as parameters. Any other is refused. */
  constructor(model: Model, options: PredictorOptions = {}, ownOptions: OtherOptions = {}) {
    checkModel(model);
    this.model = model;
    this.options = canonicalOptions(options, { ...ownOptions, ...OPTIONS });
    this.threads = resolveParameters(runtimeParameters, this.options).threads;
    const { rounds, strict, signal, onWarning = warnOnConsole }: PredictorOptions = this.options;
    checkType("strict", strict, "boolean");
    checkType("onWarning", onWarning, "function");
    checkSignal(signal);
    this.trees = treesIn(model, rounds);
    this.signal = signal;
    this.onWarning = onWarning;
    this.#strict = strict;
    this.#ownOptions = ownOptions;
  }

  /** The same, but for these options, which go by their declared names. */
  with(changes: PredictorOptions & Readonly<Record<string, unknown>>): Predictor {
    const changed = new Predictor(this.model, { ...this.options, ...changes }, this.#ownOptions);
    changed.#tally = this.#tally;
    return changed;
  }

  /**
   * Reads data as the model's training rows were read. Labels and weights are read only with
   * `labelled: true`. With `recode: undefined` the rows hold the numbers given, rounded to float32.
   */
  encode(data: DMatrix | TableLike, options: Partial<ConformOptions> = {}): EncodedRows {
    const { model } = this;
    const hasDigits = !(data instanceof DMatrix || data instanceof SparseTable);
    const view =
      hasDigits && !("recode" in options) && model.rules.precision === "float64" && !model.linear
        ? recodedModel(model)
        : undefined;
    const all = {
      labelled: false,
      ...model.rules,
      strict: this.#strict,
      onWarning: this.onWarning,
      tally: this.#tally,
      recode: view?.recode,
      ...options,
    };
    const rows = conform(data, model.schema, all);
    checkBaseMargins(rows, model.outputs);
    return { model: view?.model ?? model, rows, recode: all.recode };
  }

  /**
   * Predicts what `encode` gave, or a matrix that has the model's schema already, from the first
   * `trees` trees. The result is row-major, and a class comes as its index in `model.classes`.
   */
  async predict(
    data: EncodedRows | MatrixData,
    output: Output = this.model.defaultOutput,
    trees = this.trees,
  ): Promise<ResultArray> {
    const encoded = (data as EncodedRows)?.model
      ? (data as EncodedRows)
      : { model: this.model, rows: data as MatrixData };
    checkFit(encoded, trees);
    // Intervals are refused for a count of rounds, as by `model.predict`.
    const rounds =
      trees === this.trees ? this.options.rounds : (encoded.model.trees[trees - 1]?.round ?? 0);
    outputWidth(encoded.model, { output, rounds: rounds as Rounds });
    return predictEncoded(encoded, output, trees, this);
  }

  /**
   * Gives each batch with what `work` makes of it. `work` is handed a predictor with which each
   * warning comes once, and those that count rows come after the last batch.
   */
  async *batches<Batch, Values>(
    batches: AsyncIterable<Batch> | Iterable<Batch>,
    work: (batch: Batch, predictor: Predictor) => Promise<Values>,
  ): AsyncGenerator<{ batch: Batch; values: Values }> {
    const { schema, rules } = this.model;
    const shared = this.with({ onWarning: sayingOnce(this.onWarning) });
    shared.#tally = new Tally();
    for await (const batch of withOneIndexBase(batches, schema, rules))
      yield { batch, values: await work(batch, shared) };
    shared.#tally.report(this.onWarning);
  }

  /** Zeros for `width` results a row, in the precision of the model's own. */
  allocate(rows: number, width: number): ResultArray {
    return allocateResults(this.model, rows, width);
  }

  /** The rows' own base margins, if they have any, as exactly as the model adds them. */
  baseMargins(rows: MatrixData): ResultArray | undefined {
    return baseMarginsOf({ model: this.model, rows });
  }
}

/** The kernels check no bounds. */
function checkFit({ model, rows }: EncodedRows, trees: number): void {
  const needed = model.schema.features.length;
  if (rows instanceof DMatrix || !(rows?.schema?.features.length >= needed)) {
    throw new GbtError(
      "INVALID_SHAPE",
      `Expected encoded rows of ${counted(needed, "feature")}. Pass the data through encode() first.`,
    );
  }
  if (!Number.isInteger(trees) || trees < 0 || trees > model.trees.length) {
    throw new GbtError(
      "INVALID_PARAMETER",
      `trees must be a count from 0 to ${model.trees.length}, but it is ${show(trees)}.`,
    );
  }
}
