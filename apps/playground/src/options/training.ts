// From what is chosen on the page to the options of `fit`.
import type { Preview } from "../engine/engine.js";
import type { Typing } from "../engine/preview.js";
import type { Labels } from "../engine/target.js";
import type { Choices, Values } from "./choices.js";
import { TYPES } from "./declarations.js";

/** Up to this many cells, the preset `best` takes seconds. */
const SMALL_TABLE = 50_000;
/** The options that give a column a part other than that of a feature. */
const ROLES = ["target", "group", "weight"];

const TWO: readonly Labels["kind"][] = ["two classes"];
/** Whole numbers may yet be taken for classes. */
const FOR_LABELS: Readonly<Record<string, readonly Labels["kind"][]>> = {
  positiveClass: TWO,
  threshold: TWO,
  falsePositiveCost: TWO,
  falseNegativeCost: TWO,
  calibrate: ["two classes", "classes", "numbers"],
  interval: ["numbers"],
};
const FOR_COLUMNS = ["target", "group", "time", "weight", "features", "missing", "missingInTarget"];

/** The options that mean something else, or nothing, for another target. */
export const OF_TARGET: readonly string[] = [
  ...Object.keys(FOR_LABELS),
  "objective",
  "metrics",
  "missingInTarget",
];

export function applies(option: string, { columns, labels }: Preview): boolean {
  if (option in FOR_LABELS) return labels !== undefined && FOR_LABELS[option].includes(labels.kind);
  return columns.length > 0 ? option !== "absent" : !FOR_COLUMNS.includes(option);
}

/** A sparse file's size is not known by its rows. */
export function presetFor({ rows, columns }: Preview): string {
  return columns.length > 0 && rows * columns.length <= SMALL_TABLE ? "best" : "default";
}

export function roleOf(column: string, { values }: Choices): string | undefined {
  return ROLES.find((role) => values[role] === column);
}

/** Like `fit`, which under `best` looks for free text and lists unless it is told which they are. */
export function typingFor({ values }: Choices): Typing {
  const { missing, categorical, numeric, text, lists, preset } = values;
  const found = preset === "best" || undefined;
  return { missing, categorical, numeric, text: text ?? found, lists: lists ?? found } as Typing;
}

/** A column keeps its tick and its type while it has no use for them, but `fit` would refuse those. */
export function fitOptions(choices: Choices): Values {
  const { values } = choices;
  const names = [...choices.columns.keys()];
  const open = names.filter((name) => !roleOf(name, choices));
  const unticked = new Set(choices.list("ignore"));
  const ticked = open.filter((name) => !unticked.has(name));
  const listed = (option: string, among: readonly string[]): string[] | undefined => {
    const own = new Set(choices.list(option));
    const kept = among.filter((name) => own.has(name));
    return kept.length > 0 ? kept : undefined;
  };
  const typed = names.filter((name) =>
    roleOf(name, choices) ? name === values.target : !unticked.has(name),
  );
  const options: Values = {
    ...values,
    ...Object.fromEntries(TYPES.map((type) => [type, listed(type, typed)])),
    ignore: listed("ignore", open),
    features: values.features && ticked,
    missingInTarget: values.missingInTarget && values.missingInTarget === "true",
  };
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}
