// What every call that takes a model and rows shares.
import {
  canonicalOptions,
  checkSignal,
  checkType,
  type Given,
  resolveParameters,
  type WarningHandler,
  warnOnConsole,
} from "@gbt/core";
import { sayingOnce } from "@gbt/core/internal";
import { type ConformOptions, conform, DMatrix, type TableLike } from "@gbt/dmatrix";
import { checkBaseMargins, SparseTable, Tally, withOneIndexBase } from "@gbt/dmatrix/internal";
import { checkModel, type Model, type Output, type PredictOptions, treesIn } from "@gbt/model";
import { runtimeParameters } from "@gbt/runtime/internal";
import type { EncodedRows, ResultArray } from "./encoded-rows.js";
import { predictEncoded as predict } from "./predict-encoded.js";
import { recodedModel } from "./recoded-model.js";

export interface RowsOptions
  extends Omit<PredictOptions, "output">,
    Given<typeof runtimeParameters> {
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Told of categories not seen in training. Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

export interface Request {
  /** All the options, under their own names. */
  readonly named: Record<string, unknown>;
  /** How many of the model's trees to use. */
  readonly trees: number;
  readonly threads: number;
  readonly strict?: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning: WarningHandler;
  readonly tally?: Tally;
}

const OPTIONS = { ...runtimeParameters, rounds: {}, strict: {}, signal: {}, onWarning: {} };

/** `more` declares the caller's own options. */
export function requestOf(model: Model, options: RowsOptions, more: object = {}): Request {
  checkModel(model);
  const named = canonicalOptions(options, { ...more, ...OPTIONS });
  const { threads } = resolveParameters(runtimeParameters, named);
  const { rounds, strict, signal, onWarning = warnOnConsole }: RowsOptions = named;
  checkType("strict", strict, "boolean");
  checkType("onWarning", onWarning, "function");
  checkSignal(signal);
  return { named, trees: treesIn(model, rounds), threads, strict, signal, onWarning };
}

export type Results = ResultArray;
export type Encoded = EncodedRows;

export function predictEncoded(
  encoded: Encoded,
  output: Output,
  request: Request,
): Promise<Results> {
  return predict(encoded, output, request.trees, request);
}

export function encode(
  model: Model,
  data: DMatrix | TableLike,
  { strict, onWarning, tally }: Request,
  labels: Partial<ConformOptions> = {},
): Encoded {
  const hasDigits = !(data instanceof DMatrix || data instanceof SparseTable);
  const view =
    hasDigits && !("recode" in labels) && model.rules.precision === "float64" && !model.linear
      ? recodedModel(model)
      : undefined;
  const options = {
    labelled: false,
    ...model.rules,
    strict,
    onWarning,
    tally,
    recode: view?.recode,
    ...labels,
  };
  const rows = conform(data, model.schema, options);
  checkBaseMargins(rows, model.outputs);
  return { model: view?.model ?? model, rows, recode: options.recode };
}

/** Gives each batch with its result. Each warning comes once, and those that count come at the end. */
export async function* eachBatch<Batch>(
  { schema, rules }: Model,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  request: Request,
  work: (batch: Batch, request: Request) => Promise<Results>,
): AsyncGenerator<{ batch: Batch; values: Results }> {
  const tally = new Tally();
  const onWarning = sayingOnce(request.onWarning);
  for await (const batch of withOneIndexBase(batches, schema, rules))
    yield { batch, values: await work(batch, { ...request, tally, onWarning }) };
  tally.report(request.onWarning);
}
