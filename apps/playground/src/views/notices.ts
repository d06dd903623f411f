// The library's errors, findings and warnings, each with the controls for the options that it names.
import { spellMessage } from "@gbt/core";
import type { Notice } from "../engine/outcome.js";
import type { Choices } from "../options/choices.js";
import { roleOf } from "../options/training.js";
import { counted } from "../wording.js";
import { fieldOf, replaceControls, tickOf, typeOf } from "./controls.js";
import { byId, element } from "./dom.js";

/** The list of columns has the controls of the rest. */
const MOST_COLUMNS = 4;
const MOST_NOTICES = 20;
const LEVELS: readonly Notice["level"][] = ["error", "finding", "note"];

export class Notices {
  readonly #place: HTMLElement;
  readonly #choices: readonly Choices[];
  #shown = "";

  /** `choices` have the options that its notices may name. */
  constructor(id: string, ...choices: Choices[]) {
    this.#place = byId(id);
    this.#choices = choices;
  }

  /** Notices that are not `live` are about another file than the one that the controls are for. */
  show(notices: readonly Notice[], live = true): void {
    const shown = JSON.stringify([notices, live]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const items = LEVELS.flatMap((level) => notices.filter((notice) => notice.level === level))
      .slice(0, MOST_NOTICES)
      .map((notice) => this.#item(notice, live));
    const more = notices.length - items.length;
    if (more > 0) items.push(element("li.note", `And ${counted(more, "more message")}.`));
    replaceControls(this.#place, items);
  }

  /** For the answer to a drop, which may have been made anywhere on the page. */
  reveal(notices: readonly Notice[]): void {
    this.show(notices);
    this.#place.scrollIntoView({ block: "nearest" });
  }

  #item(notice: Notice, live: boolean): HTMLElement {
    const text = element(
      "p",
      spellMessage(notice, (option) => this.#spelled(option)),
    );
    if (notice.level === "error") text.role = "alert";
    const controls = live ? this.#choices.flatMap((choices) => controlsFor(notice, choices)) : [];
    return element(
      `li.${notice.level}`,
      text,
      controls.length > 0 ? element("div.remedies", ...controls) : "",
    );
  }

  #spelled(option: string): string {
    const declaration = this.#choices.map(({ declarations }) => declarations[option]).find(Boolean);
    if (!declaration) return `the library's option “${option}”`;
    return declaration.kind === "type"
      ? `the type “${declaration.label}”`
      : `“${declaration.label}”`;
  }
}

function controlsFor({ options, columns }: Notice, choices: Choices): HTMLElement[] {
  const own = options.filter((option) => choices.declarations[option]);
  const ofKind = (kind: string): string[] =>
    own.filter((option) => choices.declarations[option].kind === kind);
  const [unticked, types] = [ofKind("unticked"), ofKind("type")];
  const known = columns.filter((name) => choices.columns.has(name)).slice(0, MOST_COLUMNS);
  return [
    ...own
      .filter((option) => !unticked.includes(option) && !types.includes(option))
      .map((option) => fieldOf(choices, option)),
    ...known
      .filter((name) => unticked.length > 0 && !roleOf(name, choices))
      .map((name) => element("label.check", tickOf(choices, name), `Learn from ${name}`)),
    ...(types.length > 0 ? known : []).map((name) =>
      element("label.field", element("span", `Type of ${name}`), typeOf(choices, name)),
    ),
  ];
}
