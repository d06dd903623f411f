// Elements are made from nodes and strings, never from markup, so that a file's text stays text.

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/** `tag` may name a class too, as in "p.note". */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag | `${Tag}.${string}`,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const [name, className] = tag.split(".");
  const made = document.createElement(name as Tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** An entry of a `dl.tiles`. */
export function tile(name: string, value: string, note?: string): HTMLElement {
  return element(
    "div",
    element("dt", name),
    element("dd", value, note ? element("small", note) : ""),
  );
}

export function tableOf(
  head: readonly string[],
  rows: readonly (readonly (Node | string)[])[],
): HTMLElement {
  return element(
    "table",
    element("thead", element("tr", ...head.map((name) => element("th", name)))),
    element(
      "tbody",
      ...rows.map((cells) => element("tr", ...cells.map((cell) => element("td", cell)))),
    ),
  );
}

/** A status that is written again is read out again. */
export function say(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
