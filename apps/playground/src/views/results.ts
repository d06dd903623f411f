import { importancePlot } from "@gbt/explain/plots";
import type { Result } from "../engine/engine.js";
import { Chart } from "./chart.js";
import { byId, element, tile } from "./dom.js";
import { counted, figure, percent } from "./wording.js";

const METRICS: Readonly<Record<string, string>> = {
  logloss: "Log loss",
  mlogloss: "Log loss",
  mae: "Mean absolute error",
  "poisson-nloglik": "Poisson loss",
  rmse: "Root mean squared error",
};

const chart = new Chart(byId("importance"));
let address = "";

byId("download").onclick = () =>
  Object.assign(element("a"), { href: address, download: "model.json" }).click();

export function showResults({ summary, rounds, importance, file }: Result): void {
  const { task, reason, folds, scoredRows, trainedRows, scores } = summary;
  const scoring =
    folds > 1 ? `cross-validation in ${folds} folds` : counted(scoredRows, "held-out row");
  byId("summary").textContent =
    `This is ${task}${reason ? `, because ${reason}` : ""}. The scores are from ${scoring}, and the baseline ignores the features.`;
  byId("scores").replaceChildren(
    ...Object.entries(scores).map(([metric, { score, baseline }]) =>
      metric === "error" || metric === "merror"
        ? tile("Accuracy", percent(1 - score), `baseline ${percent(1 - baseline)}`)
        : tile(METRICS[metric] ?? metric, figure(score), `baseline ${figure(baseline)}`),
    ),
    tile("Rounds", figure(rounds), `on ${counted(trainedRows, "row")}`),
  );

  const used = importance.filter(({ totalGain }) => totalGain > 0);
  const leaders = used.slice(0, 5).map(({ feature }) => feature);
  if (used.length > 0)
    chart.show(`Importance, led by ${leaders.join(", ")}`, (width) =>
      importancePlot(used, { width }),
    );
  else
    byId("importance").textContent =
      "No feature helped, so the model predicts the same for every row.";
  address = URL.createObjectURL(file);
  byId("results").hidden = false;
}

export function hideResults(): void {
  byId("results").hidden = true;
  chart.clear();
  URL.revokeObjectURL(address);
}
