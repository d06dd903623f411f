import { GbtError } from "./errors.js";
import { didYouMean, show, showList } from "./messages.js";

/** One setting, declared once. Validation, command-line flags and the reference derive from it. */
export interface Parameter {
  readonly type: "integer" | "number" | "choice";
  /** XGBoost's other names for it. The snake_case of the name itself is always accepted. */
  readonly aliases?: readonly string[];
  readonly min?: number;
  /** A lower limit that is itself excluded. */
  readonly above?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  readonly default?: number | string;
  readonly help: string;
}

export type Declarations = Readonly<Record<string, Parameter>>;

type ValueOf<P> = P extends { choices: readonly (infer Choice)[] } ? Choice : number;
type SnakeCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : "";
type CamelCase<Name> = Name extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name;
type AliasOf<P> = P extends { aliases: readonly (infer Alias extends string)[] } ? Alias : never;
type Spelling<Name, P> = Name | SnakeCase<Name> | AliasOf<P> | CamelCase<AliasOf<P>>;

/** What a caller may write: any parameter under any of its spellings. */
export type Given<D> = { readonly [K in keyof D & string as Spelling<K, D[K]>]?: ValueOf<D[K]> };

/** The checked values, under their own names, with defaults filled in. */
export type Resolved<D> = {
  readonly [K in keyof D]: ValueOf<D[K]> | (D[K] extends { default: unknown } ? never : undefined);
};

/** Options that are not plain settings (data, functions), each with its aliases. */
export type OtherOptions = Readonly<Record<string, Partial<Parameter>>>;

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);
const camelCase = (name: string): string => name.replace(/_(.)/g, (_, c) => c.toUpperCase());

/** Every accepted name of an option, in camelCase and snake_case. */
export function spellingsOf(name: string, { aliases = [] }: Partial<Parameter>): string[] {
  return [...new Set([name, ...aliases].flatMap((alias) => [camelCase(alias), snakeCase(alias)]))];
}

/**
 * Renames each option to its declared name. Refuses unknown names, and one option given twice
 * with different values. An option set to `undefined` or `null` counts as not given.
 */
export function canonicalOptions(given: unknown, known: OtherOptions): Record<string, unknown> {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new GbtError("INVALID_PARAMETER", `Options must be an object, but got ${show(given)}.`);
  }
  const names = new Map<string, string>();
  for (const [name, option] of Object.entries(known)) {
    for (const spelling of spellingsOf(name, option)) names.set(spelling, name);
  }
  const options: Record<string, unknown> = {};
  const spellings = new Map<string, string>();
  for (const [spelling, value] of Object.entries(given)) {
    const name = names.get(spelling);
    if (name === undefined) {
      const alike = [...names.keys()].filter((n) => n.includes("_") === spelling.includes("_"));
      const hint =
        didYouMean(spelling, [...alike, ...names.keys()]) ||
        ` Known parameters: ${Object.keys(known).join(", ")}.`;
      throw new GbtError("INVALID_PARAMETER", `Unknown parameter ${show(spelling)}.${hint}`);
    }
    if (value === undefined || value === null) continue;
    if (spellings.has(name) && options[name] !== value) {
      throw new GbtError(
        "INVALID_PARAMETER",
        `${spellings.get(name)} (${show(options[name])}) and ${spelling} (${show(value)}) ` +
          "are the same parameter. Give only one.",
      );
    }
    spellings.set(name, spelling);
    options[name] = value;
  }
  return options;
}

/** Checks the declared parameters among options that already have their declared names. */
export function resolveParameters<D extends Declarations>(
  declarations: D,
  options: Readonly<Record<string, unknown>>,
): Resolved<D> {
  const resolved: Record<string, unknown> = {};
  for (const [name, parameter] of Object.entries(declarations)) {
    const value = options[name] === undefined ? parameter.default : options[name];
    if (value !== undefined && !isAllowed(parameter, value)) {
      const hint = typeof value === "string" ? didYouMean(value, parameter.choices ?? []) : "";
      throw new GbtError(
        "INVALID_PARAMETER",
        `${name} must be ${describeRange(parameter)}, but it is ${show(value)}.${hint}`,
      );
    }
    resolved[name] = value;
  }
  return resolved as Resolved<D>;
}

function isAllowed({ type, choices, min, above, max }: Parameter, value: unknown): boolean {
  if (type === "choice") return choices?.includes(value as string) ?? false;
  if (typeof value !== "number") return false;
  const usable =
    type === "integer" ? Number.isSafeInteger(value) : Number.isFinite(Math.fround(value));
  return (
    usable && value >= (min ?? value) && value <= (max ?? value) && value > (above ?? -Infinity)
  );
}

/** Completes "must be …". */
export function describeRange({ type, choices = [], min, above, max }: Parameter): string {
  if (type === "choice") return `one of ${showList(choices)}`;
  const kind = type === "integer" ? "an integer" : "a number";
  if (above !== undefined)
    return `${kind} above ${above}${max === undefined ? "" : `, up to ${max}`}`;
  if (min === undefined) return type === "integer" ? "an integer within ±2^53" : "a finite number";
  return max === undefined ? `${kind}, ${min} or more` : `${kind} from ${min} to ${max}`;
}

/** Refuses an option that was given with the wrong JavaScript type. */
export function checkType(
  name: string,
  value: unknown,
  type: "string" | "boolean" | "function",
): void {
  if (value === undefined || typeof value === type) return;
  throw new GbtError("INVALID_PARAMETER", `${name} must be a ${type}, but it is ${show(value)}.`);
}

export function checkSignal(signal: unknown): void {
  if (signal === undefined || typeof (signal as AbortSignal)?.throwIfAborted === "function") return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `signal must be an AbortSignal, such as controller.signal, but it is ${show(signal)}.`,
  );
}
