/** Something that is made by name, from the options that it `reads`. */
export interface Recipe<Product> {
  readonly reads: readonly string[];
  make(options: never): Product;
}

export function recipe<Product>(
  make: Product | ((options: never) => Product),
  ...declared: object[]
): Recipe<Product> {
  return {
    reads: declared.flatMap(Object.keys),
    make: typeof make === "function" ? (make as Recipe<Product>["make"]) : () => make,
  };
}

export function cook<Product>(
  { reads, make }: Recipe<Product>,
  options: object,
  more: object = {},
): Product {
  return make({ ...pick(options, reads), ...more } as never);
}

export function pick(options: object, names: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}
