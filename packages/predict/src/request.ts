// What every call that takes a model and rows shares.
import type { WarningHandler } from "@gbt/core";
import {
  canonicalOptions,
  checkSignal,
  checkType,
  type Given,
  resolveParameters,
  sayingOnce,
  warnOnConsole,
} from "@gbt/core/internal";
import { DMatrix, type TableLike } from "@gbt/dmatrix";
import {
  type ConformOptions,
  checkBaseMargins,
  conform,
  type MatrixData,
  SparseTable,
  Tally,
} from "@gbt/dmatrix/internal";
import type { Model, PredictOptions } from "@gbt/model";
import { checkModel, treesIn } from "@gbt/model/internal";
import { runtimeParameters } from "@gbt/runtime/internal";
import { intervalView } from "./float64.js";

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

/** Rows as the kernels read them, and the model to take them through. */
export interface Encoded {
  readonly model: Model;
  readonly rows: MatrixData;
  /** Present if the rows hold these stand-ins for the numbers given. */
  readonly recode?: ConformOptions["recode"];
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
      ? intervalView(model)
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
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  request: Request,
  work: (batch: Batch, request: Request) => Promise<Float32Array>,
): AsyncGenerator<{ batch: Batch; values: Float32Array }> {
  const tally = new Tally();
  const onWarning = sayingOnce(request.onWarning);
  for await (const batch of batches)
    yield { batch, values: await work(batch, { ...request, tally, onWarning }) };
  tally.report(request.onWarning);
}
