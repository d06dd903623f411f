/** For a function that loads code before it reads its options: the caller may change the object meanwhile. */
export function optionsNow<Options extends object>(options: Options): Options {
  // Anything else is left for the check of options to refuse.
  return Object.prototype.toString.call(options) === "[object Object]" ? { ...options } : options;
}
