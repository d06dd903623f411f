// Elements are made from nodes and strings, never from markup, so that a file's text stays text.

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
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
