// A monthly job: go on from the model in use, compare the two, and promote the new one only on a gain.
//
//   node monthly-job.mjs MODEL MONTH.csv    one run, for a table with the columns below
//   node monthly-job.mjs                    four months of made-up sales, in a temporary folder
import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compare, fit, readModel, readTable, writeModel } from "@gbt/kit";

const COLUMNS = { target: "sales", features: ["store", "price", "promoted"] };
/** The latest rows decide, and neither model may have learned from them. */
const HELD_OUT = 0.25;

async function monthlyJob(modelPath, monthPath) {
  const month = await readTable(monthPath);
  if (!existsSync(modelPath)) {
    await writeModel(modelPath, await fit(month, COLUMNS));
    return "Trained the first model.";
  }

  const current = await readModel(modelPath);
  const cut = Math.round((1 - HELD_OUT) * month.rows);
  const candidate = await fit(month.slice(0, cut), { initModel: current });
  const result = await compare(current, candidate, month.slice(cut, month.rows), {
    by: "store",
    require: "better",
  });

  const [old, now, lower, upper] = [result.old, result.new, result.lower, result.upper].map(
    (score) => score.toFixed(1),
  );
  const scores = `${result.metric} ${old} to ${now}, a difference between ${lower} and ${upper}`;
  if (!result.passed) return `Kept the model: ${scores}.`;
  // The file is replaced in one step, so a server never reads half of it.
  await writeModel(modelPath, candidate);
  return `Promoted: ${scores}. The store that gained most is ${result.segments[0].segment}.`;
}

let state = 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}

/** `demands` has each store's usual sales. */
function madeUpSales(demands) {
  const stores = Object.keys(demands);
  const lines = Array.from({ length: 800 }, (_, row) => {
    const [store, price, promoted] = [
      stores[row % stores.length],
      5 + 5 * random(),
      random() < 0.3,
    ];
    const noise = 30 * (random() + random() - 1);
    const sales = demands[store] - 12 * (price - 5) + (promoted ? 50 : 0) + noise;
    return `${store},${price.toFixed(2)},${+promoted},${sales.toFixed(1)}\n`;
  });
  return `store,price,promoted,sales\n${lines.join("")}`;
}

async function demonstrate() {
  const usual = { Bergen: 200, Molde: 300, Oslo: 400 };
  // In March a store opens. Nothing changes in February or in April.
  const months = { January: usual, February: usual, March: { ...usual, Bodø: 120 } };
  months.April = months.March;
  const folder = await mkdtemp(join(tmpdir(), "gbt-monthly-"));
  try {
    for (const [name, demands] of Object.entries(months)) {
      const path = join(folder, `${name}.csv`);
      await writeFile(path, madeUpSales(demands));
      console.log(`${name}: ${await monthlyJob(join(folder, "model.json"), path)}`);
    }
  } finally {
    await rm(folder, { recursive: true });
  }
}

const [modelPath, monthPath] = process.argv.slice(2);
if (modelPath) console.log(await monthlyJob(modelPath, monthPath));
else await demonstrate();
