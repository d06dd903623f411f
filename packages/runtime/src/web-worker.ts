// The entry of a helper thread in a browser. What it throws reaches the page as an error event.
import type { HelperSetup } from "./shared-job.js";
import help from "./worker.js";

self.onmessage = ({ data }: MessageEvent<HelperSetup>) => {
  help(data);
  self.postMessage("done");
};

self.onmessageerror = () => {
  throw new Error("The browser would not share the run's memory with it.");
};
