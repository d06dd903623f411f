export const LINKS = [
  "identity",
  "logistic",
  "exp",
  "softmax",
  "argmax",
  "step",
  "sorted",
  "expectile",
] as const;

/** How a row's margins become its prediction. It is data, so a saved model needs no code. */
export type Link = (typeof LINKS)[number];

/** Settings recorded in a model file. */
export type Settings = Readonly<Record<string, string | number | boolean | readonly number[]>>;

/** The labels that an objective or a metric can work with. */
export interface LabelRule {
  accepts(label: number): boolean;
  /** Completes "needs …", for the error message: "labels from 0 to 1". */
  readonly expected: string;
}

/** A run of consecutive rows. The arrays are reused: read them during the call, and never write. */
export interface RowBlock {
  /** `outputs` values a row, row-major. */
  readonly margins: Float32Array;
  readonly labels: Float32Array;
  readonly outputs: number;
  /** The index of the block's first row among all training rows. */
  readonly offset: number;
}

/** First and second derivatives of the loss, laid out like the margins. */
export interface Derivatives {
  readonly grad: Float32Array;
  readonly hess: Float32Array;
}

/** A loss to minimise. The built-in ones are plain objects of this same shape. */
export interface Objective {
  readonly name: string;
  readonly link: Link;
  /** Margins per row, and so trees per round. Default 1. */
  readonly outputs?: number;
  /** Recorded in the model beside the name. */
  readonly parameters?: Settings;
  readonly labels?: LabelRule;
  /** Fills every entry of `out`, unweighted: the booster applies row weights afterwards. */
  gradients(block: RowBlock, out: Derivatives): void;
}
