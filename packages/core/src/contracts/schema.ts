/** A class as the user wrote it. */
export type ClassLabel = string | number | boolean;

/** How a column writes its numbers as text. Dates are days since 1970, and times and durations are hours. */
export interface Notation {
  /** What the text stands for. */
  readonly kind: "number" | "boolean" | "date" | "time";
  /** The mark before a fraction. */
  readonly decimal?: "." | ",";
  /** "%", which divides by 100, a currency's sign, or a unit of measure. */
  readonly unit?: string;
  /** Of day, month and year, in dates that do not show it. */
  readonly order?: "dmy" | "mdy" | "ymd";
}

/** One input column, as a model reads it. */
export interface Feature {
  /** Its column's, or f0, f1, … for one given by position. */
  readonly name: string;
  /** Present on a categorical feature: its codes run from 0 to `levels` − 1. */
  readonly levels?: number;
  /** The text of each code. Absent when the feature was given as codes. */
  readonly categories?: readonly string[];
  /** For a numeric feature that was not written as plain numbers. */
  readonly notation?: Notation;
  /** Whether text finds its category whatever its letter case. */
  readonly caseless?: boolean;
  /**
   * For a numeric feature whose values float32 would merge: ascending numbers, at least two. Trees see
   * a value's position among them: i at the one of that index, and evenly between and beyond.
   */
  readonly origins?: readonly number[];
  /** For cells that hold more than one value. Trees see how many characters or items, and a linear score of them. */
  readonly content?: "text" | "tags" | "vector";
  /** Of each vector. */
  readonly length?: number;
  /** Whether it had no value in training. Whatever it holds later counts as missing. */
  readonly empty?: boolean;
}

/** Whether a number that was declared to mean "missing" does so in a column that is no feature. */
export interface MissingCode {
  /** The column's name. */
  readonly column: string;
  /** The number. */
  readonly code: number;
  /** False if it is an ordinary value there. */
  readonly missing: boolean;
}

/** What the columns and labels of a data set mean. A model keeps its training data's schema. */
export interface Schema {
  /** The input columns, in the order in which trees number them. */
  readonly features: readonly Feature[];
  /** False when the features were given by position, and so are called f0, f1, … */
  readonly named: boolean;
  /** The column that held the labels, or several. */
  readonly target?: string | readonly string[];
  /** The column that held the ranking groups. */
  readonly group?: string;
  /** The column that held the row weights. */
  readonly weight?: string;
  /** The columns of the training table that had no role. Training on from the model leaves them out too. */
  readonly ignored?: readonly string[];
  /** For a LibSVM file: the index there of the first feature. */
  readonly indexBase?: 0 | 1;
  /** For classification: the class that each label index stands for. */
  readonly classes?: readonly ClassLabel[];
  /** Of two classes, the one that metrics, weights, thresholds and SHAP values speak of. Default: the second. */
  readonly positiveClass?: ClassLabel;
  /** The columns that held base margins, one per output. Prediction needs them too. */
  readonly baseMarginColumns?: readonly string[];
  /** Words, and numbers in features, that were declared to mean "missing". */
  readonly missing?: readonly string[];
  /** What those numbers are in the columns of labels, weights and base margins. */
  readonly missingCodes?: readonly MissingCode[];
  /** With "counts", Arrow and Parquet columns are read as version 1 read them: above all, durations in their file's unit. */
  readonly durations?: "counts";
  /** The options that the training file was read with: defaults for what later files do not show. */
  readonly readOptions?: Readonly<Record<string, string | number | boolean | readonly string[]>>;
}

/** Of two classes, the index of the positive one. */
export function positiveIndex({ classes, positiveClass }: Schema): number {
  return classes && classes[0] === positiveClass ? 0 : 1;
}
