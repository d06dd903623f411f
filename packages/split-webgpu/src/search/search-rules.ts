// Writes the rules that shaders/search-layout.ts declares.
import { type FinderContext, powerOfTwo } from "@gbt/core";
import type { DeviceFeature } from "../rows/device-bins.js";
import { floatWords } from "../shaders/float64.js";
import { ANSWER, KIND } from "../shaders/search-layout.js";

const WORD_RANGE = 0x1_0000_0000;

export type CategorySettings = Readonly<Record<"maxCatToOnehot" | "maxCatThreshold", number>>;

export interface SearchRules {
  readonly words: Uint32Array<ArrayBuffer>;
  /** The features whose categories divide freely. */
  readonly divided: readonly number[];
  /** What each node takes. */
  readonly listWords: number;
  readonly answerWords: number;
}

export function searchRulesOf(
  features: readonly DeviceFeature[],
  { maxCatToOnehot, maxCatThreshold }: CategorySettings,
  context: FinderContext,
): SearchRules {
  const divided: number[] = [];
  let listWords = 0;
  let mostCodes = 0;
  const records = features.flatMap(({ firstEntry, bins, cuts }, index) => {
    const kind = cuts ? KIND.numeric : bins < maxCatToOnehot ? KIND.oneHot : KIND.divided;
    const room = kind === KIND.divided ? Math.min(bins, maxCatThreshold - 1) : 0;
    const lists = listWords;
    if (kind === KIND.divided) {
      divided.push(index);
      listWords += 1 + 2 * room + 2 * bins;
    }
    if (!cuts) mostCodes = Math.max(mostCodes, room, 1);
    return [firstEntry, bins, kind, context.monotone?.[index] ?? 0, lists, room];
  });
  const answerWords = ANSWER.codes + mostCodes;
  const head = [...scoringWords(context), features.length, listWords, answerWords];
  return { words: Uint32Array.from(head.concat(records)), divided, listWords, answerWords };
}

function scoringWords(context: FinderContext): number[] {
  const { regularisation, smoothing, counting, minGain, minDataInLeaf = 0 } = context;
  const { lambda, alpha, maxDeltaStep, minChildWeight } = regularisation;
  const lambdas = [lambda, lambda + (smoothing?.catL2 ?? 0), smoothing?.catSmooth ?? lambda];
  const enough = counting?.enough ?? 0;
  return [
    ...[...lambdas, alpha, maxDeltaStep, minChildWeight, minGain].flatMap(floatWords),
    enough % WORD_RANGE,
    Math.floor(enough / WORD_RANGE),
    counting ? powerOfTwo(counting.bits) - 1 : 0,
    minDataInLeaf,
    smoothing?.minDataPerGroup ?? 0,
    Math.min(Math.ceil(smoothing?.catSmooth ?? 0), WORD_RANGE - 1),
    context.preciseGains ? 1 : 0,
    context.extraTrees ? 1 : 0,
    smoothing || context.extraTrees ? 1 : 0,
  ];
}
