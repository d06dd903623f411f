// Which column to offer as the target, and what a target's labels are.
import { DMatrix, GbtError, type Table, type TableOptions } from "@gbt/kit";
import { orRefusal, QUIET } from "./outcome.js";
import { type ColumnPreview, type Kind, type Typing, typingOf } from "./preview.js";
import { withOwnNotations } from "./tables.js";

const NAMED_AS_TARGET = /^(target|label|class|outcome|y)$/i;
const NAMED_AS_IDENTIFIER = /(^|[\s_-])[iI][dD]$|[a-z]I[dD]$/;
const NO_TARGETS: readonly Kind[] = ["text", "tags", "vector", "empty", "left out"];
const MOST_TRIED = 10;

export interface Labels {
  readonly kind: "two classes" | "classes" | "numbers";
  /** Of two. */
  readonly classes: readonly string[];
}

/** The likeliest column whose labels vary and have no gaps. Tables put theirs last, or a class first. */
export function suggestTarget(
  table: Table,
  columns: readonly ColumnPreview[],
  typing: Typing,
): string | undefined {
  const candidates = new Set([
    ...columns.filter(({ name }) => NAMED_AS_TARGET.test(name)),
    ...columns.slice(-1),
    ...columns.slice(0, 1).filter(({ kind }) => kind === "category"),
    ...columns.toReversed(),
  ]);
  const suited = [...candidates]
    .filter(({ name, kind }) => !NO_TARGETS.includes(kind) && !NAMED_AS_IDENTIFIER.test(name))
    .slice(0, MOST_TRIED)
    .find(({ name }) => {
      const matrix = labelled(table, optionsFor(name, columns, typing));
      // An unclear notation is the user's to settle, whichever column is the target.
      return matrix instanceof GbtError
        ? matrix.code !== "INVALID_LABEL"
        : labelsIn(matrix).length > 1;
    });
  return (suited ?? columns.at(-1))?.name;
}

/** Without a `target`, the file's own labels. Nothing if they are refused. */
export function labelsOf(
  table: Table,
  target: string | undefined,
  columns: readonly ColumnPreview[],
  typing: Typing,
): Labels | undefined {
  const options = target === undefined ? {} : optionsFor(target, columns, typing);
  const matrix = labelled(table, { ...options, dropInvalidRows: true });
  if (matrix instanceof GbtError) return undefined;
  const { classes } = matrix.schema;
  const labels = classes ?? labelsIn(matrix);
  return labels.length === 2 && (classes || labels.every(Number.isInteger))
    ? { kind: "two classes", classes: labels.map(String) }
    : { kind: classes ? "classes" : "numbers", classes: [] };
}

/** A matrix needs a feature, so it gets one that can be read. */
function optionsFor(
  target: string,
  columns: readonly ColumnPreview[],
  typing: Typing,
): TableOptions {
  const features = columns
    .filter(({ name, kind }) => name !== target && kind !== "unclear" && kind !== "left out")
    .slice(0, 1)
    .map(({ name }) => name);
  return { ...typingOf([target, ...features], typing), target, features };
}

function labelled(table: Table, options: TableOptions): DMatrix | GbtError {
  return orRefusal(() => DMatrix.fromTable(withOwnNotations(table), { ...options, ...QUIET }));
}

/** Up to three different ones, in ascending order. */
function labelsIn({ labels = new Float32Array(), weights }: DMatrix): number[] {
  const found = new Set<number>();
  for (let row = 0; row < labels.length && found.size < 3; row++)
    if (weights?.[row] !== 0) found.add(labels[row]);
  return [...found].sort((a, b) => a - b);
}
