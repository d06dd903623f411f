// What happens when: the page's steps, joined to the engine in its worker.
import { defaultThreads } from "@gbt/runtime";
import { proxy } from "comlink";
import { connect } from "./engine/connect.js";
import { hideCurve, showCurve } from "./views/curve.js";
import { byId } from "./views/dom.js";
import { hideExplainer, showExplainer } from "./views/explainer.js";
import { Messages } from "./views/messages.js";
import { onFile } from "./views/picker.js";
import { hidePreview, showPreview } from "./views/preview.js";
import { hideResults, showResults } from "./views/results.js";
import { chosenSettings, offerSettings, setTraining } from "./views/settings.js";
import { counted } from "./views/wording.js";

const messages = { data: new Messages("data"), training: new Messages("training") };
const engine = connect((message) => messages.data.fail(message));
let jobs = 0;

/** Returns a wrapper for the new job's callbacks, which silences them once another job has begun. */
function beginJob(): <Value>(callback: (value: Value) => void) => (value: Value) => void {
  const job = ++jobs;
  hideCurve();
  hideResults();
  hideExplainer();
  return (callback) => (value) => {
    if (job === jobs) callback(value);
  };
}

onFile((file, target) => {
  const current = beginJob();
  setTraining(false);
  hidePreview();
  byId("training").hidden = true;
  messages.training.begin("");
  messages.data.begin(`Reading ${file.name}…`);
  engine.open(file, proxy(current((message) => messages.data.warn(message)))).then(
    current((preview) => {
      const columns = preview.labelled ? "" : ` and ${counted(preview.columns.length, "column")}`;
      messages.data.status(`${file.name} has ${counted(preview.rows, "row")}${columns}.`);
      showPreview(preview);
      byId("training").hidden = false;
      offerSettings(preview, target);
    }),
    current(({ message }: Error) => messages.data.fail(message)),
  );
});

byId("settings").onsubmit = (event) => {
  event.preventDefault();
  const current = beginJob();
  setTraining(true);
  messages.training.begin("Training…");
  const onWarning = current((message: string) => messages.training.warn(message));
  engine.train(chosenSettings(), proxy(current(showCurve)), proxy(onWarning)).then(
    current((result) => {
      const waiting = document.activeElement === byId("cancel");
      setTraining(false);
      messages.training.status(`Trained in ${result.seconds.toFixed(1)} s.`);
      showResults(result);
      showExplainer(result.rows, (row) => engine.explain(row));
      if (waiting) byId("results-heading").focus();
    }),
    current(({ message }: Error) => {
      setTraining(false);
      messages.training.fail(message);
    }),
  );
};

byId("cancel").onclick = () => {
  // The curve so far stays on show.
  jobs++;
  engine.cancel();
  setTraining(false);
  messages.training.status("Cancelled.");
};

byId("threads").textContent = crossOriginIsolated
  ? `Training uses ${counted(defaultThreads(), "thread")}.`
  : "Training uses 1 thread, because this page is not cross-origin isolated. The model is the same.";
