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
import {
  type ConformOptions,
  conform,
  DMatrix,
  type MatrixData,
  type TableLike,
} from "@gbt/dmatrix";
import {
  checkBaseMargins,
  checkCellCount,
  SparseTable,
  Tally,
  withOneIndexBase,
} from "@gbt/dmatrix/internal";
import { checkModel, type Model, type PredictOptions, treesIn } from "@gbt/model";
import { needsFloat64 } from "@gbt/model/internal";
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

/** Row-major results. They are float64 only for a model whose target needed an origin. */
export type Results = Float32Array | Float64Array;

export function allocateResults({ rules }: Model, rows: number, width: number): Results {
  checkCellCount(rows, width);
  return new (needsFloat64(rules) ? Float64Array : Float32Array)(rows * width);
}

/** Each row's base margins, as exactly as the model adds them. */
export function baseMarginsOf({ model, rows }: Encoded): Results | undefined {
  return (needsFloat64(model.rules) && rows.exactBaseMargins) || rows.baseMargins;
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
