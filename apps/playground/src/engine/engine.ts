import {
  type FitOptions,
  type FitSummary,
  featureImportance,
  fit,
  type Model,
  readTable,
  saveModel,
  type Table,
} from "@gbt/kit";
import { type Explanation, explainRow } from "./explanation.js";
import { type Preview, previewOf } from "./preview.js";
import { rethrowSpelled, spellingTo } from "./spelling.js";

export type Choices = Pick<
  FitOptions,
  | "target"
  | "features"
  | "ignore"
  | "categorical"
  | "missing"
  | "dropInvalidRows"
  | "objective"
  | "split"
>;
export type Progress = Parameters<NonNullable<FitOptions["onProgress"]>>[0];

export interface Result {
  readonly summary: FitSummary;
  readonly rows: number;
  readonly rounds: number;
  readonly seconds: number;
  readonly importance: ReturnType<typeof featureImportance>;
  readonly file: Blob;
}

/** Holds one table and its model. Opening or training abandons whatever was under way. */
export class Engine {
  #job = new AbortController();
  #table?: Table;
  #model?: Model;

  async open(file: File, onWarning: (message: string) => unknown): Promise<Preview> {
    const signal = this.#begin();
    this.#table = undefined;
    const table = await readTable(file, {
      signal,
      onWarning: spellingTo(onWarning),
    }).catch(rethrowSpelled);
    signal.throwIfAborted();
    this.#table = table;
    return previewOf(table);
  }

  async train(
    choices: Choices,
    onProgress: (progress: Progress) => unknown,
    onWarning: (message: string) => unknown,
  ): Promise<Result> {
    const signal = this.#begin();
    const table = this.#table;
    if (!table) throw new Error("Choose a file first.");
    const started = performance.now();
    const model = await fit(table, {
      ...choices,
      signal,
      // Training does not wait for the page to answer.
      onProgress: (progress) => void onProgress(progress),
      onWarning: spellingTo(onWarning),
    }).catch(rethrowSpelled);
    signal.throwIfAborted();
    this.#model = model;
    return {
      summary: model.summary,
      rows: table.rows,
      rounds: model.rounds,
      seconds: (performance.now() - started) / 1000,
      importance: featureImportance(model),
      file: new Blob([saveModel(model)], { type: "application/json" }),
    };
  }

  /** `row` counts from 0. */
  explain(row: number): Promise<Explanation> {
    if (!this.#table || !this.#model) throw new Error("Train a model first.");
    return explainRow(this.#model, this.#table.slice(row, row + 1));
  }

  cancel(): void {
    this.#job.abort();
  }

  #begin(): AbortSignal {
    this.cancel();
    this.#job = new AbortController();
    this.#model = undefined;
    return this.#job.signal;
  }
}
