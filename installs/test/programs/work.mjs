// The least work that calls for both kinds of thread, with results that every host must agree on.
import { fit, loadModel, predictMatrix, readTable, saveModel, train } from "gbt";

const rowsOf = (length) =>
  Array.from({ length }, (_, i) => {
    const size = ((i * i) % 1009) / 1009;
    const city = ["Oslo", "Lima", "Pune"][i % 3];
    return { size, city, kind: ["low", "mid", "high"][Math.floor(2 * size + (i % 7) / 7)] };
  });

async function digestOf(text) {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(bytes).join();
}

export async function work(threads) {
  const warnings = [];
  const onWarning = (message, { code }) => code === "RESOURCES" && warnings.push(message);
  const options = { target: "kind", threads, onWarning };

  // Helpers start for the second run that asks for threads.
  const many = rowsOf(20_000);
  const trained = [];
  for (const rounds of [5, 10]) trained.push(await train(many, { ...options, rounds }));

  const lines = rowsOf(90).map((row) => Object.values(row).join());
  const table = await readTable(new Blob([["size,city,kind", ...lines].join("\n")]));
  const fitted = await fit(table, { ...options, rounds: 1600, maxDepth: 1 });

  const model = loadModel(saveModel(fitted));
  const batch = await predictMatrix(model, rowsOf(300), { output: "probability" });
  const results = {
    models: await digestOf([...trained, fitted].map((one) => saveModel(one)).join()),
    row: model.predict({ size: 0.95, city: "Oslo" }),
    batch: await digestOf(batch.join()),
  };
  return { results, warnings };
}
