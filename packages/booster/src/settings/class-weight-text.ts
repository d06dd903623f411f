import { show, showOption } from "@gbt/core";
import type { BoosterSettings } from "./parameters.js";
import { refuse } from "./refuse.js";

/** The option `classWeight` as the text that a model records: "balanced", or JSON. */
export function classWeightText(given: BoosterSettings["classWeight"]): string | undefined {
  if (given === undefined || given === "balanced") return given;
  const entries = entriesOf(given);
  const isWeight = (value: unknown): boolean =>
    typeof value === "number" && Math.fround(value) > 0 && Math.fround(value) < Infinity;
  const bad = entries.find(([, weight]) => !isWeight(weight));
  if (entries.length > 0 && !bad) return JSON.stringify(Object.fromEntries(entries));
  return refuse(
    `${showOption("classWeight")} must be "balanced", or give labels weights above 0, as in {"yes": 5} or yes=5,no=1, ` +
      `but ${bad?.[0] ? `that of ${show(bad[0])} is ${show(bad[1])}` : `it is ${show(given)}`}.`,
  );
}

function entriesOf(given: string | object): [label: string, weight: unknown][] {
  if (given instanceof Map) return [...given].map(([label, weight]) => [String(label), weight]);
  if (typeof given !== "string") return Object.entries(given);
  if (!given.trimStart().startsWith("{"))
    return given.split(",").map((entry) => {
      const [, label = "", weight] = /^\s*(.*?)\s*=([^=]*)$/s.exec(entry) ?? [];
      return [label, Number.isNaN(Number(weight)) ? weight : Number(weight)];
    });
  try {
    return Object.entries(JSON.parse(given));
  } catch {
    return [];
  }
}
