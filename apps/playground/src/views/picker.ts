// How files get to the page: from a dialog, or by a drop.
import { byId } from "./dom.js";

const MEDIA: Readonly<Record<string, string>> = {
  image: "a picture",
  audio: "a sound recording",
  video: "a video",
};
/** How the files of gbt, XGBoost and LightGBM begin. */
const MODEL_START =
  /^\uFEFF?\s*(\{\s*"format"\s*:\s*"gbt"|\{\s*"learner"\s*:\s*\{|\{L\0{7}.learner|tree\r?\nversion=)/;
const START_BYTES = 100;

export interface Receiver {
  take(file: File): void;
  /** Of what is plainly no file for it. */
  refuse(message: string): void;
}

/** The button opens a dialog. One that is cancelled changes nothing. */
export function onChoose(buttonId: string, receiver: Receiver): void {
  const input = byId<HTMLInputElement>(`${buttonId}-file`);
  byId(buttonId).onclick = () => input.click();
  input.onchange = () => {
    const file = input.files?.[0];
    // So that the same file can be chosen again, once it is corrected.
    input.value = "";
    if (file) give(file, receiver);
  };
}

/** A drop goes to the receiver for the section that it lands in, by that one's id; or else to `usual`. */
export function onDrop(usual: Receiver, bySection: Readonly<Record<string, Receiver>>): void {
  const sectionOf = ({ target }: DragEvent): string | undefined =>
    Object.keys(bySection).find((id) => byId(id).contains(target as Node));
  const highlight = (zone?: Element | null): void => {
    for (const own of document.querySelectorAll(".drop"))
      own.classList.toggle("over", own === zone);
  };
  // The browser would leave the page for a dropped file or link, and the model with it.
  const isOurs = ({ dataTransfer, target }: DragEvent): boolean =>
    dataTransfer?.types.includes("Files") || !(target instanceof HTMLInputElement);

  document.ondragover = (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (event.dataTransfer?.types.includes("Files"))
      highlight(byId(sectionOf(event) ?? "data").querySelector(".drop"));
  };
  document.ondragleave = () => highlight();
  document.ondrop = (event) => {
    highlight();
    if (!isOurs(event)) return;
    event.preventDefault();
    const { files, items } = event.dataTransfer as DataTransfer;
    if (files.length === 0) return;
    const receiver = bySection[sectionOf(event) ?? ""] ?? usual;
    if (files.length > 1)
      receiver.refuse(`${files.length} files were dropped. Drop one at a time.`);
    else if (Array.from(items).some((item) => item.webkitGetAsEntry()?.isDirectory))
      receiver.refuse(
        `${files[0].name} is a folder. Drop one of its files; the gbt command can read them all as one table.`,
      );
    else give(files[0], receiver);
  };
}

function give(file: File, receiver: Receiver): void {
  const medium = MEDIA[file.type.split("/")[0]];
  if (medium)
    receiver.refuse(
      `${file.name} is ${medium}, which gbt does not read. Give a table, such as a CSV file.`,
    );
  else receiver.take(file);
}

/** A file that cannot be read is none. Whoever takes it next will say so. */
export function looksLikeModel(file: File): Promise<boolean> {
  return file
    .slice(0, START_BYTES)
    .text()
    .then(
      (start) => MODEL_START.test(start),
      () => false,
    );
}
