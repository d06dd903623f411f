import { byId, element } from "./dom.js";

/** One step's status line, error and warnings. */
export class Messages {
  readonly #step: string;

  constructor(step: "data" | "training") {
    this.#step = step;
  }

  /** Clears the rest. */
  begin(status: string): void {
    byId(`${this.#step}-error`).textContent = "";
    byId(`${this.#step}-warnings`).replaceChildren();
    this.status(status);
  }

  status(text: string): void {
    byId(`${this.#step}-status`).textContent = text;
  }

  warn(message: string): void {
    byId(`${this.#step}-warnings`).append(element("li", message));
  }

  fail(message: string): void {
    this.status("");
    byId(`${this.#step}-error`).textContent = message;
  }
}
