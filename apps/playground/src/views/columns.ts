// The list of a table's columns, a page at a time: whether each is learned from, its type, and its first cells.
import type { ColumnPreview } from "../engine/preview.js";
import type { Choices } from "../options/choices.js";
import { refreshControls, replaceControls, tickOf, typeOf } from "./controls.js";
import { byId, element, say } from "./dom.js";

const PAGE = 20;
/** Cells of more letters than this are given more room. */
const NARROW_CELL = 6;

export class ColumnList {
  readonly #choices: Choices;
  readonly #search = byId<HTMLInputElement>("column-search");
  #columns: readonly ColumnPreview[] = [];
  #first = 0;

  constructor(choices: Choices) {
    this.#choices = choices;
    this.#search.oninput = () => this.#turnTo(0);
    byId("earlier-columns").onclick = () => this.#turnTo(this.#first - PAGE);
    byId("later-columns").onclick = () => this.#turnTo(this.#first + PAGE);
    byId("tick-all").onclick = () => this.#tick(true);
    byId("tick-none").onclick = () => this.#tick(false);
  }

  show(columns: readonly ColumnPreview[]): void {
    this.#columns = columns;
    this.#search.value = "";
    byId("columns").hidden = columns.length === 0;
    for (const id of ["column-tools", "column-pages"]) byId(id).hidden = columns.length <= PAGE;
    this.#turnTo(0);
  }

  #found(): ColumnPreview[] {
    const sought = this.#search.value.trim().toLowerCase();
    return this.#columns.filter(({ name }) => name.toLowerCase().includes(sought));
  }

  #turnTo(first: number): void {
    const found = this.#found();
    if (first < 0 || (first > 0 && first >= found.length)) return;
    this.#first = first;
    const page = found.slice(first, first + PAGE);
    replaceControls(
      byId("column-list"),
      page.map(({ name, head }) =>
        element(
          "li.column",
          element("label.check", tickOf(this.#choices, name), name),
          typeOf(this.#choices, name),
          cellsOf(head),
        ),
      ),
    );
    say(
      "column-range",
      page.length > 0
        ? `${first + 1} to ${first + page.length} of ${found.length.toLocaleString("en")}`
        : "No column has such a name.",
    );
  }

  /** All that the search finds, on any page. */
  #tick(ticked: boolean): void {
    const found = new Set(this.#found().map(({ name }) => name));
    const others = this.#choices.list("ignore").filter((name) => !found.has(name));
    this.#choices.change({ ignore: ticked ? others : [...others, ...found] });
    refreshControls();
  }
}

function cellsOf(head: readonly string[]): HTMLElement {
  const cells = element(
    "div.cells",
    ...head.map((cell) => Object.assign(element("span", cell), { title: cell })),
  );
  cells.classList.toggle(
    "wide",
    head.some(({ length }) => length > NARROW_CELL),
  );
  return cells;
}
