// Rows by true and predicted class, as a table.
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import { wrapped } from "../../../format/labels.js";
import { grouped } from "../../../format/numbers.js";
import { html, type Markup } from "../../page/markup.js";
import { CHART_WIDTH } from "../../page/style.js";

/** A row for which no class is predicted. */
export const UNDECIDED = -1;

/** So many classes are shown, the commonest. A table of more than `beside` takes the page's whole width. */
const MOST = { classes: 20, beside: 8, headingLines: 2 };
/** In pixels: the least that the rows' headings take, and a cell's padding and border. */
const ROOM = { headings: 84, around: 8, leastCell: 30 };
const SHADE = { colour: "47,111,189", deepest: 0.55 };

/** Whether it takes few lines, and no word is broken. */
function fits(name: string, width: number): boolean {
  const lines = wrapped(name, width);
  return (
    lines.length <= MOST.headingLines && !lines.slice(0, -1).some((line) => /[!-~]$/.test(line))
  );
}

export class Confusion {
  readonly #rows: MatrixData;
  readonly #names: readonly string[];
  /** By class, its row and column. */
  readonly #places: readonly number[];

  /** `order` has the classes' indices as they are to be listed, and `totals` their weights. */
  constructor(rows: MatrixData, order: readonly number[], totals: readonly number[]) {
    const { classes = [] } = rows.schema;
    const commonest = order.toSorted((a, b) => totals[b] - totals[a]).slice(0, MOST.classes);
    const shown = order.filter((index) => commonest.includes(index));
    const others = classes.length - shown.length;
    this.#rows = rows;
    this.#names = [
      ...shown.map((index) => String(classes[index])),
      ...(others > 0 ? [`(${others} more)`] : []),
    ];
    this.#places = classes.map((_, index) =>
      shown.includes(index) ? shown.indexOf(index) : shown.length,
    );
  }

  get isWide(): boolean {
    return this.#names.length > MOST.beside;
  }

  /** The weights by true and predicted class. Each row ends with that of the undecided. */
  counts(predictedAt: (row: number) => number): number[][] {
    const { length } = this.#names;
    const counts = this.#names.map(() => Array<number>(length + 1).fill(0));
    const [labels, places] = [labelsOf(this.#rows), this.#places];
    for (let row = 0; row < labels.length; row++) {
      const column = places[predictedAt(row)] ?? length;
      const weight = this.#rows.weights?.[row] ?? 1;
      // Of two classes, a label may be the second's probability.
      const [lower, part] = [Math.floor(labels[row]), labels[row] % 1];
      counts[places[lower]][column] += weight * (1 - part);
      if (part > 0) counts[places[lower + 1]][column] += weight * part;
    }
    return counts;
  }

  table(caption: string, counts: readonly (readonly number[])[], className = ""): Markup {
    const names = this.#names;
    const hasUndecided = counts.some((line) => line[names.length] > 0);
    const columns = names.length + +hasUndecided;
    // Of several classes, one choice of threshold may add a column, and the headings should not change with it.
    const share = (CHART_WIDTH - ROOM.headings) / (names.length + +(names.length > 2));
    const byName = names.every((name) => fits(name, Math.max(ROOM.leastCell, share) - ROOM.around));
    const letterOf = (at: number): string => String.fromCharCode("A".charCodeAt(0) + at);
    const isNarrow = share >= 2 * ROOM.leastCell - ROOM.around;
    const head = [
      ...names.map((name, at) => (byName ? name : letterOf(at))),
      ...(hasUndecided ? ["none"] : []),
    ].map((heading) => html`<th scope="col">${heading}</th>`);
    const body = counts.map((line, actual) => {
      const total = line.reduce((sum, count) => sum + count);
      const cells = line.slice(0, columns).map((count) => {
        const shade = (0.05 + (SHADE.deepest - 0.05) * (count / (total || 1))).toFixed(2);
        return html`<td style="background:rgba(${SHADE.colour},${shade})">${grouped(count)}</td>`;
      });
      return html`<tr><th scope="row">${!byName && html`<b>${letterOf(actual)}</b> `}${names[actual]}</th>${cells}</tr>`;
    });
    // A table that may scroll must take the keyboard's focus.
    const scrolls = !isNarrow && html` tabindex="0" role="group" aria-label="${caption}"`;
    return html`<div class="matrix ${this.isWide && "wide "}${className}"${scrolls}><table class="${isNarrow ? "few" : "many"}${byName && " named"}"><caption>${caption}</caption><thead><tr><td></td><th scope="colgroup" colspan="${columns}">Predicted</th></tr><tr><th scope="col">Actual</th>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
  }
}
