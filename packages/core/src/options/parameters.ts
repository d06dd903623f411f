import { GbtError } from "../messages/errors.js";
import { didYouMean, show, showList, showOption } from "../messages/messages.js";

/** One setting, declared once. Validation, command-line flags and the reference derive from it. */
export interface Parameter {
  /** "numbers" is a number or a list of them. A "structure" is checked by whatever uses it. */
  readonly type: "integer" | "number" | "numbers" | "boolean" | "choice" | "label" | "structure";
  /** XGBoost's other names for it. The snake_case of the name itself is always accepted. */
  readonly aliases?: readonly string[];
  /** The least value allowed. */
  readonly min?: number;
  /** A lower limit that is itself excluded. */
  readonly above?: number;
  /** The greatest. */
  readonly max?: number;
  /** An upper limit that is itself excluded. */
  readonly below?: number;
  /** For a structure: completes "must be …". */
  readonly shape?: string;
  /** For a choice: the values allowed. */
  readonly choices?: readonly string[];
  /** Its value when it is not given. Without one, it is then undefined. */
  readonly default?: number | string | boolean;
  /** A sentence for the reference and for `--help`. */
  readonly help: string;
}

/** Parameters by their camelCase names. */
export type Declarations = Readonly<Record<string, Parameter>>;

interface ValueTypes {
  integer: number;
  number: number;
  numbers: number | readonly number[];
  boolean: boolean | 0 | 1;
  label: string | number | boolean;
  structure: string | object;
}
type ValueOf<P> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { type: infer Type extends keyof ValueTypes }
    ? ValueTypes[Type]
    : never;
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
  readonly [K in keyof D]:
    | (D[K] extends { type: "boolean" } ? boolean : ValueOf<D[K]>)
    | (D[K] extends { default: unknown } ? never : undefined);
};

/** Options that are not plain settings (data, functions), each with its aliases. */
export type OtherOptions = Readonly<Record<string, Partial<Parameter>>>;

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`);
export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, c) => c.toUpperCase());

/** Every accepted name of an option, in camelCase and snake_case. */
function spellingsOf(name: string, { aliases = [] }: Partial<Parameter>): string[] {
  return [...new Set([name, ...aliases].flatMap((alias) => [camelCase(alias), snakeCase(alias)]))];
}

function namesBySpelling(known: OtherOptions): Map<string, string> {
  return new Map(
    Object.entries(known).flatMap(([name, option]) =>
      spellingsOf(name, option).map((spelling) => [spelling, name] as const),
    ),
  );
}

/**
 * Renames each option to its declared name. Refuses unknown names, and one option given twice
 * with different values. An option set to `undefined` or `null` counts as not given.
 * `onUnknown` is first told of an unknown name, in snake_case, and may throw a better message.
 */
export function canonicalOptions(
  given: unknown,
  known: OtherOptions,
  onUnknown?: (name: string) => void,
): Record<string, unknown> {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new GbtError("INVALID_PARAMETER", `Options must be an object, but got ${show(given)}.`);
  }
  // Each fold's run checks its options again, and those have their own names already.
  const names = Object.keys(given).every((name) => Object.hasOwn(known, name))
    ? new Map(Object.keys(given).map((name) => [name, name]))
    : namesBySpelling(known);
  const options: Record<string, unknown> = {};
  const spellings = new Map<string, string>();
  for (const [spelling, value] of Object.entries(given)) {
    const name = names.get(spelling);
    if (name === undefined) {
      onUnknown?.(snakeCase(spelling));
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
    const value = options[name] === undefined ? parameter.default : plain(parameter, options[name]);
    if (value !== undefined && !isAllowed(parameter, value)) {
      const hint = typeof value === "string" ? didYouMean(value, parameter.choices ?? []) : "";
      throw new GbtError(
        "INVALID_PARAMETER",
        `${showOption(name)} must be ${describeRange(parameter)}, but it is ${Array.isArray(value) ? `[${showList(value)}]` : show(value)}.${hint}`,
      );
    }
    resolved[name] = value;
  }
  return resolved as Resolved<D>;
}

/** XGBoost writes its switches as 0 and 1, and a list may come as a typed array. */
function plain({ type }: Parameter, value: unknown): unknown {
  if (type === "boolean" && (value === 0 || value === 1)) return value === 1;
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

function isAllowed(parameter: Parameter, value: unknown): boolean {
  const {
    type,
    choices,
    min = -Infinity,
    above = -Infinity,
    max = Infinity,
    below = Infinity,
  } = parameter;
  if (type === "choice") return choices?.includes(value as string) ?? false;
  if (type === "boolean") return typeof value === "boolean";
  if (type === "label") return ["string", "number", "boolean"].includes(typeof value);
  if (type === "structure")
    return typeof value === "string" || (typeof value === "object" && value !== null);
  if (type === "numbers" && Array.isArray(value))
    return (
      value.length > 0 &&
      Array.from(value).every((entry) => isAllowed({ ...parameter, type: "number" }, entry))
    );
  if (typeof value !== "number") return false;
  const usable =
    type === "integer" ? Number.isSafeInteger(value) : Number.isFinite(Math.fround(value));
  return usable && value >= min && value <= max && value > above && value < below;
}

/** Completes "must be …". */
function describeRange(parameter: Parameter): string {
  const { type, choices = [], min, above, max, below, shape = "" } = parameter;
  if (type === "choice") return `one of ${choices.map(show).join(", ")}`;
  if (type === "boolean") return "true or false";
  if (type === "label") return "one of the labels";
  if (type === "structure") return shape;
  if (type === "numbers")
    return `${describeRange({ ...parameter, type: "number" })}, or a list of them`;
  const kind = type === "integer" ? "an integer" : "a number";
  if (below !== undefined)
    return `${kind} ${above === undefined ? `from ${min}` : `above ${above}`}, below ${below}`;
  if (above !== undefined)
    return `${kind} above ${above}${max === undefined ? "" : `, up to ${max}`}`;
  if (min === undefined) return type === "integer" ? "an integer within ±2^53" : "a finite number";
  return max === undefined ? `${kind}, ${min} or more` : `${kind} from ${min} to ${max}`;
}

/** Checks a whole object of options that are all plain settings. */
export function settingsOf<D extends Declarations>(declarations: D, given: unknown): Resolved<D> {
  return resolveParameters(declarations, canonicalOptions(given, declarations));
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

/** Refuses a `signal` option that is not an AbortSignal. */
export function checkSignal(signal: unknown): void {
  if (signal === undefined || typeof (signal as AbortSignal)?.throwIfAborted === "function") return;
  throw new GbtError(
    "INVALID_PARAMETER",
    `signal must be an AbortSignal, such as controller.signal, but it is ${show(signal)}.`,
  );
}

/** For a form, flags or a reference: every name that it answers to, and its values in words. */
export function describeParameter(
  name: string,
  parameter: Parameter,
): Pick<Parameter, "type" | "default" | "help"> & { spellings: string[]; range: string } {
  const { type, help } = parameter;
  const spellings = spellingsOf(name, parameter);
  return { spellings, type, range: describeRange(parameter), default: parameter.default, help };
}
