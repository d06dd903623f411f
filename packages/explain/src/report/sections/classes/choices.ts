// A choice among thresholds with no script: radio buttons, and rules that show what belongs to the checked one.
import { type Content, html, type Markup } from "../../page/markup.js";
import { table } from "../../page/page.js";

export interface Choice {
  readonly label: string;
  readonly note?: string;
  readonly cells: readonly Content[];
}

/** The class of what is to be seen only while this choice is made. */
export function shownWith(choice: number): string {
  return `with-${choice}`;
}

export function choiceStyle(choices: readonly Choice[]): string {
  const hidden = choices.map((_, at) => `main:not(:has(#choice-${at}:checked)) .${shownWith(at)}`);
  return `${hidden.join(",")}{display:none}`;
}

export function choiceTable(
  title: string,
  headings: readonly string[],
  choices: readonly Choice[],
  checked: number,
): Markup {
  const rows = choices.map(({ label, note, cells }, at) => [
    html`<label><input type="radio" name="choice" id="choice-${at}"${at === checked && " checked"}>${label}${note && html` <small>${note}</small>`}</label>`,
    ...cells,
  ]);
  return html`<fieldset class="choices"><legend>${title}</legend>${table(headings, rows)}</fieldset>`;
}
