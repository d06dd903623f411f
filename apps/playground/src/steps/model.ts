// The third step: the model, whether it was fitted here or opened. The one that it replaced can be had back.
import { engine } from "../engine/connect.js";
import type { ModelFacts } from "../engine/facts.js";
import { failure, type Notice } from "../engine/outcome.js";
import type { Source } from "../engine/tables.js";
import { Choices, type Values } from "../options/choices.js";
import { OPENING, READING, TRAINING } from "../options/declarations.js";
import { fitOptions } from "../options/training.js";
import { byId, say } from "../views/dom.js";
import { Notices } from "../views/notices.js";
import { showResults } from "../views/results.js";
import type { DataStep } from "./data.js";

export interface PageModel {
  readonly id: number;
  /** Of the file that it was fitted to, or opened from. */
  readonly name: string;
  readonly facts: ModelFacts;
  readonly notices: readonly Notice[];
  /** How it was fitted, if that was here. */
  readonly run?: {
    readonly source: Source;
    readonly options: Values;
    readonly rows: number;
    readonly stopped: boolean;
  };
  /** Or else the options that it was opened with. */
  readonly opening?: Values;
}

let models = 0;

export function newModelId(): number {
  return ++models;
}

export class ModelStep {
  current?: PageModel;
  /** Called when another model is the current one. */
  onChange = (): void => {};

  readonly #data: DataStep;
  readonly #findings: Notices;
  readonly #opening = new Choices("opening", OPENING);
  readonly #refusal = new Notices("opening-notices", this.#opening);
  #other?: PageModel;
  #file?: File;

  constructor(data: DataStep) {
    this.#data = data;
    this.#findings = new Notices("findings", data.reading, data.training);
    this.#opening.onChange(() => this.#open(this.#file as File));
    byId("other-model").onclick = () => this.#show(this.#other as PageModel);
  }

  take(file: File): void {
    this.#opening.reset();
    this.#file = file;
    this.#open(file);
  }

  refuse(message: string): void {
    this.#refusal.reveal([failure(message)]);
  }

  /** What was wrong with a model's file is of no more interest. */
  dismiss(): void {
    this.#refusal.show([]);
  }

  add(model: PageModel): void {
    if (this.#other) engine.forget(this.#other.id);
    this.dismiss();
    this.#show(model);
  }

  /** After a change to the data or the settings: says whether the model is still theirs. */
  update(): void {
    if (!this.current) return;
    const { run, notices } = this.current;
    const { source, preview, reading, training } = this.#data;
    const isSameFile = run?.source.id === source?.id;
    const changed = run
      ? changedLabels({ ...run.source.reading, ...run.options } as Values, {
          ...reading.values,
          ...fitOptions(training),
        })
      : [];
    let reason = "";
    if (run && !isSameFile)
      reason = `is from ${run.source.file.name}, not from the file that is open now`;
    else if (changed.length > 0) reason = `was trained before you changed ${changed.join(", ")}`;
    say("stale-reason", reason && `Out of date: this model ${reason}.`);
    byId("train-again").hidden = !reason || !preview;
    document.body.classList.toggle("stale", reason !== "");
    this.#findings.show(notices, isSameFile);
  }

  async #open(file: File): Promise<void> {
    const [id, opening] = [newModelId(), this.#opening.values];
    const { value: facts, notices } = await engine.open(id, file, opening);
    if (file !== this.#file) return engine.forget(id);
    if (!facts) return this.#refusal.reveal(notices);
    this.add({ id, name: file.name, facts, notices, opening });
    byId("results-heading").focus();
  }

  #show(model: PageModel): void {
    [this.current, this.#other] = [model, this.current];
    showResults(model.facts, model.name);
    byId("other-model").hidden = !this.#other;
    byId("other-model").textContent =
      this.#other && this.#other.id > model.id
        ? "Back to the later model"
        : "Back to the earlier model";
    this.update();
    this.onChange();
  }
}

function changedLabels(before: Values, now: Values): string[] {
  const labels = Object.entries({ ...READING, ...TRAINING })
    .filter(([option]) => JSON.stringify(before[option]) !== JSON.stringify(now[option]))
    .map(([, { kind, label }]) => (kind === "type" ? "a column's type" : `“${label}”`));
  return [...new Set(labels)];
}
