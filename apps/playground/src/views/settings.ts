// The forms that say how to read a file, and what to train.
import type { Preview } from "../engine/engine.js";
import type { Choices } from "../options/choices.js";
import { applies } from "../options/training.js";
import { fieldOf, replaceControls } from "./controls.js";
import { byId } from "./dom.js";

const MAIN = ["target", "preset", "positiveClass", "threshold", "interval"];

export function offerReading(id: string, choices: Choices): void {
  byId(id).replaceChildren(
    ...Object.keys(choices.declarations).map((option) => fieldOf(choices, option)),
  );
}

/** The options that this table and its target have a use for. A field that stays the same is left alone. */
export function offerTraining(choices: Choices, preview: Preview): void {
  const menus: Record<string, unknown> = {
    column: [...choices.columns.keys()],
    class: choices.classes,
  };
  for (const [option, { kind }] of Object.entries(choices.declarations)) {
    if (kind === "unticked" || kind === "type") continue;
    const slot = slotOf(option);
    slot.hidden = !applies(option, preview);
    const menu = JSON.stringify(menus[kind] ?? []);
    if (offered.get(option) !== menu) replaceControls(slot, [fieldOf(choices, option)]);
    offered.set(option, menu);
  }
}

const offered = new Map<string, string>();

function slotOf(option: string): HTMLElement {
  const id = `option-${option}`;
  const group = byId(MAIN.includes(option) ? "main-options" : "more-options");
  return byId(id) ?? group.appendChild(Object.assign(document.createElement("div"), { id }));
}
