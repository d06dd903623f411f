import type { Executor } from "@gbt/core";
import type { Session, Work } from "./session.js";

/** Lets the trees that grow at one time wait for the device together: once each has work, all goes in one submission. */
export class SharedWait {
  readonly #session: Session;
  readonly #executor: Executor;
  readonly #growing = new Set<object>();
  readonly #asked: { readonly work: Work; resolve(done: Promise<void>): void }[] = [];

  constructor(session: Session, executor: Executor) {
    this.#session = session;
    this.#executor = executor;
  }

  /** From now on, the others wait for this tree's work. */
  join(tree: object): void {
    this.#growing.add(tree);
  }

  leave(tree: object): void {
    this.#growing.delete(tree);
    this.#submitIfAllHaveAsked();
  }

  /** As the session's. */
  run(work: Work): Promise<void> {
    return new Promise((resolve) => {
      this.#asked.push({ work, resolve });
      // The first tree of a batch asks before the rest have joined.
      queueMicrotask(() => this.#submitIfAllHaveAsked());
    });
  }

  #submitIfAllHaveAsked(): void {
    if (this.#asked.length === 0 || this.#asked.length < this.#growing.size) return;
    const asked = this.#asked.splice(0);
    const running = this.#session.run((commands) => {
      for (const { work } of asked) work(commands);
    });
    // A turn of the event loop costs nothing while the device works.
    const done = Promise.all([running, this.#executor.yieldIfDue()]).then(() => {});
    for (const { resolve } of asked) resolve(done);
  }
}
