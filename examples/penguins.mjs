// Trains on a CSV file, saves the model as text, and predicts one penguin.
import { evaluate, loadModel, readTable, saveModel, train } from "@gbt/kit";

const penguins = await readTable(new URL("penguins.csv", import.meta.url));
const trained = await train(penguins, { target: "species", rounds: 50, maxDepth: 3 });
const model = loadModel(saveModel(trained));

const penguin = {
  island: "Biscoe",
  bill_length_mm: 47.5,
  bill_depth_mm: 15,
  flipper_length_mm: 218,
  body_mass_g: 5200,
  sex: null,
};
console.log(model.predict(penguin));
console.log(model.classes, model.predict(penguin, { output: "probability" }));
console.log("On the training rows:", await evaluate(model, penguins, { metrics: ["merror"] }));
