import type { RoundReport } from "@gbt/booster";
import type { Model } from "@gbt/model";
import type { Scores } from "../scores.js";

/** A training run that waits between rounds. That lets folds go forward together, and stop together. */
export class PausedRun {
  readonly #start: () => Promise<Model>;
  #model?: Promise<Model>;
  #scores: Scores = [];
  /** Its own, without those of a starting model. */
  #rounds = 0;
  /** The round after which to pause; −1 to stop. */
  #until = 0;
  #paused?: () => void;
  #resume?: () => void;

  constructor(train: (onRound: (report: RoundReport) => Promise<unknown>) => Promise<Model>) {
    this.#start = async () =>
      train(async ({ scores }) => {
        this.#scores.push(scores.valid);
        if (++this.#rounds === this.#until) {
          await new Promise<void>((resume) => {
            this.#resume = resume;
            this.#paused?.();
          });
        }
        return this.#until < 0 ? "stop" : undefined;
      });
  }

  async advance(round: number): Promise<Scores> {
    this.#until = round;
    await new Promise<unknown>((resolve, reject) => {
      this.#paused = () => resolve(undefined);
      this.#model ??= this.#start();
      this.#model.then(resolve, reject);
      this.#resume?.();
    });
    return this.#scores.splice(0);
  }

  async stop(): Promise<Model | undefined> {
    this.#until = -1;
    this.#resume?.();
    return this.#model;
  }
}
