// Two models that are equally good by construction: the same trees, on two equally noisy readings of one signal.
import { random, randomKey } from "@gbt/core";
import { Model } from "@gbt/model";
import { train } from "./trainer.js";

/** Draws from the standard normal distribution. */
function normals(seed) {
  const key = randomKey(seed, "rivals");
  let at = 0;
  return () =>
    Math.sqrt(-2 * Math.log(1 - random(key, at++))) * Math.cos(2 * Math.PI * random(key, at++));
}

/** Columns of so many groups. The rows of one share half the variance of the signal and of each reading's noise. */
export function readings(seed, groups, sizeOf = () => 1) {
  const normal = normals(seed);
  const rows = Array.from({ length: groups }, (_, group) => {
    const shared = [normal(), normal(), normal()];
    return Array.from({ length: sizeOf(group) }, () => {
      const [signal, first, second] = shared.map((own) => (own + normal()) * Math.SQRT1_2);
      const amount = signal + 0.5 * normal();
      return {
        a: signal + 0.7 * first,
        b: signal + 0.7 * second,
        amount,
        event: +(amount > 0.3),
        grade: Math.max(0, Math.min(3, Math.round(amount + 1))),
        kind: amount < -0.5 ? "low" : amount < 0.5 ? "middle" : "high",
        weight: Math.exp(0.5 * normal()),
        group,
      };
    });
  }).flat();
  return rows;
}

/** The first reads `a`, and the second `b`. */
export async function equallyGoodModels(options) {
  const rows = readings(-1, 100, () => 10);
  const old = await train(rows, { features: ["a"], rounds: 15, maxDepth: 3, ...options });
  const features = [{ ...old.schema.features[0], name: "b" }];
  return [old, new Model({ ...old, schema: { ...old.schema, features } })];
}
