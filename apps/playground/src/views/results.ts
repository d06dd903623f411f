// What is shown of a model.
import { curvePlot, importancePlot } from "@gbt/explain/plots";
import type { ModelFacts } from "../engine/facts.js";
import { counted, figure } from "../wording.js";
import { Chart } from "./chart.js";
import { byId, element, tableOf, tile } from "./dom.js";

const importanceChart = new Chart(byId("importance"));
const curveChart = new Chart(byId("history"));

/** `name` is that of the file which it was fitted to, or opened from. */
export function showResults(facts: ModelFacts, name: string): void {
  const { fitted, importance, curve } = facts;
  byId("summary").textContent = summaryOf(facts, name);
  byId("scores").replaceChildren(
    ...(fitted?.scores ?? []).map(({ name, score, baseline }) =>
      tile(name, score, `baseline ${baseline}`),
    ),
    tile("Rounds", figure(facts.rounds), fitted && `on ${counted(fitted.trainedRows, "row")}`),
  );
  showConfusion(facts);

  const leaders = importance.slice(0, 5).map(({ feature }) => feature);
  if (importance.length > 0)
    importanceChart.show(`Importance, led by ${leaders.join(", ")}`, (width) =>
      importancePlot(importance, { width }),
    );
  else importanceChart.clear("No feature helped, so the model predicts the same for every row.");

  byId("history-figure").hidden = !curve;
  if (curve) {
    const subject = `${curve.subject}, by round`;
    byId("history-note").textContent = subject;
    curveChart.show(`Learning curve of ${subject}`, (width) => curvePlot(curve.scores, { width }));
  }
  byId("results").hidden = false;
}

function summaryOf(facts: ModelFacts, name: string): string {
  const { target, features, objective, positiveClass, threshold, fitted } = facts;
  const predicts = `predicts ${target.map((own) => `“${own}”`).join(" and ") || "the label"} from ${counted(features, "feature")}`;
  const from =
    threshold === undefined ? "" : `, and is predicted from a probability of ${figure(threshold)}`;
  const positive =
    positiveClass === undefined ? "" : ` The positive class is “${positiveClass}”${from}.`;
  if (!fitted) return `Opened from ${name}, it ${predicts} (${objective}).${positive}`;
  const { task, reason, folds, split, scoredRows, members } = fitted;
  const scoring =
    folds > 1 ? `cross-validation in ${folds} folds` : counted(scoredRows, "held-out row");
  return (
    `Fitted to ${name}, ${members > 1 ? `this blend of ${members} members` : "it"} ${predicts}. ` +
    `This is ${task}${reason ? `, because ${reason}` : ""}.${positive} ` +
    `The scores are from ${scoring} (${split}), and the baseline ignores the features.`
  );
}

function showConfusion({ fitted, classes, positiveClass }: ModelFacts): void {
  const { confusion } = fitted ?? {};
  byId("confusion").hidden = !confusion;
  if (!confusion) return;
  const other = classes?.find((label) => label !== positiveClass);
  const { truePositives, falseNegatives, falsePositives, trueNegatives } = confusion;
  byId("confusion").replaceChildren(
    tableOf(
      ["Held-out rows", `Predicted ${positiveClass}`, `Predicted ${other}`],
      [
        [element("strong", `Is ${positiveClass}`), figure(truePositives), figure(falseNegatives)],
        [element("strong", `Is ${other}`), figure(falsePositives), figure(trueNegatives)],
      ],
    ),
  );
}
