// The files and variables that the docs' examples take for granted. All are small.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import * as kit from "@gbt/kit";

const ROWS = 30;

/** In pairs that differ only in `y`. Nothing predicts it, so `fit` and `tune` stop early. */
const houses = Array.from({ length: ROWS }, (_, row) => {
  const house = row >> 1;
  const [age, area, city] = [(house * 7) % 60, 30 + ((house * 13) % 90), house % 3];
  const price = 100 + 3 * area - age + 40 * city;
  return {
    age,
    area,
    rooms: 1 + (house % 5),
    lat: 59 + (house % 7) / 8,
    long: 5 + (house % 11) / 2,
    city: ["Oslo", "Bergen", "Molde"][city],
    price,
    y: 1.5 + (row % 2),
  };
});
const labels = houses.map(({ y }) => y);
const values = houses.flatMap(({ age, area }) => [age, area]);
const ranked = houses.map(({ age, area }, row) => ({
  age,
  area,
  relevance: Math.floor(area / 30),
  query: Math.floor(row / 10),
}));
const clicks = houses.map(({ age, area }, row) => ({
  age,
  area,
  query: Math.floor(row / 5),
  position: 1 + (row % 5),
  click: +(row % 4 === 0),
}));

const birds = houses.map(({ age, y }) => ({ age, species: y < 2 ? "Adelie" : "Gentoo" }));
const orders = houses.map(({ age, price }, row) => ({
  shop: `s${row % 4}`,
  at: `2024-03-${10 + (row % 15)}T18:${10 + row}`,
  review: `${price < 300 ? "Came broken" : "Works well"} after ${age} days`,
  price,
}));
const letters = houses.map(({ age, area }) => ({ age, area, letter: "ABC"[area % 3] }));
const fewColumns = houses.map(({ age, city, y }) => ({ age, city, y }));
const model = () => kit.train(fewColumns, { target: "y", rounds: 5 });

const lines = (all) => `${all.join("\n")}\n`;
const csv = (rows) => lines([Object.keys(rows[0]), ...rows.map(Object.values)]);

/** By path. `model.json` is a model of the penguins, and `xgboost.json` of the houses. */
export async function files() {
  const penguinFile = new URL("../penguins.csv", import.meta.url);
  const penguins = readFileSync(penguinFile);
  const ofPenguins = await kit.train(await kit.readTable(penguinFile), {
    target: "species",
    rounds: 5,
  });
  const svm = lines(ranked.map((r) => `${r.relevance} qid:${r.query} 1:${r.age} 2:${r.area}`));
  const named = (contents, ...paths) => paths.map((path) => [path, contents]);
  return [
    ...named(penguins, "examples/penguins.csv", "penguins.csv"),
    ...named(penguins, "train.csv", "valid.csv", "test.csv"),
    ...named(readFileSync(new URL("../churn.csv", import.meta.url)), "churn.csv"),
    ...named(csv(houses), "data.csv"),
    ...named(csv(houses.map(({ age, city, price }) => ({ age, city, price }))), "houses.csv"),
    ...named(gzipSync(csv(houses)), "large.csv.gz"),
    ...named(csv(orders), "orders.csv"),
    ...named(csv(ranked), "queries.csv"),
    ...named(csv(clicks), "clicks.csv"),
    ...named(svm, "train.svm", "test.svm"),
    ...named(csv(houses.map(({ age, y }) => ({ age, lower: y, upper: 2 * y }))), "patients.csv"),
    ...named(kit.saveModel(ofPenguins), "model.json"),
    ...named(kit.toXGBoost(await model()), "xgboost.json"),
  ];
}

export function writeFiles(folder, all) {
  for (const [path, contents] of all) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
}

/** Each is made only for an example that names it. */
const VARIABLES = {
  data: () => houses,
  table: () => houses,
  houses: () => houses,
  orders: () => orders,
  letters: () => letters,
  moreRows: () => fewColumns,
  matrix: () => kit.DMatrix.dense(values, { rows: ROWS, columns: 2, labels }),
  rows: () => ROWS,
  columns: () => 2,
  labels: () => labels,
  values: () => values,
  offsets: () => Array.from({ length: ROWS + 1 }, (_, row) => 2 * row),
  indices: () => values.map((_, entry) => entry % 2),
  file: () => new File([csv(houses)], "data.csv"),
  input: () => ({ files: [new File([csv(birds)], "birds.csv")] }),
  model,
  text: async () => kit.saveModel(await model()),
  bytes: () => readFileSync("xgboost.json"),
  objective: async () => (await import("@gbt/objectives")).squaredError,
  myFinder: async () => (await import("@gbt/split-exact")).exact(),
  test: async () => (await import("node:test")).test,
};

/** Makes globals of the variables that an example names, and of kit's exports if asked. */
export async function provide(words, withKit) {
  if (withKit) Object.assign(globalThis, kit);
  for (const [name, make] of Object.entries(VARIABLES))
    if (words.includes(name)) globalThis[name] = await make();
}
