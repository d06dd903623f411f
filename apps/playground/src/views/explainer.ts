import { contributionPlot } from "@gbt/explain/plots";
import type { Explanation } from "../engine/explanation.js";
import { Chart } from "./chart.js";
import { byId, tile } from "./dom.js";
import { figure, percent } from "./wording.js";

const chart = new Chart(byId("contributions"));
const input = byId<HTMLInputElement>("row");
/** Counts the questions, so that a late answer to an old one is dropped. */
let asked = 0;

/** Starts at the first row. `explain` counts rows from 0. */
export function showExplainer(rows: number, explain: (row: number) => Promise<Explanation>): void {
  async function update(): Promise<void> {
    const question = ++asked;
    const row = input.valueAsNumber;
    try {
      if (!Number.isInteger(row) || row < 1 || row > rows)
        throw new Error(`Give a row number from 1 to ${rows.toLocaleString("en")}.`);
      const explanation = await explain(row - 1);
      if (question === asked) show(explanation);
    } catch (error) {
      if (question !== asked) return;
      clear();
      byId("row-error").textContent = (error as Error).message;
    }
  }
  function goTo(row: number): void {
    input.valueAsNumber = Math.max(1, Math.min(rows, Math.round(row) || 1));
    update();
  }

  input.max = String(rows);
  input.oninput = update;
  byId("previous").onclick = () => goTo(input.valueAsNumber - 1);
  byId("next").onclick = () => goTo(input.valueAsNumber + 1);
  byId("explaining").hidden = false;
  goTo(1);
}

export function hideExplainer(): void {
  asked++;
  byId("explaining").hidden = true;
  clear();
}

function show({ predicted, actual, margin, bias, contributions }: Explanation): void {
  byId("row-error").textContent = "";
  byId("prediction").replaceChildren(
    typeof predicted === "number"
      ? tile("Predicted", figure(predicted))
      : tile("Predicted", predicted.label, likelihood(predicted.probability)),
    actual === undefined ? "" : tile("In the file", actual),
  );
  const total = contributions.reduce((sum, { effect }) => sum + effect, bias);
  byId("effects").textContent =
    `SHAP values, which take the ${margin} from its average, ${figure(bias)}, to ${figure(total)}`;
  const leaders = contributions
    .toSorted((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
    .slice(0, 5)
    .map(({ feature, effect }) => `${feature} ${figure(effect)}`);
  chart.show(`SHAP values: ${leaders.join(", ")}`, (width) =>
    contributionPlot(contributions, { width }),
  );
}

/** Rounding must not make a certainty. */
function likelihood(probability: number): string {
  return `${probability > 0.999 ? "over 99.9%" : percent(probability)} likely`;
}

function clear(): void {
  for (const id of ["row-error", "prediction", "effects"]) byId(id).replaceChildren();
  chart.clear();
}
