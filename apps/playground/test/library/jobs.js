// Run both in Node and in a page. Each job gives a digest of all that it computed.
import {
  DMatrix,
  fit as fitTo,
  predictMatrix,
  readTable,
  saveModel,
  shapValues,
  train,
} from "@gbt/kit";

function matrix(rows, columns) {
  let state = 1;
  const values = new Float32Array(rows * columns);
  for (let i = 0; i < values.length; i++) {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    values[i] = i % 97 === 5 ? NaN : state / 2 ** 32;
  }
  const at = (row, column) => values[row * columns + column] || 0;
  const labels = new Float32Array(rows).map(
    (_, row) => +(at(row, 0) * at(row, 1) + at(row, 2) > 0.7),
  );
  return DMatrix.dense(values, { rows, columns, labels });
}

async function digest(...parts) {
  const hash = await crypto.subtle.digest("SHA-256", await new Blob(parts).arrayBuffer());
  return new Uint32Array(hash).join();
}

async function trainAndPredict({ rows = 100_000, rounds = 60, treeMethod, device, ...options }) {
  const data = matrix(rows, 20);
  const model = await train(data, {
    objective: "binary:logistic",
    subsample: 0.8,
    rounds,
    treeMethod,
    device,
    ...options,
  });
  return digest(
    saveModel(model),
    await predictMatrix(model, data, options),
    await shapValues(model, matrix(500, 20), options),
  );
}

async function fitFile(options) {
  const { values, labels } = matrix(1500, 4);
  const lines = Array.from(labels, (label, row) =>
    [
      ...values.subarray(4 * row, 4 * row + 4),
      ["α", "β", "γ"][row % 3],
      label ? "yes" : "no",
    ].join(),
  );
  const table = await readTable(new Blob([["a,b,c,d,kind,y", ...lines].join("\n")]));
  // Enough rounds for the folds to be shared among threads.
  return digest(
    saveModel(await fitTo(table, { target: "y", rounds: 1500, folds: 16, ...options })),
  );
}

/** Every kind of derivation, with text in several scripts. */
async function fitBest(options) {
  const { values, labels } = matrix(400, 4);
  const words = ["Straße", "ΟΔΟΣ", "İyi", "最高", "ดีมาก", "😀", "ＦＵＬＬ", "cafe\u0301"];
  const rows = Array.from(labels, (label, row) => ({
    a: values[4 * row],
    b: values[4 * row + 1],
    shop: `s${(row * 7) % 90}`,
    town: `t${row % 11}`,
    at: new Date(1e12 + ((row * 7919) % 400) * 1e8),
    note: `${words[row % 8]} ${words[(row % 3) + 4 * label]} and n${row % 150}`,
    tags: words.slice(row % 5, 6),
    vector: values.subarray(4 * row + 2, 4 * row + 4),
    y: label ? "yes" : "no",
  }));
  const settings = {
    target: "y",
    preset: "best",
    text: "note",
    split: "plain",
    rounds: 10,
    folds: 3,
    onWarning() {},
  };
  return digest(saveModel(await fitTo(rows, { ...options, ...settings })));
}

function abortByTimer(options) {
  const signal = AbortSignal.timeout(500);
  return train(matrix(100_000, 20), { rounds: 1e5, signal, ...options }).catch(({ name }) => name);
}

export const jobs = { trainAndPredict, fitFile, fitBest, abortByTimer };
