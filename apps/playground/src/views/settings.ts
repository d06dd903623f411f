// The form that says what to train.
import type { Choices } from "../engine/engine.js";
import type { Preview } from "../engine/preview.js";
import { byId, element } from "./dom.js";
import { counted } from "./wording.js";

/** Further columns are always learned from. */
const MOST_CHECKBOXES = 200;

const target = byId<HTMLSelectElement>("target");
const columns = byId("columns");
let boxes: HTMLInputElement[] = [];

target.onchange = hideTargetsBox;

/** Offers a table's columns. The target is the last unless one is suggested. */
export function offerSettings({ columns: names, labelled }: Preview, suggested?: string): void {
  byId<HTMLFormElement>("settings").reset();
  columns.hidden = labelled;
  target.replaceChildren();
  for (const name of names) target.add(new Option(name, name));
  target.value = suggested ?? names[names.length - 1];
  boxes = names
    .slice(0, MOST_CHECKBOXES)
    .map((value) => Object.assign(element("input"), { type: "checkbox", checked: true, value }));
  const more = names.length - boxes.length;
  byId("features").replaceChildren(
    ...boxes.map((box) => element("label", box, box.value)),
    more > 0 ? element("small", `and ${counted(more, "more column")}`) : "",
  );
  hideTargetsBox();
  (labelled ? byId("train") : target).focus();
}

export function chosenSettings(): Choices {
  if (columns.hidden) return {};
  const unchecked = boxes.filter(({ checked, value }) => !checked && value !== target.value);
  const ignore = unchecked.map(({ value }) => value);
  const used = Array.from(target.options, ({ value }) => value).filter(
    (name) => name !== target.value && !ignore.includes(name),
  );
  return {
    target: target.value,
    ignore,
    features: byId<HTMLInputElement>("vouch").checked ? used : undefined,
    objective: (byId<HTMLSelectElement>("objective").value || undefined) as Choices["objective"],
    split: (byId<HTMLSelectElement>("split").value || undefined) as Choices["split"],
    missing: listIn("missing"),
    categorical: listIn("categorical"),
    dropInvalidRows: byId<HTMLInputElement>("drop-invalid").checked,
  };
}

/** While training, only Cancel can be used. The focus goes with whichever button can. */
export function setTraining(busy: boolean): void {
  const [train, cancel] = [byId<HTMLButtonElement>("train"), byId("cancel")];
  const moves = busy || document.activeElement === cancel;
  byId<HTMLFieldSetElement>("choices").disabled = busy;
  train.disabled = busy;
  cancel.hidden = !busy;
  if (moves) (busy ? cancel : train).focus();
}

function hideTargetsBox(): void {
  for (const box of boxes) (box.parentElement as HTMLElement).hidden = box.value === target.value;
}

function listIn(id: string): string[] | undefined {
  const entries = byId<HTMLInputElement>(id)
    .value.split(",")
    .map((entry) => entry.trim())
    .filter(Boolean);
  return entries.length > 0 ? entries : undefined;
}
