// A control for each kind of option. Any number of them can show the same choice.
import type { Choices, Value } from "../options/choices.js";
import { type Choice, TYPES } from "../options/declarations.js";
import { roleOf } from "../options/training.js";
import { element } from "./dom.js";

/** A longer menu would take too long to build, or to read. The column's name is typed instead. */
const LONGEST_MENU = 2000;

type Input = HTMLInputElement | HTMLSelectElement;

const refreshers = new WeakMap<Element, () => void>();

/** Makes every control show what is chosen. */
export function refreshControls(): void {
  for (const input of document.querySelectorAll("[data-control]"))
    if (!(input === document.activeElement && input.matches("[data-typing]")))
      refreshers.get(input)?.();
}

/** Replaces the contents. If the focus was on a control there, it goes to another for the same choice. */
export function replaceControls(place: HTMLElement, children: readonly Node[]): void {
  const focused = document.activeElement as HTMLElement;
  const key = place.contains(focused) ? focused.dataset.control : undefined;
  place.replaceChildren(...children);
  if (key === undefined) return;
  const selector = `[data-control="${CSS.escape(key)}"]`;
  const heir = place.querySelector<Input>(selector) ?? document.querySelector<Input>(selector);
  heir?.closest("details")?.setAttribute("open", "");
  heir?.focus();
}

function bound<Type extends Input>(
  input: Type,
  key: readonly string[],
  refresh: () => void,
  change: () => void,
): Type {
  input.dataset.control = JSON.stringify(key);
  input.oninput = () => input.toggleAttribute("data-typing", true);
  input.onchange = () => {
    input.removeAttribute("data-typing");
    change();
    refreshControls();
  };
  refreshers.set(input, refresh);
  refresh();
  return input;
}

/** With its label. An option that lists columns has its controls from `tickOf` and `typeOf` instead. */
export function fieldOf(choices: Choices, option: string): HTMLElement {
  const declaration = choices.declarations[option];
  const key = [choices.name, option];
  const set = (value: Value | undefined): void => choices.change({ [option]: value });
  if (declaration.kind === "check") {
    const box = checkbox();
    const refresh = (): void => {
      box.checked = choices.values[option] === true;
    };
    bound(box, key, refresh, () => set(box.checked || undefined));
    return element("label.check", box, declaration.label);
  }
  const menu = menuOf(choices, option);
  const input = menu
    ? selectOf(menu)
    : textInput("hint" in declaration ? declaration.hint : "a column's name");
  const refresh = (): void => {
    input.value = [choices.values[option] ?? ""]
      .flat()
      .map((entry) => (declaration.kind === "words" ? String(entry).replaceAll(",", "\\,") : entry))
      .join(", ");
  };
  bound(input, key, refresh, () =>
    set(menu ? input.value || undefined : parsed(input.value, declaration.kind)),
  );
  return element("label.field", element("span", declaration.label), input);
}

function menuOf(
  { declarations, columns, classes }: Choices,
  option: string,
): readonly Choice[] | undefined {
  const declaration = declarations[option];
  if (declaration.kind === "select") return declaration.choices;
  if (declaration.kind !== "column" && declaration.kind !== "class") return undefined;
  const names = declaration.kind === "class" ? classes : [...columns.keys()];
  if (names.length > LONGEST_MENU) return undefined;
  const none: Choice[] = declaration.none ? [["", declaration.none]] : [];
  return [...none, ...names.map((name): Choice => [name, name])];
}

/** As on the command line: `\,` is a comma, and what is not a number is left for the library to judge. */
function parsed(typed: string, kind: string): Value | undefined {
  const text = typed.trim();
  if (text === "") return undefined;
  if (kind === "number") return Number.isFinite(Number(text)) ? Number(text) : text;
  if (kind !== "words") return text;
  return text
    .split(/(?<!\\),/)
    .map((word) => word.replaceAll("\\,", ",").trim())
    .filter(Boolean);
}

/** Whether the column is learned from. One that has another role cannot be. */
export function tickOf(choices: Choices, column: string): HTMLInputElement {
  const box = checkbox();
  box.ariaLabel = `Learn from ${column}`;
  const refresh = (): void => {
    box.disabled = roleOf(column, choices) !== undefined;
    box.checked = !box.disabled && !choices.list("ignore").includes(column);
  };
  return bound(box, [choices.name, "ignore", column], refresh, () =>
    choices.change({ ignore: listed(choices, "ignore", column, !box.checked) }),
  );
}

/** The column's type: the one that was found, or the user's. */
export function typeOf(choices: Choices, column: string): HTMLSelectElement {
  const menu = selectOf([
    ["", ""],
    ...TYPES.map((type): Choice => [type, choices.declarations[type].label]),
  ]);
  menu.ariaLabel = `Type of ${column}`;
  const refresh = (): void => {
    const type = TYPES.find((own) => choices.list(own).includes(column));
    menu.options[0].text = type ? "Automatic" : `${choices.columns.get(column)} (auto)`;
    menu.value = type ?? "";
  };
  return bound(menu, [choices.name, "type", column], refresh, () =>
    choices.change(
      Object.fromEntries(
        TYPES.map((type) => [type, listed(choices, type, column, type === menu.value)]),
      ),
    ),
  );
}

function listed(choices: Choices, option: string, column: string, isListed: boolean): string[] {
  const others = choices.list(option).filter((name) => name !== column);
  return isListed ? [...others, column] : others;
}

function checkbox(): HTMLInputElement {
  return Object.assign(element("input"), { type: "checkbox" });
}

function textInput(placeholder: string): HTMLInputElement {
  return Object.assign(element("input"), { placeholder, autocapitalize: "off", spellcheck: false });
}

function selectOf(menu: readonly Choice[]): HTMLSelectElement {
  return element("select", ...menu.map(([value, label]) => new Option(label, value)));
}
