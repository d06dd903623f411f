// The second step: one run of `fit` at a time. Nothing but Stop and Cancel ends it.
import { proxy } from "comlink";
import { engine } from "../engine/connect.js";
import type { Progress } from "../engine/engine.js";
import { fitOptions } from "../options/training.js";
import { hideCurve, showCurve } from "../views/curve.js";
import { byId, say } from "../views/dom.js";
import { Notices } from "../views/notices.js";
import type { DataStep } from "./data.js";
import { type ModelStep, newModelId } from "./model.js";

export class TrainingStep {
  readonly #data: DataStep;
  readonly #models: ModelStep;
  readonly #notices: Notices;
  #run?: { stopped: boolean };
  /** The file that the notices are about. */
  #fileId?: number;

  constructor(data: DataStep, models: ModelStep) {
    this.#data = data;
    this.#models = models;
    this.#notices = new Notices("training-notices", data.reading, data.training);
    byId("settings").onsubmit = (event) => {
      event.preventDefault();
      this.#train();
    };
    byId("train-again").onclick = () => this.#train();
    byId("stop").onclick = () => {
      if (this.#run) this.#run.stopped = true;
      say("training-status", "Stopping…");
      engine.stop();
    };
    byId("cancel").onclick = () => {
      engine.cancel();
      this.#end("Cancelled.");
    };
  }

  /** After a change to the data. */
  update(): void {
    const { source, preview } = this.#data;
    byId("training").hidden = !preview && !this.#run;
    if (source?.id === this.#fileId) return;
    this.#fileId = source?.id;
    this.#notices.show([]);
    if (!this.#run) say("training-status", "");
  }

  async #train(): Promise<void> {
    if (this.#run) return;
    const run = { stopped: false };
    this.#run = run;
    this.#showBusy(true);
    this.#notices.show([]);
    say("training-status", "Training…");
    await this.#data.settled();
    const { source, preview, training, notices: said } = this.#data;
    if (this.#run !== run) return;
    if (!source || !preview) return this.#end("");

    const [id, options, started] = [newModelId(), fitOptions(training), performance.now()];
    const show = (progress: Progress): void => {
      if (this.#run === run) showCurve(progress);
    };
    const answer = engine.train(id, source, options, proxy(show));
    if (run.stopped) engine.stop();
    const { value: facts, notices: all } = await answer;
    if (this.#run !== run) return engine.forget(id);
    const notices = all.filter(
      ({ level, template }) => level !== "note" || !said.some((own) => own.template === template),
    );
    if (!facts) {
      this.#end("");
      return this.#notices.show(notices, this.#data.source?.id === source.id);
    }
    const wasWaiting = this.#isWaiting();
    const stopped = run.stopped && facts.fitted?.ending === "time";
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    this.#end(
      stopped ? `Stopped after ${seconds} s, with the model so far.` : `Trained in ${seconds} s.`,
    );
    this.#models.add({
      id,
      facts,
      notices,
      name: source.file.name,
      run: { source, options, rows: preview.rows, stopped },
    });
    if (wasWaiting) byId("results-heading").focus();
  }

  #end(status: string): void {
    this.#run = undefined;
    hideCurve();
    this.#showBusy(false);
    say("training-status", status);
    this.update();
  }

  #isWaiting(): boolean {
    return ["stop", "cancel"].includes(document.activeElement?.id ?? "");
  }

  /** The focus goes with whichever button can be used. */
  #showBusy(busy: boolean): void {
    const movesFocus = busy || this.#isWaiting();
    for (const id of ["train", "train-again"]) byId<HTMLButtonElement>(id).disabled = busy;
    for (const id of ["stop", "cancel"]) byId(id).hidden = !busy;
    if (movesFocus) byId(busy ? "stop" : "train").focus();
  }
}
