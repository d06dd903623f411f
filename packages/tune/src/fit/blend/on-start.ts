// A blend that goes on from a model. Its members learn what that model's margins leave, and their forest is added to it.
import { appendModel, inheritedSettings, roundsOf } from "@gbt/booster/internal";
import { type Model as AnyModel, Model } from "@gbt/model";
import { withoutUndefined } from "../../learner.js";
import { withMarginsOf } from "../../rows/margins.js";
import type { Fitted } from "../summary.js";
import { blend } from "./blend.js";

/** Gives nothing if the blend is no better than the starting model. */
export async function blendOnStart(
  blending: Parameters<typeof blend>[0],
  start: AnyModel,
): Promise<Fitted | undefined> {
  const { examined, defaults, setup } = blending;
  const data = await withMarginsOf(start, examined.data, setup);
  const heldOut =
    examined.heldOut === examined.data ? data : await withMarginsOf(start, examined.heldOut, setup);
  const inherited = withoutUndefined(inheritedSettings(start, setup.settings));
  const { model, summary } = await blend({
    ...blending,
    examined: { ...examined, data, heldOut, start: undefined, original: examined },
    defaults: {
      ...defaults,
      candidates: defaults.candidates.map((own) => ({ ...inherited, ...own })),
    },
    setup: {
      ...setup,
      onHeldOut:
        setup.onHeldOut && ((own) => setup.onHeldOut?.({ ...own, rows: examined.heldOut })),
      onWarning(message, warning) {
        if (warning.code !== "NO_BETTER_THAN_START") setup.onWarning(message, warning);
      },
    },
  });
  if (summary.findings.some(({ code }) => code === "NO_BETTER_THAN_START")) return undefined;
  const trees = model.trees.map((tree) => ({ ...tree, round: tree.round + roundsOf(start) }));
  return { model: appendModel(start, new Model({ ...model, trees })), summary };
}
