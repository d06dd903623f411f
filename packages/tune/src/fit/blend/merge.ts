// Models that are averaged on the margin are one forest, whose leaves are scaled.
import { withDigitsOf } from "@gbt/features/internal";
import { type Model as AnyModel, type Derivation, Model, type Tree } from "@gbt/model";
import { derivedWidth } from "@gbt/model/internal";
import { type Options, withoutUndefined } from "../../learner.js";

/** A blend has many nodes, whose gains and covers need no more digits than this. */
const FOUR_DIGITS = 1000;

export interface Part {
  readonly model: AnyModel;
  readonly weight: number;
}

export const nameOf = ({ kind, columns }: Derivation): string => `${kind} ${columns}`;

/** Each formula that any of the models has, once. */
export function formulasOf(models: readonly AnyModel[]): Derivation[] {
  const all = models.flatMap(({ derived = [] }) => derived);
  return [...new Map(all.map((own) => [nameOf(own), own])).values()];
}

/** `derived` stands in for the parts' own derivations of the same formulas. The rest is the first part's. */
export function averageModels(parts: readonly Part[], derived: readonly Derivation[]): AnyModel {
  const { derived: _, linear: __, bestRound: ___, ...first } = parts[0].model;
  const { outputs } = parts[0].model;
  const columns = first.schema.features.length;
  const starts = new Map<string, number>();
  let features = columns;
  for (const own of derived) {
    starts.set(nameOf(own), features);
    features += derivedWidth(own);
  }

  const trees: Tree[] = [];
  const baseMargin = Array<number>(outputs).fill(0);
  const weights = Array<number>(features * outputs).fill(0);
  for (const { model, weight } of parts) {
    const numbers = [
      ...Array(columns).keys(),
      ...(model.derived ?? []).flatMap((own) =>
        Array.from(
          { length: derivedWidth(own) },
          (_, k) => (starts.get(nameOf(own)) as number) + k,
        ),
      ),
    ];
    for (const tree of model.trees) trees.push(scaled(tree, weight, numbers));
    for (let k = 0; k < outputs; k++) baseMargin[k] += weight * model.baseMargin[k];
    for (const [at, own] of model.linear?.weights.entries() ?? [])
      weights[numbers[Math.floor(at / outputs)] * outputs + (at % outputs)] += weight * own;
  }
  trees.sort((a, b) => a.round - b.round);
  return new Model({
    ...first,
    ...(derived.length > 0 && { derived }),
    baseMargin: first.rules.sums === "float32" ? baseMargin.map(Math.fround) : baseMargin,
    ...(weights.some(Boolean) && {
      linear: { weights: weights.map(Math.fround), bias: baseMargin.map(() => 0) },
    }),
    history: [],
    trees,
  });
}

/**
 * A blend records the settings that its members set out from, in place of the changes that its `leader` made.
 * A run that goes on from it would otherwise make those changes to all its members, and again each time.
 * What was derived stays, and so do rates that were planned for a time limit.
 */
export function withUsualSettings(blend: AnyModel, leader: Options, usual: Options): AnyModel {
  const changed = Object.keys(leader).filter(
    (name) => name !== "derive" && leader[name] !== usual[name],
  );
  const parameters = withoutUndefined({
    ...blend.parameters,
    ...Object.fromEntries(changed.map((name) => [name, usual[name]])),
    eta: Array.isArray(leader.eta) ? leader.eta : usual.eta,
    rounds: blend.rounds,
  });
  return new Model({ ...blend, parameters: parameters as AnyModel["parameters"] });
}

function scaled(tree: Tree, weight: number, numbers: readonly number[]): Tree {
  const short = (value: number): number => withDigitsOf(FOUR_DIGITS, value);
  return {
    ...tree,
    feature: tree.feature.map((feature) => (feature < 0 ? feature : numbers[feature])),
    value: tree.value.map((value) => Math.fround(weight * value) + 0),
    gain: tree.gain.map((gain) => gain && short(weight * gain)),
    cover: tree.cover.map(short),
  };
}
