// What can be taken away of a model: its file, its report, its exports, and the command that fits it.
import { engine } from "../engine/connect.js";
import type { ExportFormat } from "../engine/exports.js";
import type { Outcome } from "../engine/outcome.js";
import { Choices } from "../options/choices.js";
import { commandOf } from "../options/command.js";
import { EXPORTING } from "../options/declarations.js";
import { fieldOf } from "../views/controls.js";
import { byId, say } from "../views/dom.js";
import { download, onPress } from "../views/download.js";
import { Notices } from "../views/notices.js";
import type { ModelStep, PageModel } from "./model.js";
import type { ScoringStep } from "./scoring.js";

const EXPORTS: Readonly<Record<ExportFormat, { file: string; takes: readonly string[] }>> = {
  onnx: { file: "model.onnx", takes: ["float64"] },
  sql: { file: "model.sql", takes: ["dialect", "table", "output"] },
  ts: { file: "model.ts", takes: [] },
  xgboost: { file: "xgboost.json", takes: [] },
};

export class Downloads {
  readonly #models: ModelStep;
  readonly #exporting = new Choices("exporting", EXPORTING);
  readonly #notices: Notices;

  constructor(models: ModelStep, scoring: ScoringStep) {
    this.#models = models;
    this.#notices = new Notices("download-notices", this.#exporting, scoring.labelling);
    this.#offerExports();
    onPress(byId("download"), () => this.#save("model.json", ({ id }) => engine.save(id)));
    onPress(byId("download-report"), () =>
      this.#save("report.html", async ({ id, run }) =>
        engine.report(id, run ? undefined : await scoring.settled()),
      ),
    );
    onPress(byId("download-export"), () => {
      const { file, takes } = EXPORTS[this.#format];
      const options = Object.fromEntries(
        takes.map((option) => [option, this.#exporting.values[option]]),
      );
      return this.#save(file, ({ id }) => engine.export(id, this.#format, options));
    });
    byId("download-command").onclick = () =>
      download("fit.sh", new Blob([`#!/bin/sh\n${byId("command").textContent}\n`]));
  }

  /** After another model has become the current one. */
  update(): void {
    const { run } = this.#models.current as PageModel;
    this.#notices.show([]);
    byId("command-figure").hidden = !run;
    if (!run) return;
    const { source, options, stopped } = run;
    byId("command").textContent = commandOf("fit", [source.file.name], {
      ...(source.reading as object),
      ...options,
    });
    let note = "gives this model, byte for byte";
    if (stopped) note = "has the same settings, but goes on where you stopped";
    else if (options.timeLimit)
      note = "has the same settings, but under a time limit the clock can change the model";
    byId("command-note").textContent = note;
  }

  get #format(): ExportFormat {
    return this.#exporting.values.to as ExportFormat;
  }

  #offerExports(): void {
    this.#exporting.reset({ to: "onnx", dialect: "postgres" });
    const fields = Object.keys(EXPORTING).map(
      (option) => [option, fieldOf(this.#exporting, option)] as const,
    );
    byId("download-export").before(...fields.map(([, field]) => field));
    const showFields = (): void => {
      for (const [option, field] of fields)
        field.hidden = option !== "to" && !EXPORTS[this.#format].takes.includes(option);
    };
    this.#exporting.onChange(showFields);
    showFields();
  }

  async #save(name: string, write: (model: PageModel) => Promise<Outcome<Blob>>): Promise<void> {
    this.#notices.show([]);
    say("download-status", `Writing ${name}…`);
    const { value, notices } = await write(this.#models.current as PageModel);
    say("download-status", "");
    this.#notices.show(notices);
    if (value) download(name, value);
  }
}
