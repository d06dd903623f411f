// Rows and models for the tests of compare.

import { readings } from "./readings.js";
import { evaluate, train } from "./trainer.js";

export const quiet = { onWarning() {} };
export const [past, fresh] = [readings(1, 80, () => 6), readings(2, 80, () => 6)];
export const modelOf = (options, rows = past) =>
  train(rows, { features: ["a", "b"], rounds: 10, maxDepth: 3, ...quiet, ...options });
export const named = (rows) =>
  rows.map((row) => ({ ...row, event: row.event ? "left" : "stayed" }));
export const BINARY = { target: "event", objective: "binary:logistic" };
export const RANKING = { target: "grade", objective: "rank:ndcg", group: "group" };
export const scoreOf = async (model, rows, metrics, more) =>
  (await evaluate(model, rows, { metrics, ...quiet, ...more }))[metrics];
export const codesOf = ({ findings }) => findings.map(({ code, kind }) => `${code} ${kind}`);
