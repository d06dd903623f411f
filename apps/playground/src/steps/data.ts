// The first step: a file, how it is read, and what its columns are.
import { engine } from "../engine/connect.js";
import type { Preview } from "../engine/engine.js";
import { failure, type Notice, type Outcome } from "../engine/outcome.js";
import type { Typing } from "../engine/preview.js";
import type { Source } from "../engine/tables.js";
import { Choices } from "../options/choices.js";
import { READING, TRAINING, TYPES } from "../options/declarations.js";
import { applies, OF_TARGET, presetFor, roleOf, typingFor } from "../options/training.js";
import { ColumnList } from "../views/columns.js";
import { refreshControls } from "../views/controls.js";
import { byId, say } from "../views/dom.js";
import { firstLines, showLines } from "../views/first-lines.js";
import { Notices } from "../views/notices.js";
import { offerReading, offerTraining } from "../views/settings.js";
import { counted } from "../wording.js";
import { isCorrectable, sourceOf } from "./sources.js";

/** The options on which the preview depends. */
const PREVIEWED = [...TYPES, "missing", "preset", "target"];
/** A cause such as the decimal mark is often that of many columns. */
const MOST_REFUSALS = 3;

export class DataStep {
  readonly reading: Choices = new Choices("reading", READING);
  readonly training: Choices = new Choices("training", TRAINING);
  source?: Source;
  /** Absent while the file cannot be read. */
  preview?: Preview;
  /** What has been said of the file. */
  notices: readonly Notice[] = [];
  /** Called when any of these has changed. */
  onChange = (): void => {};

  readonly #notices = new Notices("data-notices", this.reading, this.training);
  readonly #refusal = new Notices("data-refusal");
  readonly #columns = new ColumnList(this.training);
  /** The source whose cells are on show. */
  #listed?: Source;
  /** One task at a time, so that each starts from what the last one left. */
  #queue: Promise<void> = Promise.resolve();
  #isDue = false;

  constructor() {
    offerReading("reading-options", this.reading);
    this.reading.onChange(() => this.#refreshSoon());
    this.training.onChange((changed) => {
      if (changed.includes("target")) this.#unset(OF_TARGET);
      if (changed.some((option) => PREVIEWED.includes(option))) this.#refreshSoon();
      else this.#showNotices();
      this.onChange();
    });
  }

  /** Once all that the user has asked for is on show. */
  async settled(): Promise<void> {
    for (let last: Promise<void> | undefined; last !== this.#queue; await last) last = this.#queue;
  }

  /** A file that is beyond the help of any control leaves the earlier one in place. */
  take(file: File): void {
    this.#enqueue(async () => {
      this.#refusal.show([]);
      say("data-status", `Reading ${file.name}…`);
      const source = sourceOf(file);
      const outcome = await engine.preview(source, {}, this.#target);
      if (!outcome.value && !isCorrectable(outcome)) {
        this.#refusal.reveal(outcome.notices.slice(0, 1));
        return this.#showStatus();
      }
      this.reading.reset();
      await this.#show(source, {}, outcome);
    });
  }

  refuse(message: string): void {
    this.#refusal.reveal([failure(message)]);
  }

  #enqueue(task: () => Promise<void>): void {
    this.#queue = this.#queue.then(task).catch(({ message }: Error) => this.refuse(message));
  }

  #refreshSoon(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    this.#enqueue(async () => {
      this.#isDue = false;
      this.#refusal.show([]);
      await this.#refresh();
    });
  }

  async #refresh(): Promise<void> {
    const { source: last, reading, training } = this;
    if (!last) return;
    const isSame = JSON.stringify(last.reading) === JSON.stringify(reading.values);
    const source = isSame ? last : { ...last, reading: reading.values };
    if (!isSame) say("data-status", `Reading ${source.file.name}…`);
    const typing = typingFor(training);
    const outcome = await engine.preview(source, typing, this.#target);
    // A choice that was made meanwhile must not be undone by the answer to an older one.
    if (!this.#isDue) await this.#show(source, typing, outcome);
  }

  get #target(): string | undefined {
    return this.training.values.target as string | undefined;
  }

  async #show(
    source: Source,
    typing: Typing,
    { value: preview, notices }: Outcome<Preview>,
  ): Promise<void> {
    showLines(preview ? [] : await firstLines(source.file));
    Object.assign(this, { source, preview, notices });
    if (preview) this.#offer(preview);
    if (!preview || this.#listed !== source) this.#columns.show(preview?.columns ?? []);
    this.#listed = preview && source;
    byId("reading").hidden = false;
    this.onChange();
    this.#showStatus();
    this.#showNotices();
    refreshControls();
    // A new table brings a preset, or inherits choices, which may change what its columns are.
    if (preview && JSON.stringify(typing) !== JSON.stringify(typingFor(this.training)))
      await this.#refresh();
  }

  /** The choices stay for as long as the columns are the same. */
  #offer(preview: Preview): void {
    const { training } = this;
    const { columns, labels, target } = preview;
    const isSame =
      training.values.preset !== undefined &&
      columns.length === training.columns.size &&
      columns.every(({ name }) => training.columns.has(name));
    if (!isSame) training.reset({ target, preset: presetFor(preview) });
    training.columns = new Map(columns.map(({ name, kind }) => [name, kind]));
    training.classes = labels?.classes ?? [];
    this.#unset(Object.keys(training.values).filter((option) => !applies(option, preview)));
    if (!training.classes.includes(training.values.positiveClass as string))
      this.#unset(["positiveClass"]);
    offerTraining(training, preview);
  }

  #unset(options: readonly string[]): void {
    const entries = Object.entries(this.training.values);
    this.training.reset(
      Object.fromEntries(entries.filter(([option]) => !options.includes(option))),
    );
  }

  #showStatus(): void {
    say("data-status", this.source ? statusOf(this.source.file, this.preview) : "");
  }

  #showNotices(): void {
    const unticked = new Set(this.training.list("ignore"));
    const refusals = (this.preview?.columns ?? [])
      .filter(({ name }) => !unticked.has(name) || roleOf(name, this.training))
      .flatMap(({ refusal }) => refusal ?? []);
    const distinct = [...new Map(refusals.map((own) => [own.template, own])).values()];
    this.#notices.show([...distinct.slice(0, MOST_REFUSALS), ...this.notices]);
  }
}

function statusOf({ name }: File, preview?: Preview): string {
  if (!preview) return `${name} cannot be read yet.`;
  const { rows, columns } = preview;
  return `${name} has ${counted(rows, "row")}${columns.length > 0 ? ` and ${counted(columns.length, "column")}` : ""}.`;
}
