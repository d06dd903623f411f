// Free text and lists, which only the TypeScript export can read.
import { GbtError, type Schema, showColumns, showOption } from "@gbt/core";

/** Names all such columns at once, so that one more training is enough. */
export function refuseContents({ features }: Schema, language: string): never {
  const texts = features.filter(({ content }) => content === "text").map(({ name }) => name);
  const lists = features
    .filter(({ content }) => content && content !== "text")
    .map(({ name }) => name);
  const [readings, remedies]: string[][] = [[], []];
  if (texts.length > 0) {
    readings.push(`${showColumns(texts)} as free text`);
    remedies.push(`${showColumns(texts)} in ${showOption("categorical")} or left out`);
  }
  if (lists.length > 0) {
    readings.push(`${showColumns(lists)} as ${lists.length > 1 ? "lists" : "a list"}`);
    remedies.push(`${showColumns(lists)} left out`);
  }
  throw new GbtError(
    "UNSUPPORTED",
    `This model cannot be written for ${language}. It reads ${readings.join(" and ")}, which ${language} cannot. ` +
      `Export it as TypeScript instead, or train again with ${remedies.join(", and ")}.`,
  );
}
