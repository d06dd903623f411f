// fold-worker.ts, as the entry of a Web Worker.
import serve from "./fold-worker.js";

self.onmessage = async ({ data }: MessageEvent<Parameters<typeof serve>[0]>) => {
  await serve(data);
  self.postMessage("done");
};
