// Joins the page's steps: which follows which, and where each file goes.
import { defaultThreads } from "@gbt/runtime";
import penguins from "gbt-examples/penguins.csv?raw";
import { worker } from "./engine/connect.js";
import { DataStep } from "./steps/data.js";
import { Downloads } from "./steps/downloads.js";
import { ExplainingStep } from "./steps/explaining.js";
import { ModelStep } from "./steps/model.js";
import { ScoringStep } from "./steps/scoring.js";
import { TrainingStep } from "./steps/training.js";
import { byId } from "./views/dom.js";
import { looksLikeModel, onChoose, onDrop, type Receiver } from "./views/picker.js";
import { counted } from "./wording.js";

const data = new DataStep();
const models = new ModelStep(data);
const training = new TrainingStep(data, models);
const scoring = new ScoringStep(models);
const downloads = new Downloads(models, scoring);
const explaining = new ExplainingStep(models, scoring);

data.onChange = () => {
  training.update();
  models.update();
};
models.onChange = () => {
  downloads.update();
  scoring.update();
};
scoring.onChange = () => explaining.update();

const dataOrModel: Receiver = {
  async take(file) {
    models.dismiss();
    ((await looksLikeModel(file)) ? models : data).take(file);
  },
  refuse: (message) => data.refuse(message),
};
onChoose("choose", dataOrModel);
onChoose("open", models);
onChoose("score", scoring);
onDrop(dataOrModel, { scoring });
byId("example").onclick = () => dataOrModel.take(new File([penguins], "penguins.csv"));

worker.onerror = ({ message }) =>
  data.refuse(
    `The page's worker failed: ${message || "its script did not load"}. Reload the page.`,
  );

byId("threads").textContent = crossOriginIsolated
  ? `Training uses ${counted(defaultThreads(), "thread")}.`
  : "Training uses 1 thread, because this page is not cross-origin isolated. The model is the same.";
