// Derived features without kit: a built-in step and one of your own, from a CSV file to a saved model.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { boost } from "@gbt/booster";
import { DMatrix, featureColumn } from "@gbt/dmatrix";
import { deriveFeatures } from "@gbt/features";
import { readModel, readTable, writeModel } from "@gbt/io";
import { describeDerivation } from "@gbt/model";
import { logistic } from "@gbt/objectives";
import { hist } from "@gbt/split-hist";

// For each column of many categories, a table of their smoothed log odds and their counts.
// gbt calls `learn` again without each fold, so no row's features know its own label.
const logOdds = {
  name: "log odds",
  learn: (rows, columns) =>
    columns
      .filter((column) => rows.schema.features[column].levels > 20)
      .map((column) => {
        const codes = featureColumn(rows, column);
        const { levels } = codes.feature;
        // The last slot is for a missing or unseen category.
        const counts = Array.from({ length: levels + 1 }, () => [0, 0]);
        for (let row = 0; row < rows.rows; row++) {
          const code = codes.at(row);
          counts[codes.isSeen(code) ? code : levels][rows.labels[row]]++;
        }
        const values = counts.flatMap(([no, yes]) => [Math.log((yes + 1) / (no + 1)), no + yes]);
        return { kind: "table", columns: [column], base: [0, 0], values };
      }),
};

const customers = await readTable(new URL("churn.csv", import.meta.url));
const matrix = DMatrix.fromTable(customers, {
  target: "status",
  ignore: ["customer_id", "snapshot", "cancel_reason"],
  categorical: "zip",
});

const features = await deriveFeatures(matrix, { derive: ["arithmetic", logOdds] });
const trained = await boost(features.matrix, {
  objective: logistic,
  splitFinder: hist(),
  rounds: 30,
  maxDepth: 3,
  eta: 0.1,
});

// The file holds the derivations, so the model takes raw rows and needs none of the code above.
const folder = await mkdtemp(join(tmpdir(), "gbt-"));
await writeModel(join(folder, "churn.json"), features.attach(trained));
const model = await readModel(join(folder, "churn.json"));
await rm(folder, { recursive: true });

console.log("Columns:", model.schema.features.map(({ name }) => name).join(", "));
console.log(
  "Derived:",
  model.derived.map((own) => describeDerivation(own, model.schema)).join(", "),
);

for (const zip of ["09897", "06456"]) {
  const customer = { zip, plan: "basic", tenure: 2, tickets: 5, spend: 20 };
  const [churned] = model.predict(customer, { output: "probability" });
  console.log(`A new customer in ${zip} churns with a chance of ${Math.round(100 * churned)}%.`);
}
