// What `fit` takes the labels to be, where no objective is named.
import { counted, GbtError, show, showColumn, showOption } from "@gbt/core";
import { labelsOf, type MatrixData } from "@gbt/dmatrix";
import { rowsToRank } from "../checks/ranking.js";
import { type Finding, findingOf } from "../findings.js";
import { usedRows } from "../rows/columns.js";
import type { LabelKind, Trainer } from "./trainer.js";

/** Whole numbers are classes if there are this few; or more, if they count up and are about equally common. */
const CLASSES = { few: 10, most: 30, evenness: 0.5 };
/** A label on fewer rows is rare. This many rare labels, on this share of the rows, do not change what the others are. */
const RARE = { rows: 3, labels: 2, share: 0.1 };
/** How many standard deviations a difference of two counts must be to mean something. */
const DEVIATIONS = { rise: 2, fall: 3 };
/** The gain 2^label of NDCG overflows beyond this. */
const LARGEST_RELEVANCE = 31;

export interface InferredTask {
  readonly kind: LabelKind;
  /** Completes "because …". */
  readonly reason: string;
  readonly findings?: readonly Finding[];
}

type Names = Trainer["objectives"];

/** How the label is called in a reason, and in a message. */
type Subject = (quote?: typeof show | typeof showColumn) => string;

/** `names` are for messages. */
export function inferTask(data: MatrixData, names: Names, numClass?: number): InferredTask {
  const { schema, groups, targets = 1 } = data;
  const subject: Subject = (quote = show) =>
    typeof schema.target === "string" ? quote(schema.target) : "the label";
  if (numClass !== undefined) return { kind: "classes", reason: "numClass is given" };
  if (schema.classes)
    return classify(
      schema.classes.length,
      `${subject()} has ${counted(schema.classes.length, "class", "classes")}`,
    );
  if (targets > 1) {
    return labelsOf(data).includes(Infinity)
      ? { kind: "bounds", reason: "the second target has infinite bounds" }
      : { kind: "numbers", reason: `there are ${targets} numeric targets` };
  }
  const used = usedRows(data);
  if (!groups) return byValues(data, used, subject, names);
  const ranked = rowsToRank(data, used);
  if (areQueries(data, used, ranked)) return ranking(data, used, subject, names);
  const finding = findingOf(
    "action",
    "NOTHING_TO_RANK",
    `${ranked.length > 0 ? "Hardly any" : "No"} group has two different labels, so the groups are not ranked, and only keep ` +
      `their rows in one fold. To choose the task, give ${showOption("objective")}.`,
  );
  const task = byValues(data, used, subject, names);
  const varies = used.some((row) => labelsOf(data)[row] !== labelsOf(data)[used[0]]);
  return { ...task, findings: varies ? [finding] : [] };
}

function classify(count: number, reason: string): InferredTask {
  return { kind: count > 2 ? "classes" : "twoClasses", reason };
}

/** Many queries have no relevant row. But where more groups are relevant throughout than in part, the label is the group's own. */
function areQueries(data: MatrixData, used: Uint32Array, ranked: Uint32Array): boolean {
  const labels = labelsOf(data);
  const least = used.reduce((low, row) => Math.min(low, labels[row]), Infinity);
  const above = (rows: Uint32Array): number => rows.filter((row) => labels[row] > least).length;
  const sizes = new Uint32Array(data.rows);
  for (const row of used) sizes[data.groups?.[row] ?? 0]++;
  const inCompany = used.filter((row) => sizes[data.groups?.[row] ?? 0] > 1);
  return ranked.length > above(inCompany) - above(ranked);
}

function ranking(
  data: MatrixData,
  used: Uint32Array,
  subject: Subject,
  names: Names,
): InferredTask {
  const labels = data.exactLabels ?? labelsOf(data);
  const reason = "the rows have groups";
  const isGrade = (label: number): boolean =>
    Number.isInteger(label) && label >= 0 && label <= LARGEST_RELEVANCE;
  if (used.every((row) => isGrade(labels[row]))) return { kind: "grades", reason };
  const finding = findingOf(
    "remark",
    "DOUBTFUL_TASK",
    `The model only orders the rows within each group, though ${subject(showColumn)} looks like an amount, not a grade. ` +
      `For regression instead of ranking, in the same grouped folds, give ${showOption("objective")} ${names.numbers}.`,
  );
  return { kind: "order", reason, findings: [finding] };
}

function byValues(
  data: MatrixData,
  used: Uint32Array,
  subject: Subject,
  names: Names,
): InferredTask {
  const regression = { kind: "numbers", reason: `${subject()} is a number` } as const;
  const labels = data.exactLabels ?? labelsOf(data);
  const found = new Map<number, number>();
  for (let at = 0; at < used.length; at++) {
    const label = labels[used[at]];
    found.set(label, (found.get(label) ?? 0) + 1);
    if (!Number.isInteger(label) || found.size > CLASSES.most + RARE.labels) return regression;
  }
  const counts = [...found].sort(([a], [b]) => a - b);
  if (counts.length !== 2 && !areClasses(counts, used.length)) return regression;
  if (counts.length > 2 && mayBeCounts(counts))
    throw new GbtError(
      "INVALID_LABEL",
      `The labels in ${subject(showColumn)} are 0, 1, 2, … with ever fewer rows, so they may be counts or classes. Give ` +
        `${showOption("objective")} ${names.counts} for counts, ${names.classes} for classes, or ${names.numbers} for any other number.`,
    );
  return classify(counts.length, `${subject()} has only ${counts.length} different whole numbers`);
}

/** In ascending order of label. */
type Counts = readonly (readonly [label: number, rows: number])[];

function areClasses(counts: Counts, rows: number): boolean {
  const common = counts.filter(([, own]) => own >= RARE.rows);
  const sizes = common.map(([, own]) => own);
  const rareRows = sizes.reduce((left, own) => left - own, rows);
  if (common.length < 2 || rareRows > Math.max(1, RARE.share * rows)) return false;
  if (counts.length <= CLASSES.few) return true;
  const [least, most] = [common[0][0], common[common.length - 1][0]];
  const between = counts.filter(([label]) => label >= least && label <= most);
  const numbered =
    common.length <= CLASSES.most &&
    counts[0][0] <= 1 &&
    most - least + 1 === between.length &&
    Math.min(...sizes) >= CLASSES.evenness * Math.max(...sizes);
  return counts.length - common.length <= RARE.labels && (common.length <= CLASSES.few || numbered);
}

/** Counts start at 0, and beyond their commonest value they tail off. */
function mayBeCounts(all: Counts): boolean {
  // A stray label is no tail.
  const common = all.filter(([, rows]) => rows >= RARE.rows);
  const counts = common.length > 2 && all.length - common.length === 1 ? common : all;
  if (!counts.slice(0, 3).every(([label], index) => label === index)) return false;
  const sizes = counts.map(([, rows]) => rows);
  const peak = sizes.indexOf(Math.max(...sizes));
  const exceeds = (more: number, fewer: number, deviations: number): boolean =>
    more - fewer > deviations * Math.sqrt(more + fewer);
  const hasOnePeak = sizes.every(
    (size, at) =>
      at === peak || !exceeds(size, sizes[at < peak ? at + 1 : at - 1], DEVIATIONS.rise),
  );
  const last = sizes[sizes.length - 1];
  return (
    hasOnePeak &&
    (last < CLASSES.evenness * sizes[peak] ||
      (peak === 0 && exceeds(sizes[0], last, DEVIATIONS.fall)))
  );
}
