// fold-worker.ts, as the entry of a Web Worker.
import type { WorkerStart } from "@gbt/tune/internal";
import serve from "./fold-worker.js";

self.onmessage = async ({ data }: MessageEvent<WorkerStart>) => {
  await serve(data);
  self.postMessage("done");
};
