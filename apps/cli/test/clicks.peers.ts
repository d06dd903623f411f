import { writeFileSync } from "node:fs";
import { random } from "@gbt/core";
import { expect, test } from "vitest";
import { workplace } from "./gbt.js";

const { at, succeed, text } = workplace();
const FEATURES = ["a", "b"];
// Rows are shown in an order that says nothing of them. One at position p is looked at once in p times.
const log = Array.from({ length: 2000 }, (_, row) => {
  const [a, b, chance] = [1, 2, 3].map((key) => Math.round(256 * random(key, row)) / 256);
  const [query, position, grade] = [Math.floor(row / 10), 1 + (row % 10), +(a > 0.8) + +(a > 0.9)];
  return { a, b, query, grade, position, click: +(chance < (0.4 + 0.3 * grade) / position) };
});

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
});

test("the docid of a LibSVM line is kept beside its score", () => {
  const lines = log.map(
    (row, id) => `${row.click} qid:${row.query} 1:${row.a} 2:${row.b} #docid = 0${id} inc = 1`,
  );
  writeFileSync(at("log.svm"), lines.join("\n"));
  succeed("train log.svm --objective rank:ndcg --lambdarank-unbiased --rounds 2 -o s.json");
  const rows = succeed("predict s.json log.svm --keep qid,docid").trimEnd().split("\n");
  expect(rows.map((row) => row.split(",").slice(0, 2).join())).toEqual([
    "qid,docid",
    ...log.map(({ query }, id) => `${query},0${id}`),
  ]);
});
