import { counted, show, showOption } from "@gbt/core";
import type { BoosterSettings } from "./parameters.js";
import { refuse } from "./refuse.js";

/** One learning rate, a list with one for each round to train, or a function of the round's number. */
type Rate = number | readonly number[] | ((round: number) => number);

export interface RateOptions {
  readonly eta?: Rate;
  readonly learningRate?: Rate;
  readonly learning_rate?: Rate;
}

/** The rounds to train, numbered on from those of the model that is trained on from. */
export interface Schedule {
  readonly first: number;
  readonly last: number;
  /** Whether the rate may differ between rounds. */
  readonly varies: boolean;
  etaOf(round: number): number;
}

export function scheduleOf(
  given: Rate | undefined,
  { eta, rounds }: BoosterSettings,
  earlierRounds: number,
): Schedule {
  const first = earlierRounds + 1;
  if (typeof eta !== "number" && eta.length < rounds)
    refuse(
      `${showOption("eta")} lists ${counted(eta.length, "rate")}, but there are ${counted(rounds, "round")}. Give one for each, or change ${showOption("rounds")}.`,
    );
  return {
    first,
    last: first + rounds - 1,
    varies: typeof given === "function" || typeof eta !== "number",
    etaOf(round) {
      if (typeof given !== "function") return typeof eta === "number" ? eta : eta[round - first];
      const rate = given(round);
      if (typeof rate === "number" && rate >= 0 && Number.isFinite(Math.fround(rate))) return rate;
      return refuse(
        `${showOption("eta")} must give a number, 0 or more, but for round ${round} it gave ${show(rate)}.`,
      );
    },
  };
}
