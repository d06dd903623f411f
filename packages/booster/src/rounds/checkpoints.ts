// A checkpoint is the model so far, in the usual format, with one more field: fingerprints of all that
// the rest of the run depends on. Resuming replays its rounds, so no other state has to be saved.

import { counted, GbtError, remark, show, showOption } from "@gbt/core";
import { Model, saveModelLines, type Tree } from "@gbt/model";
import { inOneString, modelLines } from "@gbt/model/internal";
import type { CheckpointStore } from "../plan/checkpoint-store.js";
import type { Plan } from "../plan/plan.js";
import { fingerprintOfRows, fingerprintOfText } from "../rows/fingerprint.js";
import type { KeptRows } from "../rows/kept-rows.js";

/**
 * A save writes the whole model. A sparing store gets one only after this many milliseconds, and this many
 * times as long as the last save took; or in the early rounds, once this share of them is new.
 */
const WORTH_SAVING = { milliseconds: 1000, saves: 10, earlyRounds: 200, share: 1 / 4 };

/** What a difference in each fingerprint means. */
const DIFFERENCES = {
  columns: "other columns, categories or classes",
  data: "other training data",
  valid: "other validation data or metrics",
  initModel: "another initModel, or another use of it",
};
type Fingerprints = Record<keyof typeof DIFFERENCES, string>;

export class Checkpoints {
  readonly #store: CheckpointStore;
  readonly #plan: Plan;
  readonly #sets: readonly (readonly [name: string, rows: KeptRows])[];
  readonly #rows: KeptRows;
  readonly #treeTexts = new WeakMap<Tree, string>();
  #fingerprints?: Promise<Fingerprints>;
  #saved = { rounds: 0, worthAgainAt: 0 };

  constructor(
    store: CheckpointStore,
    plan: Plan,
    rows: KeptRows,
    sets: readonly (readonly [string, KeptRows])[],
  ) {
    this.#store = store;
    this.#plan = plan;
    this.#rows = rows;
    this.#sets = sets;
  }

  isDue(round: number, last: boolean): boolean {
    const { every, sparing } = this.#store;
    if (every === 0 || last) return every > 0;
    if ((round - this.#plan.schedule.first + 1) % every !== 0) return false;
    const { rounds, worthAgainAt } = this.#saved;
    const grown = round <= WORTH_SAVING.earlyRounds && round - rounds >= WORTH_SAVING.share * round;
    return !sparing || grown || performance.now() >= worthAgainAt;
  }

  async save(model: Model): Promise<void> {
    const keepsSchema = this.#plan.resumed?.keepsSchema || undefined;
    const checkpoint = { ...(await this.#fingerprintsFor(model)), keepsSchema };
    if (this.#plan.collective.rank > 0) return;
    const start = performance.now();
    const lines = modelLines(
      this.#store.view?.modelOf(model) ?? model,
      { checkpoint },
      this.#treeTexts,
    );
    if (this.#store.saveLines) await this.#store.saveLines(lines);
    else
      await this.#store.save(
        inOneString("Give the checkpoint's store a saveLines", () => [...lines].join("")),
      );
    const end = performance.now();
    const wait = Math.max(WORTH_SAVING.milliseconds, WORTH_SAVING.saves * (end - start));
    this.#saved = { rounds: model.rounds, worthAgainAt: end + wait };
  }

  /** The saved model, if there is one. `start` is this run's own, before any round. */
  async load(start: Model): Promise<Model | undefined> {
    const { collective, schedule, resumed } = this.#plan;
    // Now, while all are in step: an abort may reach only some.
    if (collective.size > 1) await this.#fingerprintsFor(start);
    if (!resumed) return undefined;

    const { model: saved, fingerprints: theirs } = resumed;
    const { view } = this.#store;
    const ours = await this.#fingerprintsFor(start);
    const settings = ({ objective, parameters, schema }: Model): Record<string, unknown> => ({
      objective: objective.name,
      ...objective.parameters,
      ...parameters,
      positiveClass: schema.positiveClass,
    });
    const [before, now] = [settings(saved), settings(view?.modelOf(start) ?? start)];
    if (schedule.varies)
      now.eta = Array.from({ length: saved.rounds - schedule.first + 1 }, (_, k) =>
        schedule.etaOf(schedule.first + k),
      );
    const changed = Object.keys({ ...before, ...now }).find(
      (name) => String(before[name]) !== String(now[name]),
    );
    const spelled = (value: unknown): string =>
      value === undefined ? "not given" : show(Array.isArray(value) ? `${value}` : value);
    if (changed)
      this.#refuse(
        `other parameters: ${showOption(changed)} was ${spelled(before[changed])}, and is now ${spelled(now[changed])}`,
      );
    for (const [name, difference] of Object.entries(DIFFERENCES)) {
      const same =
        name === "initModel" && resumed.keepsSchema
          ? startsWith(saved, start, theirs.initModel !== fingerprintOfText(""))
          : theirs[name] === ours[name as keyof Fingerprints];
      if (!same) this.#refuse(difference);
    }
    remark(
      this.#plan.onWarning,
      "CHECKPOINT",
      `Resuming from ${this.#store.name}, after ${counted(saved.rounds, "round")}.`,
    );
    return view ? new Model({ ...saved, trees: view.treesIn(saved) }) : saved;
  }

  #fingerprintsFor({ schema }: Model): Promise<Fingerprints> {
    const { collective, metrics, initModel, refreshed } = this.#plan;
    this.#fingerprints ??= (async () => {
      const valid = metrics.map(({ name }) => name);
      for (const [name, rows] of this.#sets)
        valid.push(name, await fingerprintOfRows(rows, collective));
      const columns = [
        schema.features.map(({ name, levels, categories }) => [name, levels, categories]),
        schema.classes,
      ];
      return {
        columns: fingerprintOfText(JSON.stringify(columns)),
        data: await fingerprintOfRows(this.#rows, collective),
        valid: fingerprintOfText(JSON.stringify(valid)),
        initModel:
          fingerprintOfText(initModel ? saveModelLines(initModel) : "") +
          (refreshed ? " refreshed" : ""),
      };
    })();
    return this.#fingerprints;
  }

  #refuse(difference: string): never {
    throw new GbtError(
      "CHECKPOINT_MISMATCH",
      `Cannot resume from ${this.#store.name}, which was made with ${difference}. Repeat that run exactly, or leave ${showOption("resume")} out to start again.`,
    );
  }
}

/** Whether a checkpoint's first trees are those that a run starts from, which it has only with an initModel. */
function startsWith(saved: Model, start: Model, hadInitModel: boolean): boolean {
  const shape = (tree?: Tree): string => String([tree?.feature, tree?.threshold, tree?.value]);
  return (
    hadInitModel === start.trees.length > 0 &&
    start.trees.every((tree, index) => shape(tree) === shape(saved.trees[index]))
  );
}
