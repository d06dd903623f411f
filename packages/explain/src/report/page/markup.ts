// HTML in which whatever is put into a template is text, unless it is markup already.
import { escaped } from "../../format/text.js";

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

/** False and undefined are nothing. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  return content === false || content === undefined ? "" : escaped(String(content));
}

export function html(literals: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return new Markup(literals.map((literal, at) => literal + sourceOf(contents[at])).join(""));
}

/** A user's name in a sentence, whichever way its script runs. */
export function named(name: string | number | boolean): Markup {
  return html`<b dir="auto">${String(name)}</b>`;
}

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly Content[]): Content {
  return items.map((item, at) => [at === 0 ? "" : at < items.length - 1 ? ", " : " and ", item]);
}

/** With a space between each two. */
export function sentences(...all: readonly Content[]): Content {
  return all.filter(Boolean).map((sentence, at) => [at > 0 && " ", sentence]);
}
