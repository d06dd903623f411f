import penguins from "gbt-examples/penguins.csv?raw";
import { byId } from "./dom.js";

/** Calls `open` for each file that is dropped anywhere on the page, or chosen. The example comes with its target. */
export function onFile(open: (file: File, target?: string) => void): void {
  const input = byId<HTMLInputElement>("file");
  byId("choose").onclick = () => input.click();
  byId("example").onclick = () => open(new File([penguins], "penguins.csv"), "species");
  input.onchange = () => {
    if (input.files?.[0]) open(input.files[0]);
    // So that the same file can be chosen again, once it is corrected.
    input.value = "";
  };

  const { classList } = byId("drop");
  document.ondragover = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("over");
  };
  document.ondragleave = () => classList.remove("over");
  document.ondrop = (event) => {
    classList.remove("over");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    open(file);
  };
}
