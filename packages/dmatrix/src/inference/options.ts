import type { Absent, ClassLabel, WarningHandler } from "@gbt/core";
import { type TextOptions, textParameters } from "../tables/table.js";

/** Says which columns of a table are what. Every other column is a feature. */
export interface TableOptions<Name extends string = string> extends TextOptions {
  /**
   * The column to predict. Text and booleans are classes. Several are as many numeric targets or,
   * for survival:aft, the lower and upper bounds.
   */
  readonly target?: Name | readonly Name[];
  /** In place of a target: each row's label. */
  readonly labels?: ArrayLike<ClassLabel | null | undefined>;
  /** For ranking, the column that says which group, or query, each row is in. */
  readonly group?: Name;
  /** The column of row weights. A row of zero weight is left out of training. */
  readonly weight?: Name;
  /** The column where each row's margin starts, or one column per output. */
  readonly baseMargin?: Name | readonly Name[];
  /** Columns of numbers for an objective or a metric to read. They are features only if `features` or `numeric` lists them too. */
  readonly side?: Name | readonly Name[];
  /** The columns to learn from, in this order. Default: all that have no other role, but for identifiers. */
  readonly features?: Name | readonly Name[];
  /** Columns to leave out. */
  readonly ignore?: Name | readonly Name[];
  /** Columns whose values are categories even though they look like numbers. */
  readonly categorical?: Name | readonly Name[];
  /** Columns whose digits are numbers even though they look like codes. */
  readonly numeric?: Name | readonly Name[];
  /** Columns of free text, whose words are to be scored; or true, for all that look like it. */
  readonly text?: boolean | Name | readonly Name[];
  /** Columns whose cells are lists of tags, or vectors of one length, which are to be scored; or true, for all such. */
  readonly lists?: boolean | Name | readonly Name[];
  /** More words, or numbers, that mean "missing". The model remembers them. */
  readonly missing?: string | number | readonly (string | number)[];
  /** Whether those numbers are missing in the target too. Default: if they lie far from its other labels. */
  readonly missingInTarget?: boolean;
  /** For a LibSVM file: what the entries that it leaves out are. Default "missing". */
  readonly absent?: Absent;
  /** Skip rows whose label, weight, base margin or side value is missing or infinite, instead of refusing. */
  readonly dropInvalidRows?: boolean;
  /** Default: `console.warn`. */
  readonly onWarning?: WarningHandler;
}

export const tableOptions = {
  target: {},
  labels: {},
  weight: {},
  group: {},
  baseMargin: {},
  side: {},
  features: {},
  ignore: {},
  categorical: {},
  numeric: {},
  text: {},
  lists: {},
  missing: {},
  missingInTarget: {},
  absent: {},
  dropInvalidRows: {},
  ...textParameters,
};
