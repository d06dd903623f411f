import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { clickLog, FEATURES } from "../../../packages/kit/test/clicks.mjs";
import { workplace } from "./gbt.js";

const { at, succeed, text } = workplace();
const log = clickLog({ queries: 200 });

test("a ranker is trained on a table of clicks, and scored by reciprocal rank and recall", () => {
  const names = Object.keys(log[0]);
  writeFileSync(at("log.csv"), [names, ...log.map(Object.values)].join("\n"));
  succeed(
    "train log.csv --target click --group query --ignore grade --position position --objective rank:ndcg --label-gain 0,1 --rounds 5 -o m.json",
  );
  const { schema, objective } = JSON.parse(text("m.json"));
  expect(schema.features.map(({ name }) => name)).toEqual(FEATURES);
  expect(objective.parameters.positionBias[9]).toBeLessThan(0.3);
  const scores = JSON.parse(
    succeed("eval m.json log.csv --target grade --metrics mrr,recall@10 --json"),
  );
  const answered = new Set(log.filter(({ grade }) => grade > 0).map(({ query }) => query));
  expect(JSON.stringify(scores)).toContain(`"recall@10":${answered.size / 200}`);
}, 60_000);

test("the docid of a LibSVM line is kept beside its score", () => {
  const lines = log.map(
    (row, id) => `${row.click} qid:${row.query} 1:${row.a} 2:${row.e} #docid = 0${id} inc = 1`,
  );
  writeFileSync(at("log.svm"), lines.join("\n"));
  succeed("train log.svm --objective rank:ndcg --lambdarank-unbiased --rounds 2 -o s.json");
  const rows = succeed("predict s.json log.svm --keep qid,docid").trimEnd().split("\n");
  expect(rows.map((row) => row.split(",").slice(0, 2).join())).toEqual([
    "qid,docid",
    ...log.map(({ query }, id) => `${query},0${id}`),
  ]);
}, 60_000);
