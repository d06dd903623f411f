import {
  type FitOptions,
  type FitSummary,
  fit,
  type MetricName,
  type Model,
  type Output,
  readModel,
  report,
  type Table,
} from "@gbt/kit";
import { type Explanation, explainRow } from "./explanation.js";
import { type ExportFormat, exportFile, modelFile } from "./exports.js";
import { factsOf, type ModelFacts } from "./facts.js";
import { type LabelFormat, labelFormatOf } from "./label-format.js";
import { type OnWarning, type Outcome, outcomeOf, QUIET } from "./outcome.js";
import { predictionsFile } from "./predictions.js";
import { type ColumnPreview, isLabelled, previewColumns, type Typing } from "./preview.js";
import {
  type ModelWithRows,
  type NewRows,
  readRowsFor,
  type Scored,
  scoreRows,
} from "./scoring.js";
import { checkReadable, LastResult, type Source, tableIn, withOwnNotations } from "./tables.js";
import { type Labels, labelsOf, suggestTarget } from "./target.js";

export type Progress = Parameters<NonNullable<FitOptions["onProgress"]>>[0];

export interface Preview {
  readonly rows: number;
  /** None, if the file says itself what to predict. */
  readonly columns: readonly ColumnPreview[];
  readonly target?: string;
  readonly labels?: Labels;
}

interface StoredModel {
  readonly model: Model & { readonly summary?: FitSummary };
  /** The rows that it was fitted to, if that was here. */
  readonly table?: Table;
  readonly labelFormat: LabelFormat;
}

/** Holds the tables and the models. The page numbers the models, and no call drops one but `forget`. */
export class Engine {
  readonly #training = new LastResult<Table>();
  readonly #scoring = new LastResult<ModelWithRows>();
  readonly #models = new Map<number, StoredModel>();
  #run = { job: new AbortController(), stopping: false };

  /** A `target` that the table lacks gives way to a suggestion. */
  preview(source: Source, typing: Typing, target?: string): Promise<Outcome<Preview>> {
    return outcomeOf(async (onWarning) => {
      const table = await this.#table(source, onWarning);
      const { rows } = table;
      if (isLabelled(table))
        return { rows, columns: [], labels: labelsOf(table, undefined, [], {}) };
      const columns = previewColumns(table, typing, onWarning);
      const chosen =
        target !== undefined && table.has(target) ? target : suggestTarget(table, columns, typing);
      return { rows, columns, target: chosen, labels: labelsOf(table, chosen, columns, typing) };
    });
  }

  /** Abandons any run that is under way. */
  train(
    id: number,
    source: Source,
    options: FitOptions,
    show: (progress: Progress) => unknown,
  ): Promise<Outcome<ModelFacts>> {
    this.cancel();
    const run = { job: new AbortController(), stopping: false };
    this.#run = run;
    return outcomeOf(async (onWarning) => {
      const table = withOwnNotations(await this.#table(source, QUIET.onWarning));
      let last: Progress | undefined;
      const model = await fit(table, {
        ...options,
        report: true,
        signal: run.job.signal,
        onWarning,
        onProgress(progress) {
          last = progress;
          // Training does not wait for the page to answer.
          show(progress);
          return run.stopping ? "stop" : undefined;
        },
      });
      const { suggestion } = model.summary;
      if (suggestion) onWarning(suggestion.message, suggestion);
      const facts = this.#store(id, model, table);
      // A blend has no curve of its own.
      const member = last && {
        subject: `${last.metric} of the last member on held-out rows`,
        scores: last.curve,
      };
      return { ...facts, curve: facts.curve ?? member };
    });
  }

  /** Ends the run with the model so far, which has at least one round. */
  stop(): void {
    this.#run.stopping = true;
  }

  cancel(): void {
    this.#run.job.abort();
  }

  open(
    id: number,
    file: File,
    options: Parameters<typeof readModel>[1],
  ): Promise<Outcome<ModelFacts>> {
    return outcomeOf(async () => {
      await checkReadable(file);
      return this.#store(id, await readModel(file, options));
    });
  }

  forget(id: number): void {
    this.#models.delete(id);
  }

  score(id: number, source: NewRows): Promise<Outcome<Scored>> {
    return outcomeOf(async (onWarning) => {
      const { summary } = this.#stored(id).model;
      const metrics = summary && (Object.keys(summary.scores) as MetricName[]);
      const withRows = await this.#withRows(id, source, onWarning);
      return scoreRows(withRows, { ...source.labelling, metrics }, onWarning);
    });
  }

  predictions(
    id: number,
    source: NewRows,
    output: Output,
    keep: readonly string[],
  ): Promise<Outcome<Blob>> {
    return outcomeOf(async () => {
      const { model, table } = await this.#withRows(id, source);
      return predictionsFile(model, table, output, keep);
    });
  }

  /** `row` counts from 0, in `source` or else in the model's training file. */
  explain(id: number, row: number, source?: NewRows): Promise<Outcome<Explanation>> {
    return outcomeOf(async () => {
      const { model, table, labelFormat } = await this.#withRows(id, source);
      return explainRow(model, table.slice(row, row + 1), labelFormat, source?.labelling?.target);
    });
  }

  save(id: number): Promise<Outcome<Blob>> {
    return outcomeOf(async () => modelFile(this.#stored(id).model));
  }

  export(id: number, format: ExportFormat, options: object): Promise<Outcome<Blob>> {
    return outcomeOf(async (onWarning) =>
      exportFile(this.#stored(id).model, format, { ...options, onWarning }),
    );
  }

  /** A model that was fitted here is reported on its held-out rows, and any other on those of `source`. */
  report(id: number, source?: NewRows): Promise<Outcome<Blob>> {
    return outcomeOf(async () => {
      const { model, table } = await this.#withRows(id, source);
      const html = await report(model, source && table, { ...source?.labelling, ...QUIET });
      return new Blob([html], { type: "text/html" });
    });
  }

  #store(id: number, model: StoredModel["model"], table?: Table): ModelFacts {
    const labelFormat = labelFormatOf(model, table);
    this.#models.set(id, { model, table, labelFormat });
    return factsOf(model, labelFormat, model.summary);
  }

  #stored(id: number): StoredModel {
    return this.#models.get(id) as StoredModel;
  }

  #table({ id, file, reading }: Source, onWarning: OnWarning): Promise<Table> {
    return this.#training.get([id, reading], onWarning, (own) =>
      tableIn(file, { ...reading, onWarning: own }),
    );
  }

  async #withRows(
    id: number,
    source?: NewRows,
    onWarning: OnWarning = QUIET.onWarning,
  ): Promise<ModelWithRows> {
    const stored = this.#stored(id);
    if (!source) return stored as ModelWithRows;
    return this.#scoring.get([id, source.id, source.reading], onWarning, (own) =>
      readRowsFor(stored, source, own),
    );
  }
}
