// A model trained on a data frame lists the categories of each of the frame's categorical columns, in
// order, but not which columns those were. LightGBM splits an unordered one by category, and an ordered
// one, or one that `categorical_feature` leaves out, by a threshold on its codes.
import { counted, GbtError, showColumn, showColumns, showList, showOption } from "@gbt/core";
import type { Tree } from "@gbt/model";

/** What the file shows of a feature's values in training. */
export interface TrainedFeature {
  readonly name: string;
  /** Whether LightGBM took it for categories. */
  readonly categorical: boolean;
  /** Its greatest code: −1 if that is not known, and Infinity if its values cannot be codes. */
  readonly greatest: number;
  readonly least: number;
}

/** The most pairs of a list and a feature that are weighed. */
const MAX_PAIRS = 1e8;

/** From `feature_infos`: a numeric feature shows its range in brackets, a categorical one its commoner codes, and an unused one "none". */
export function trainedFeatures(
  names: readonly string[],
  infos: readonly string[],
  categorical: ReadonlySet<number>,
  trees: readonly Tree[],
): TrainedFeature[] {
  // A cut between whole numbers is whole or a half.
  const fractional = new Set<number>();
  for (const { feature, threshold } of trees)
    threshold.forEach((cut, node) => {
      if (Math.abs(2 * cut - Math.round(2 * cut)) > 1e-6) fractional.add(feature[node]);
    });
  return names.map((name, index) => {
    const values =
      infos[index] === "none" ? [] : infos[index].replace(/[[\]]/g, "").split(":").map(Number);
    const own = categorical.has(index);
    const codes =
      own || (!fractional.has(index) && values.every((end) => Number.isInteger(end) && end >= 0));
    const greatest = codes ? values.reduce((most, value) => Math.max(most, value), -1) : Infinity;
    return { name, categorical: own, greatest, least: own ? 0 : values[0] };
  });
}

/** Each list, by the index of its feature. `stated` names those features; otherwise they must be evident. */
export function ownersOf(
  lists: readonly string[][],
  features: readonly TrainedFeature[],
  stated?: readonly string[],
): Map<number, string[]> {
  const owners = stated ? statedOwners(lists, features, stated) : evidentOwners(lists, features);
  return new Map(owners.map((feature, k) => [feature, lists[k]]));
}

function statedOwners(
  lists: readonly string[][],
  features: readonly TrainedFeature[],
  stated: readonly string[],
): number[] {
  const refuse = (problem: string): never => {
    throw new GbtError("INVALID_PARAMETER", `${showOption("pandasCategorical")} ${problem}.`);
  };
  const names = features.map(({ name }) => name);
  const owners = [...new Set(stated)].map((name) => {
    // LightGBM saves a name's spaces as underscores.
    const index = names.indexOf(name.replaceAll(" ", "_"));
    return index >= 0
      ? index
      : refuse(`names ${showColumn(name)}, but the features are ${showList(names)}`);
  });
  if (owners.length !== lists.length)
    refuse(
      `names ${counted(owners.length, "column")}, but the model has categories for ${lists.length}`,
    );
  owners.sort((a, b) => a - b);
  owners.forEach((index, k) => {
    if (!(features[index].greatest < lists[k].length))
      refuse(
        `names ${showColumn(names[index])}, whose values were not codes of ${showList(lists[k])}`,
      );
  });
  return owners;
}

/** A way to place the first few lists, as a chain from the last of them. */
interface Placing {
  readonly cost: number;
  readonly feature: number;
  readonly earlier?: Placing;
  /** Another way that costs as little. */
  readonly tie?: Placing;
}

/** The one placing with the least against it, by dynamic programming over lists and features in order. */
function evidentOwners(lists: readonly string[][], features: readonly TrainedFeature[]): number[] {
  const spare = features.length - lists.length;
  if (lists.length * spare > MAX_PAIRS) askWhich("", lists);
  // best[s] places the lists so far, and passes over at most s features.
  let best: (Placing | undefined)[] = Array(Math.max(0, spare + 1)).fill({ cost: 0, feature: -1 });
  for (const [k, labels] of lists.entries()) {
    const isText = labels.some(
      (label) => Number.isNaN(Number(label)) && !/^(true|false)$/.test(label),
    );
    let leader: Placing | undefined;
    best = best.map((earlier, passed) => {
      const feature = k + passed;
      const cost = (earlier?.cost ?? Infinity) + costOf(features[feature], labels.length, isText);
      if (cost < (leader?.cost ?? Infinity)) leader = { cost, feature, earlier };
      else if (cost === leader?.cost) leader = { ...leader, tie: { cost, feature, earlier } };
      return leader;
    });
  }
  const chain = (last?: Placing): Placing[] => {
    const placings: Placing[] = [];
    for (let at = last; at?.earlier; at = at.earlier) placings.push(at);
    return placings.reverse();
  };
  const placings = chain(best.at(-1));
  if (placings.length < lists.length)
    throw new GbtError(
      "INVALID_MODEL",
      `This LightGBM model has ${counted(lists.length, "list")} of pandas categories that do not match its features' codes. Save the model again.`,
    );
  const k = placings.findLastIndex(({ tie }) => tie);
  if (k >= 0) {
    const tied = [placings[k], placings[k].tie as Placing].map(
      ({ feature }) => features[feature].name,
    );
    askWhich(`: the categories ${showList(lists[k])} fit each of ${showColumns(tied)}`, lists);
  }
  return placings.map(({ feature }) => feature);
}

/**
 * What speaks against a feature's having so many categories. A categorical feature usually has a list,
 * though rare categories are not among its codes. Text in the wrong place would be refused in prediction,
 * whereas numbers would be misread, so they need the codes to agree.
 */
function costOf(
  { categorical, least, greatest }: TrainedFeature,
  levels: number,
  isText: boolean,
): number {
  if (!(greatest < levels)) return Infinity;
  const spans = least === 0 && greatest === levels - 1;
  if (categorical) return spans || isText || greatest < 0 ? 0 : 1;
  return spans ? 1 : greatest < 0 ? 3 : 2;
}

function askWhich(detail: string, { length }: readonly string[][]): never {
  throw new GbtError(
    "INVALID_MODEL",
    `This LightGBM model does not say which columns were pandas categories${detail}. ` +
      `Name ${length === 1 ? "that column" : `all ${length}`} with ${showOption("pandasCategorical")}.`,
  );
}

/** The tree with its thresholds on these features' codes turned into sets of categories. */
export function withThresholdsAsSets(
  tree: Tree,
  owners: ReadonlyMap<number, readonly string[]>,
): Tree {
  const sets = new Map(tree.categories?.map((set) => [set.node, set]));
  const zeroIsMissing = new Set(tree.zeroIsMissing);
  const threshold = tree.threshold.map((cut, node) => {
    const labels = owners.get(tree.feature[node]);
    if (!labels || sets.has(node)) return cut;
    // A category that is not listed goes with missing values, as an unseen one must.
    const missingLeft = tree.missingLeft[node] === 1;
    const first = zeroIsMissing.delete(node) ? 1 : 0;
    const codes = [...labels.keys()].filter((code) => code >= first && code < cut !== missingLeft);
    sets.set(node, { node, side: missingLeft ? "right" : "left", codes });
    return 0;
  });
  const { categories: _, zeroIsMissing: __, ...rest } = tree;
  return {
    ...rest,
    threshold,
    ...(sets.size > 0 && { categories: [...sets.values()].sort((a, b) => a.node - b.node) }),
    ...(zeroIsMissing.size > 0 && { zeroIsMissing: [...zeroIsMissing] }),
  };
}
