// A Cloudflare Worker. A request's path names what to try, and its body is a model or a file.
import * as gbt from "gbt";
import { work } from "./work.mjs";

const ROWS = Array.from({ length: 3000 }, (_, i) => ({ x: i % 17, y: i % 5 }));
const modelIn = async (request) => gbt.loadModel(await request.text());

const TRIALS = {
  row: async (request) => (await modelIn(request)).predict(ROWS[3]),
  batch: async (request) => [...(await gbt.predictMatrix(await modelIn(request), ROWS))],
  shap: async (request) => [...(await gbt.shapValues(await modelIn(request), [ROWS[3]]))],
  report: async (request) => gbt.report(await modelIn(request), ROWS),
  read: async (request) => (await gbt.readTable(request.body)).rows,
  work: () => work(0),
  path: () => gbt.readTable("rows.csv"),
  gpu: () => gbt.train(ROWS, { target: "y", device: "gpu" }),
  timeLimit: () => gbt.tune(ROWS, { target: "y", timeLimit: 1 }),
  async threads() {
    const warnings = [];
    const onWarning = (message, { code }) => code === "RESOURCES" && warnings.push(message);
    await gbt.fit(ROWS, { target: "y", rounds: 2, threads: 2, onWarning });
    return warnings;
  },
};

export default {
  async fetch(request) {
    try {
      return Response.json(await TRIALS[new URL(request.url).pathname.slice(1)](request));
    } catch ({ name, code, message }) {
      return Response.json(`${code ?? name}: ${message}`);
    }
  },
};
