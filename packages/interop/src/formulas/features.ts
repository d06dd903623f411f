// From a row's columns to what its trees compare: the model's `readRow`, as formulas.
import type { Feature } from "@gbt/core";
import { type Derivation, featuresOf, type Model, type TreeFeature } from "@gbt/model";
import { eachTerm, entryOf, ZERO_BAND } from "@gbt/model/internal";
import { refuseContents } from "../exporting/contents.js";
import { type Arithmetic, clamp, FLOAT32_OVERFLOW } from "./arithmetic.js";
import { datePart } from "./calendar.js";

/** How a language reads a row. */
export interface Cells<Term> {
  /** For a message. */
  readonly language: string;
  /** A number; a date in days since 1970; a time in hours; or the code of a category that has no name. */
  number(feature: Feature): Term;
  /** The code of a named category, or −1 if it is unseen. */
  category(feature: Feature): Term;
}

/** In a split's codes: a missing value, and a category that no split lists. */
export const MISSING_CODE = -2;
const UNLISTED_CODE = -1;

const FARTHEST_POSITION = 1e30;
/** In a linear score, a number counts for at most so many of its scale. */
const FARTHEST_TERM = 3;
const OPERATORS = { sum: "+", difference: "-", ratio: "/" } as const;

/** Each formula is built when it is first asked for, so only what the trees read must be possible in the language. */
export class FeatureFormulas<Term> {
  readonly #model: Model;
  readonly #math: Arithmetic<Term>;
  readonly #cells: Cells<Term>;
  readonly #built = new Map<string, Term>();

  constructor(model: Model, math: Arithmetic<Term>, cells: Cells<Term>) {
    this.#model = model;
    this.#math = math;
    this.#cells = cells;
  }

  /** A feature, by its number in the trees, in the model's precision. */
  value(index: number): Term {
    return this.#once(`value ${index}`, () => {
      const { schema, rules } = this.#model;
      const feature = schema.features[index];
      const exact = !feature
        ? this.#derive(index)
        : feature.origins
          ? this.#position(feature.origins, this.#cell(index))
          : this.#cell(index);
      return rules.precision === "float32" && !feature?.categories
        ? this.#math.float32(exact)
        : exact;
    });
  }

  /** For the splits at which zero counts as missing. */
  nonzero(index: number): Term {
    return this.#once(`nonzero ${index}`, () => {
      const { when, call } = this.#math;
      const value = this.value(index);
      const size = call("abs", value);
      return when(size, "<", ZERO_BAND, NaN, when(size, "=", ZERO_BAND, NaN, value));
    });
  }

  /** For categorical splits: a whole number that is never missing. */
  code(column: number): Term {
    return this.#once(`code ${column}`, () => {
      const { when, call, ifMissing } = this.#math;
      const { schema, rules } = this.#model;
      if (rules.unseenCategory === "missing") return this.#seenOr(column, MISSING_CODE);
      const { categories, levels = 0 } = schema.features[column];
      const value = this.value(column);
      if (categories) return ifMissing(value, MISSING_CODE);
      const whole = call("floor", clamp(this.#math, value, UNLISTED_CODE, levels));
      const negative =
        rules.unseenCategory === "truncated"
          ? when(call("abs", value), "<", 1, 0, UNLISTED_CODE)
          : UNLISTED_CODE;
      return ifMissing(when(value, "<", 0, negative, whole), MISSING_CODE);
    });
  }

  /** What the model's linear term adds to an output's margin, if it has one. */
  linearTerm(output: number): Term | undefined {
    const { linear, outputs } = this.#model;
    if (!linear) return undefined;
    const { apply, ifMissing, sum } = this.#math;
    const weights = linear.weights.filter((_, at) => at % outputs === output);
    return sum(
      linear.bias[output],
      weights.flatMap((weight, index) =>
        weight === 0 ? [] : [ifMissing(apply(this.value(index), "*", weight), 0)],
      ),
    );
  }

  #once(key: string, build: () => Term): Term {
    if (!this.#built.has(key)) this.#built.set(key, build());
    return this.#built.get(key) as Term;
  }

  /** With all its digits. */
  #cell(column: number): Term {
    return this.#once(`cell ${column}`, () => {
      const { features, missing = [] } = this.#model.schema;
      const feature = features[column];
      const { when, float32, apply } = this.#math;
      if (feature.content) refuseContents(this.#model.schema, this.#cells.language);
      if (feature.categories && !feature.empty) return this.#cells.category(feature);
      if (feature.empty) return apply(NaN, "+", 0);
      const given = this.#cells.number(feature);
      return missing
        .filter((word) => word.trim() !== "" && !Number.isNaN(+word))
        .reduce((value, word) => when(float32(given), "=", Math.fround(+word), NaN, value), given);
    });
  }

  #position(origins: readonly number[], value: Term): Term {
    const { apply, element, rank } = this.#math;
    const low = rank(origins.slice(1, -1), value);
    const steps = origins.slice(1).map((origin, i) => origin - origins[i]);
    const beyond = apply(apply(value, "-", element(origins, low)), "/", element(steps, low));
    return clamp(this.#math, apply(low, "+", beyond), -FARTHEST_POSITION, FARTHEST_POSITION);
  }

  #seenOr(column: number, other: number): Term {
    const { when, call } = this.#math;
    const { categories, levels = 0 } = this.#model.schema.features[column];
    const value = this.value(column);
    const whole = categories ? value : when(value, "=", call("floor", value), value, other);
    return when(value, "<", 0, other, when(value, "<", levels, whole, other));
  }

  #slot(column: number): Term {
    const { levels = 0 } = this.#model.schema.features[column];
    return this.#once(`slot ${column}`, () => this.#seenOr(column, levels));
  }

  /** What a derivation takes of a numeric column. */
  #input(column: number): Term {
    const isDate = this.#model.schema.features[column].notation?.kind === "date";
    return isDate ? this.#cell(column) : this.#math.float32(this.value(column));
  }

  #derive(index: number): Term {
    const { apply, call, when } = this.#math;
    const { derivation, part: k } = featuresOf(this.#model)[index] as Required<TreeFeature>;
    const { kind, columns } = derivation;
    if (kind === "table") return this.#entry(derivation, k, index - k);
    const finite = (term: Term): Term => when(call("abs", term), "<", FLOAT32_OVERFLOW, term, NaN);
    if (kind === "linear") return finite(this.#score(derivation, k));
    const [a, b] = columns.map((column) => this.#input(column));
    return kind === "sum" || kind === "difference" || kind === "ratio"
      ? finite(apply(a, OPERATORS[kind], b))
      : datePart(this.#math, kind, a);
  }

  #entry(table: Derivation, k: number, first: number): Term {
    const { apply, element, indexOf } = this.#math;
    const { columns, keys, base = [], values = [] } = table;
    const own = [...values, ...base]
      .filter((_, at) => at % base.length === k)
      .map((value) => (Math.abs(value) < FLOAT32_OVERFLOW ? value : NaN));
    if (!keys) return element(own, this.#slot(columns[0]));
    const entry = this.#once(`entry ${first}`, () => {
      const { levels = 0 } = this.#model.schema.features[columns[1]];
      const [a, b] = columns.map((column) => this.#slot(column));
      return indexOf(keys, apply(apply(a, "*", levels + 1), "+", b));
    });
    return element(own, entry);
  }

  #score(score: Derivation, k: number): Term {
    const { apply, element, ifMissing, sum } = this.#math;
    const { features } = this.#model.schema;
    const { columns, scales = [], base = [] } = score;
    const inputs = columns.map((column) =>
      features[column].levels === undefined ? this.#input(column) : this.#slot(column),
    );
    const weights = termWeights(score, features, k);
    const terms = columns.map((column, i) => {
      if (features[column].levels !== undefined) return element(weights[column], inputs[i]);
      const [ofMissing, slope] = weights[column];
      const scaled = apply(apply(inputs[i], "-", scales[2 * i]), "*", scales[2 * i + 1]);
      const factor = clamp(this.#math, scaled, -FARTHEST_TERM, FARTHEST_TERM);
      return ifMissing(apply(factor, "*", slope), ofMissing);
    });
    return sum(base[k], terms);
  }
}

/**
 * By column, what each of its slots adds to a linear score; or for numbers, what a missing one adds
 * and then the weight of any other. The model knows a term only by a hash, so it is asked for each.
 */
function termWeights(score: Derivation, features: readonly Feature[], k: number): number[][] {
  const weights = features.map((): number[] => []);
  const last = score.columns.reduce(
    (most, column) => Math.max(most, features[column].levels ?? 1),
    0,
  );
  for (let slot = 0; slot <= last; slot++) {
    const inputs = features.map(({ levels }) => (levels === undefined && slot === 0 ? NaN : slot));
    eachTerm(score, features, inputs, (key, factor, column) => {
      const { levels } = features[column];
      const weight = score.values?.[entryOf(score, key) + k] ?? 0;
      if (slot <= (levels ?? 1))
        weights[column].push(levels === undefined && slot === 1 ? weight : factor * weight);
    });
  }
  return weights;
}
