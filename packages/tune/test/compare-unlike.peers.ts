import { importModel as loadModel, toXGBoost } from "@gbt/interop";
import { Model } from "@gbt/model";
import { describe, expect, test } from "vitest";
import { month } from "../../../testing/stores.js";
import { BINARY, fresh, modelOf, named, past, quiet, RANKING, scoreOf } from "./compared.js";
import { compare, train } from "./trainer.js";

describe("models that differ", () => {
  test("in positive class: refused only where the metric depends on it", async () => {
    const [old, own] = await Promise.all(
      ["left", "stayed"].map((positiveClass) => modelOf({ ...BINARY, positiveClass }, named(past))),
    );
    const rows = named(fresh);
    for (const metric of ["logloss", "auc", "accuracy"])
      expect(await compare(old, own, rows, { metric })).toMatchObject({
        difference: 0,
        verdict: "tied",
      });
    await expect(compare(old, own, rows, { metric: "f1" })).rejects.toThrow(
      /"left".*"stayed".*positiveClass/,
    );
    expect(await compare(old, own, rows, { metric: "f1", positiveClass: "left" })).toMatchObject({
      positiveClass: "left",
      new: await scoreOf(old, rows, "f1"),
    });
  });

  test("in threshold: each keeps its own, unless one is given", async () => {
    const old = await modelOf(BINARY);
    const own = new Model({ ...old, threshold: 0.1 });
    expect(await compare(old, own, fresh, { metric: "recall" })).toMatchObject({
      verdict: "better",
      new: await scoreOf(old, fresh, "recall", { threshold: 0.1 }),
    });
    expect(await compare(old, own, fresh, { metric: "recall", threshold: 0.3 })).toMatchObject({
      difference: 0,
    });
  });

  test("in classes: one that a model lacks is never predicted", async () => {
    const known = ({ kind }) => kind !== "high";
    const binary = await modelOf(
      { target: "kind", objective: "binary:logistic" },
      past.filter(known),
    );
    const old = new Model({ ...binary, threshold: 0.3 });
    const own = await modelOf({ target: "kind", objective: "multi:softprob" });
    const wrong = fresh.filter((row) => old.predict(row, { output: "class" }) !== row.kind);
    const result = await compare(old, own, fresh, { metric: "merror", ...quiet });
    expect(result).toMatchObject({
      old: wrong.length / 480,
      new: await scoreOf(own, fresh, "merror"),
    });
    expect(result.findings[0].message).toMatch(/old model does not know the class "high"/);
    expect(await compare(own, old, fresh.filter(known), quiet)).toMatchObject({
      metric: "mlogloss",
      new: expect.closeTo(await scoreOf(old, fresh.filter(known), "logloss"), 5),
    });
  });

  test("in having one margin for two classes, or two", async () => {
    const [old, own] = [
      await modelOf(BINARY),
      await modelOf({ ...BINARY, objective: "multi:softprob" }),
    ];
    expect(await compare(old, own, fresh)).toMatchObject({
      metric: "logloss",
      new: expect.closeTo(await scoreOf(own, fresh, "mlogloss"), 5),
    });
  });

  test("in library: an imported model takes the other's target, and the positive class names its 1", async () => {
    const imported = loadModel(toXGBoost(await modelOf(BINARY)));
    const own = await modelOf(BINARY, named(past));
    await expect(compare(imported, own, named(fresh))).rejects.toThrow(/label that 1 stands for/);
    for (const metric of ["logloss", "f1"])
      expect(
        await compare(imported, own, named(fresh), { metric, positiveClass: "left" }),
      ).toMatchObject({ difference: expect.closeTo(0, 6) });
    const ranker = await modelOf(RANKING);
    const exported = loadModel(toXGBoost(ranker));
    expect(
      await compare(exported, exported, fresh, { metric: "auc", target: "grade", group: "group" }),
    ).toMatchObject({ new: await scoreOf(ranker, fresh, "auc") });
  });

  test("in objective, target or a metric's settings: asked about", async () => {
    const [squared, absolute, other, raw, logistic, counts] = await Promise.all(
      [
        { target: "amount" },
        { target: "amount", objective: "reg:absoluteerror" },
        { target: "grade" },
        { ...BINARY, objective: "binary:logitraw" },
        BINARY,
        { target: "kind", objective: "multi:softprob" },
      ].map((options) => modelOf(options)),
    );
    await expect(compare(squared, absolute, fresh)).rejects.toThrow(
      /by rmse, but the new one by mae/,
    );
    expect(await compare(squared, absolute, fresh, { metric: "mae" })).toMatchObject({
      old: await scoreOf(squared, fresh, "mae"),
    });
    await expect(compare(squared, other, fresh)).rejects.toThrow(/target is "amount".*"grade"/);
    await expect(compare(raw, logistic, fresh)).rejects.toThrow(/needs probabilities/);
    await expect(compare(logistic, counts, fresh)).rejects.toThrow(/same labels/);
    await expect(compare(squared, squared, fresh, { metric: ["mae", "rmse"] })).rejects.toThrow(
      /one metric/,
    );
    await expect(compare(squared, squared, fresh, { metric: 5 })).rejects.toThrow(
      /must be an object/,
    );
    await expect(compare(squared, {}, fresh)).rejects.toThrow(
      /For the new model: Expected a model/,
    );
    await expect(
      compare(
        logistic,
        logistic,
        fresh.filter(({ event }) => event),
        { metric: "auc" },
      ),
    ).rejects.toThrow(/auc is undefined/);
  });

  test("in quantiles: one that both predict is compared, and coverage by its distance from the level", async () => {
    const options = { target: "amount", objective: "reg:quantileerror" };
    const old = await modelOf(
      { ...options, quantileAlpha: [0.5, 0.9] },
      past.map((row) => ({ ...row, amount: row.amount + 2 })),
    );
    const own = await modelOf({ ...options, quantileAlpha: [0.1, 0.5] });
    await expect(compare(old, own, fresh)).rejects.toThrow(/quantile@0.5/);
    expect(await compare(old, own, fresh, { metric: "quantile@0.5" })).toMatchObject({
      old: await scoreOf(old, fresh, "quantile@0.5"),
      new: await scoreOf(own, fresh, "quantile@0.5"),
    });
    expect(await compare(old, own, fresh, { metric: "coverage@0.5" })).toMatchObject({
      verdict: "better",
    });
    expect(await compare(own, old, fresh, { metric: "coverage@0.5" })).toMatchObject({
      verdict: "worse",
    });
  });

  test("in the sign of their bias only: tied", async () => {
    const rows = month(400, false);
    const model = await train(rows, { target: "y", rounds: 40 });
    const [low, high] = [-20, 20].map(
      (shift) => new Model({ ...model, baseMargin: [model.baseMargin[0] + shift] }),
    );
    const result = await compare(low, high, rows, { metric: "bias" });
    expect([result.lower > 0, result.verdict]).toEqual([true, "tied"]);
  });
});
