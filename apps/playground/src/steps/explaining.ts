// The last step: why one row got its prediction.
import { contributionPlot } from "@gbt/explain/plots";
import { engine } from "../engine/connect.js";
import type { Explanation } from "../engine/explanation.js";
import { failure } from "../engine/outcome.js";
import type { Source } from "../engine/tables.js";
import { Chart } from "../views/chart.js";
import { byId, tile } from "../views/dom.js";
import { Notices } from "../views/notices.js";
import { figure } from "../wording.js";
import type { ModelStep, PageModel } from "./model.js";
import type { ScoringStep } from "./scoring.js";

interface Rows {
  readonly label: string;
  readonly rows: number;
  /** None for the training file, which the engine keeps with its model. */
  readonly source?: Source;
}

export class ExplainingStep {
  readonly #models: ModelStep;
  readonly #scoring: ScoringStep;
  readonly #chart = new Chart(byId("contributions"));
  readonly #notices = new Notices("row-notices");
  readonly #menu = byId<HTMLSelectElement>("row-file");
  readonly #input = byId<HTMLInputElement>("row");
  #files: readonly Rows[] = [];
  /** Counts the questions, so that a late answer to an old one is dropped. */
  #asked = 0;

  constructor(models: ModelStep, scoring: ScoringStep) {
    this.#models = models;
    this.#scoring = scoring;
    this.#menu.onchange = () => this.#goTo(1);
    this.#input.oninput = () => this.#explain();
    byId("previous").onclick = () => this.#goTo(this.#input.valueAsNumber - 1);
    byId("next").onclick = () => this.#goTo(this.#input.valueAsNumber + 1);
  }

  /** After a change of the model or of the scored file. It starts at the first row of the latest file. */
  update(): void {
    const { scored } = this.#scoring;
    const { run, name } = this.#models.current as PageModel;
    this.#files = [
      ...(scored?.rows ? [{ ...scored, label: `${scored.source.file.name} (scored)` }] : []),
      ...(run ? [{ label: `${name} (trained on)`, rows: run.rows }] : []),
    ];
    this.#menu.replaceChildren(...this.#files.map(({ label }) => new Option(label)));
    byId("explaining").hidden = this.#files.length === 0;
    this.#asked++;
    this.#clear();
    if (this.#files.length > 0) this.#goTo(1);
  }

  #goTo(row: number): void {
    const { rows } = this.#files[this.#menu.selectedIndex];
    this.#input.max = String(rows);
    this.#input.valueAsNumber = Math.max(1, Math.min(rows, Math.round(row) || 1));
    this.#explain();
  }

  async #explain(): Promise<void> {
    const question = ++this.#asked;
    const { rows, source } = this.#files[this.#menu.selectedIndex];
    const row = this.#input.valueAsNumber;
    const { value, notices } =
      Number.isInteger(row) && row >= 1 && row <= rows
        ? await engine.explain((this.#models.current as PageModel).id, row - 1, source)
        : {
            value: undefined,
            notices: [failure(`Give a row number from 1 to ${rows.toLocaleString("en")}.`)],
          };
    if (question !== this.#asked) return;
    this.#notices.show(notices);
    if (value) this.#show(value);
    else this.#clear();
  }

  #show({ predicted, actual, margin, from, to, unit, contributions }: Explanation): void {
    byId("prediction").replaceChildren(
      tile("Predicted", predicted.text, predicted.note),
      actual === undefined ? "" : tile("In the file", actual),
    );
    byId("effects").textContent =
      `SHAP values${unit ? ` in ${unit}` : ""}, which take the ${margin} from its average, ${from}, to ${to}`;
    const leaders = contributions
      .toSorted((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
      .slice(0, 5)
      .map(({ feature, effect }) => `${feature} ${figure(effect)}`);
    this.#chart.show(`SHAP values: ${leaders.join(", ")}`, (width) =>
      contributionPlot(contributions, { width }),
    );
  }

  #clear(): void {
    for (const id of ["prediction", "effects"]) byId(id).replaceChildren();
    this.#chart.clear();
  }
}
