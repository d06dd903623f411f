import type { WarningHandler } from "@gbt/core";
import type { FilePart } from "./list.js";

/** How a folder's parts are laid out is said of the first only. Skipped rows are told of for each. */
export function onceForAll(parts: readonly FilePart[], warn: WarningHandler): WarningHandler {
  const found = parts.filter(({ bytes }) => bytes !== undefined);
  const said = new Set<string>();
  return (message, warning) => {
    const part =
      warning.code !== "SKIPPED_ROWS" && found.find(({ path }) => message.startsWith(path));
    if (!part || said.size < said.add(message.slice(part.path.length)).size) warn(message, warning);
  };
}
