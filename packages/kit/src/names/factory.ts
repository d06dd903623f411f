/** An object, or a function that makes one from the options that it declares as `parameters`. */
export type Factory<Made> = Made | ((options: never) => Made);

/** The names of the options that it reads. */
export function optionsOf(factory: Factory<object>): string[] {
  return typeof factory === "function"
    ? Object.keys((factory as { parameters?: object }).parameters ?? {})
    : [];
}

/** `more` is passed on whether it is declared or not. */
export function make<Made extends object>(
  factory: Factory<Made>,
  options: object,
  more: object = {},
): Made {
  if (typeof factory !== "function") return factory;
  return factory({ ...pick(options, optionsOf(factory)), ...more } as never);
}

export function pick(options: object, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}
