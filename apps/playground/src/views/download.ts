import { element } from "./dom.js";

/** Long enough for the browser to have begun saving. */
const ADDRESS_MILLISECONDS = 60_000;

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_MILLISECONDS);
}

/** Presses are passed over until the last one's work is done. The button keeps the focus. */
export function onPress(button: HTMLElement, work: () => Promise<void>): void {
  button.onclick = async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await work().finally(() => {
      button.ariaDisabled = null;
    });
  };
}
