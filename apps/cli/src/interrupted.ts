/** Ends a command that Ctrl-C stopped after it had saved something. The message says what. */
export class Interrupted extends Error {}
