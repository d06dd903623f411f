import type { Kind } from "../engine/preview.js";
import type { Declarations } from "./declarations.js";

export type Value = string | number | boolean | readonly string[];
export type Values = Readonly<Record<string, Value | undefined>>;

/** What the user has chosen of some options. An option may have several controls, which all show this. */
export class Choices {
  readonly name: string;
  readonly declarations: Declarations;
  /** What there is to choose from: the table's columns, and the target's two classes. */
  columns: ReadonlyMap<string, Kind> = new Map();
  classes: readonly string[] = [];
  #values: Values = {};
  readonly #listeners: ((changed: readonly string[]) => void)[] = [];

  constructor(name: string, declarations: Declarations) {
    this.name = name;
    this.declarations = declarations;
  }

  /** Those that are set, in the order of their declarations. */
  get values(): Values {
    return this.#values;
  }

  list(option: string): readonly string[] {
    return (this.#values[option] as readonly string[] | undefined) ?? [];
  }

  /** Replaces them all, and tells nobody. */
  reset(values: Values = {}): void {
    const entries = Object.keys(this.declarations).map(
      (option) => [option, values[option]] as const,
    );
    this.#values = Object.fromEntries(
      entries.filter(([, value]) =>
        Array.isArray(value) ? value.length > 0 : value !== undefined,
      ),
    );
  }

  /** The user's doing. */
  change(changes: Values): void {
    this.reset({ ...this.#values, ...changes });
    for (const listener of this.#listeners) listener(Object.keys(changes));
  }

  onChange(listener: (changed: readonly string[]) => void): void {
    this.#listeners.push(listener);
  }
}
