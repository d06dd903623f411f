import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { gbt, succeed } = workplace();
const TRAIN = "train p.csv --target species --objective multi:softprob";

test("compare prints a verdict, and an unmet requirement has an exit status of its own", () => {
  succeed(`${TRAIN} --rounds 1 -o old.json`);
  succeed(`${TRAIN} --rounds 5 -o new.json`);
  expect(succeed("compare old.json new.json p.csv --by island --require better")).toMatch(
    /^metric +mlogloss\nrows +344\n.*the new model is better\nrequired +better, which is met\n\nisland +rows.*Dream +124 .* better/s,
  );
  const { status, stdout, stderr } = gbt(
    "compare new.json old.json p.csv --metric brier --require no-worse --json",
  );
  const { old, new: own, difference, lower, upper, passed } = JSON.parse(stdout);
  expect([status, stderr, passed, difference]).toEqual([3, "", false, own - old]);
  expect(0 < lower && lower < difference && difference < upper).toBe(true);
  expect(gbt("compare old.json new.json p.csv --require best")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--require.*no-worse/),
  });
});

test("eval and cv print scores by segment and by fold", () => {
  succeed(`${TRAIN} --rounds 1`);
  expect(succeed("eval model.json p.csv --by island")).toMatch(
    /\nisland +rows +mlogloss\nBiscoe +168 /,
  );
  expect(succeed("cv p.csv --target species --rounds 1 --folds 2 --by island --by-fold")).toMatch(
    /\nfold +rows +merror +mlogloss\n1 +172 .*\nisland +rows .*\nTorgersen +52 /s,
  );
});
