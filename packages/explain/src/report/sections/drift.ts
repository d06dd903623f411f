import type { Drift } from "../../drift/drift.js";
import { countText, percent } from "../../format/numbers.js";
import { barChart } from "../../plots/bars.js";
import { html, listed, named, sentences } from "../page/markup.js";
import { chart, type Section, section } from "../page/page.js";
import { CHART_WIDTH } from "../page/style.js";

const MOST = { listed: 15, named: 3 };

export function driftSection({ drifted, rows, trainingRows, columns }: Drift): Section {
  const changed = columns.filter(({ changes }) => changes.length > 0);
  const used = changed.filter((column) => column.used);
  const names = used.slice(0, MOST.named).map(({ column }) => named(column));
  const gist = drifted
    ? html`These rows have drifted from the training rows, in ${listed([...names, ...(used.length > names.length ? [`${used.length - names.length} more`] : [])])}.`
    : `These rows have not drifted from the training rows${changed.length > 0 ? " in any column that the model uses" : ""}.`;
  const items = changed
    .slice(0, MOST.listed)
    .map(
      ({ column, used, reliance, description }) =>
        html`<li>${named(column)} (${used ? `${percent(reliance)} of the gain` : "not used"}): ${description}.</li>`,
    );
  const shifts = {
    names: columns.map(({ column }) => column),
    sizes: columns.map(({ shift }) => shift),
    format: percent,
  };
  const lead = sentences(
    `The ${countText(rows, "row")} are compared with the model's profile of its ${countText(trainingRows, "training row")}.`,
    "A column's shift is the share of rows that would have to move for the two to agree. A small one is chance.",
    changed.length === 0 && "No column has changed.",
    changed.length > items.length &&
      `Of ${changed.length} columns that changed, ${items.length} are listed.`,
  );
  const parts = [
    ...(items.length > 0 ? [html`<ul class="changes">${items}</ul>`] : []),
    ...(shifts.sizes.some(Boolean) ? [chart("Largest shifts", barChart(shifts, CHART_WIDTH))] : []),
  ];
  return { ...section("Drift", lead, parts), gist };
}
