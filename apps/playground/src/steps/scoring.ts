// The fourth step: the model's predictions for another file.
import type { Output } from "@gbt/kit";
import { engine } from "../engine/connect.js";
import { failure } from "../engine/outcome.js";
import type { NewRows, Scored } from "../engine/scoring.js";
import type { Source } from "../engine/tables.js";
import { Choices } from "../options/choices.js";
import { commandOf } from "../options/command.js";
import { LABELLING, SCORING } from "../options/declarations.js";
import { fieldOf, refreshControls, replaceControls } from "../views/controls.js";
import { byId, element, say, tableOf, tile } from "../views/dom.js";
import { download, onPress } from "../views/download.js";
import { Notices } from "../views/notices.js";
import { offerReading } from "../views/settings.js";
import { counted } from "../wording.js";
import type { ModelStep, PageModel } from "./model.js";
import { sourceOf } from "./sources.js";

const OUTPUTS: Partial<Record<Output, string>> = {
  class: "The class",
  probability: "Each class's probability",
  interval: "The prediction and its bounds",
  value: "The prediction",
};

export class ScoringStep {
  /** The file that the current model has scored. */
  scored?: Scored & { readonly source: NewRows };
  readonly labelling: Choices = new Choices("labelling", LABELLING);
  /** Called when that has changed. */
  onChange = (): void => {};

  readonly #models: ModelStep;
  readonly #reading = new Choices("scoring", SCORING);
  readonly #notices = new Notices("scoring-notices", this.#reading, this.labelling);
  readonly #refusal = new Notices("scoring-refusal");
  readonly #output = byId<HTMLSelectElement>("output");
  readonly #keeps = byId<HTMLInputElement>("keep");
  #source?: Source;
  /** Counts the questions, so that a late answer to an old one is dropped. */
  #asked = 0;
  #answer: Promise<void> = Promise.resolve();

  constructor(models: ModelStep) {
    this.#models = models;
    offerReading("scoring-options", this.#reading);
    for (const choices of [this.#reading, this.labelling]) choices.onChange(() => this.#score());
    this.#output.onchange = () => this.#showCommand();
    this.#keeps.onchange = () => this.#showCommand();
    onPress(byId("download-predictions"), () => this.#download());
  }

  take(file: File): void {
    this.#source = sourceOf(file);
    this.#reading.reset();
    this.labelling.reset();
    refreshControls();
    byId("scoring-reading").hidden = false;
    this.#score();
  }

  refuse(message: string): void {
    this.#refusal.reveal([failure(message)]);
  }

  /** After another model has become the current one, which scores the same file. */
  update(): void {
    const { outputs } = this.#model.facts;
    this.#output.replaceChildren(...outputs.map((output) => new Option(OUTPUTS[output], output)));
    byId("scoring").hidden = false;
    // Another model may predict another column.
    this.labelling.reset();
    refreshControls();
    this.#score();
  }

  /** The scored file, once any that is under way is done. */
  async settled(): Promise<NewRows | undefined> {
    for (let last: Promise<void> | undefined; last !== this.#answer; await last)
      last = this.#answer;
    return this.scored?.source;
  }

  get #model(): PageModel {
    return this.#models.current as PageModel;
  }

  #score(): void {
    this.#answer = this.#ask();
  }

  async #ask(): Promise<void> {
    const question = ++this.#asked;
    this.#refusal.show([]);
    this.#show(undefined);
    if (!this.#source) return;
    const source = {
      ...this.#source,
      reading: this.#reading.values,
      labelling: this.labelling.values,
    };
    const { name } = source.file;
    say("scoring-status", `Scoring ${name}…`);
    const { value, notices } = await engine.score(this.#model.id, source);
    if (question !== this.#asked) return;
    say(
      "scoring-status",
      value ? `Scored ${counted(value.rows, "row")} of ${name}.` : `${name} is not scored.`,
    );
    this.#offerLabels(value?.columns ?? []);
    // Predicting and scoring read the same cells, and so may warn alike.
    const all = [...notices, ...(value?.remarks ?? [])];
    this.#notices.show([...new Map(all.map((own) => [own.template, own])).values()]);
    this.#show(value && { ...value, source });
  }

  #offerLabels(columns: readonly string[]): void {
    const { labelling } = this;
    if (JSON.stringify(columns) === JSON.stringify([...labelling.columns.keys()])) return;
    labelling.columns = new Map(columns.map((name) => [name, "unclear"]));
    // The same message may come again, with another menu of columns.
    this.#notices.show([]);
    const options = columns.length > 0 ? Object.keys(LABELLING) : [];
    replaceControls(
      byId("scoring-labels"),
      options.map((option) => fieldOf(labelling, option)),
    );
  }

  #show(scored: ScoringStep["scored"]): void {
    this.scored = scored;
    byId("scored").hidden = !scored;
    this.onChange();
    if (!scored) return;
    const { scores, columns, heads, predicted } = scored;
    const [{ name, size }, own] = [scored.source.file, this.#model.run?.source.file];
    const rows =
      name === own?.name && size === own.size ? "on the rows that it learned from" : "on this file";
    byId("new-scores").replaceChildren(...scores.map(({ name, score }) => tile(name, score, rows)));
    byId("predictions").replaceChildren(
      tableOf(
        ["Predicted", ...columns.slice(0, heads.length)],
        predicted.map(({ text, note }, row) => [
          element("span", element("strong", text), note ? ` (${note})` : ""),
          ...heads.map((cells) => cells[row]),
        ]),
      ),
    );
    this.#showCommand();
  }

  get #kept(): readonly string[] {
    return this.#keeps.checked ? (this.scored?.columns ?? []) : [];
  }

  #showCommand(): void {
    if (!this.scored) return;
    const { file, reading } = this.scored.source;
    const { run, name, opening } = this.#model;
    byId("scoring-command").textContent = commandOf(
      "predict",
      [run ? "model.json" : name, file.name],
      {
        ...opening,
        ...(reading as object),
        output: this.#output.value,
        keep: this.#kept.length > 0 ? this.#kept : undefined,
        out: "predictions.csv",
      },
    );
  }

  async #download(): Promise<void> {
    const { source } = this.scored as { source: Source };
    const output = this.#output.value as Output;
    const { value, notices } = await engine.predictions(this.#model.id, source, output, this.#kept);
    this.#refusal.show(notices);
    if (value) download("predictions.csv", value);
  }
}
