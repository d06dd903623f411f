// DART: each round leaves some earlier trees out, fits new ones to what is then missing, and scales
// both so that together they take about the place of those left out.
import { random, randomKey } from "@gbt/core";
import type { Tree } from "@gbt/model";
import type { BoosterSettings } from "../settings/parameters.js";

const { fround } = Math;

export function dropsTrees({
  rateDrop,
  oneDrop,
}: Pick<BoosterSettings, "rateDrop" | "oneDrop">): boolean {
  return rateDrop > 0 || oneDrop;
}

const weightOf = (tree: Tree): number => tree.weight ?? 1;

export function scaledTree(tree: Tree, factor: number): Tree {
  return factor === 1 ? tree : { ...tree, weight: fround(weightOf(tree) * factor) };
}

/** The indices of the trees that a round leaves out. */
export function chooseDropped(
  trees: readonly Tree[],
  round: number,
  settings: BoosterSettings,
): number[] {
  const { seed, rateDrop, oneDrop, skipDrop, sampleType } = settings;
  const draw = (purpose: string): number => random(randomKey(seed, purpose), round);
  if (trees.length === 0 || draw("skip dropout") < skipDrop) return [];
  const shares = trees.map((tree) => (sampleType === "weighted" ? weightOf(tree) : 1));
  const total = shares.reduce((sum, share) => sum + share);
  const key = randomKey(seed, "dropout", round);
  const dropped = [...trees.keys()].filter(
    (i) => random(key, i) * total < rateDrop * trees.length * shares[i],
  );
  if (dropped.length > 0 || !oneDrop) return dropped;

  let index = 0;
  for (
    let rest = draw("one dropout") * total;
    index + 1 < trees.length && rest >= shares[index];
    index++
  )
    rest -= shares[index];
  return [index];
}

/** The factors on the trees that were left out, and on the new ones. */
export function dropoutFactors(
  dropped: number,
  eta: number,
  { normalizeType }: BoosterSettings,
): { old: number; fresh: number } {
  if (dropped === 0) return { old: 1, fresh: 1 };
  const count = normalizeType === "tree" ? dropped : 1;
  const whole = count + fround(eta);
  return { old: fround(count / whole), fresh: fround(1 / whole) };
}
