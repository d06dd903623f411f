// lane.ts, as the entry of a Web Worker.
import type { LaneStart } from "@gbt/tune/internal";
import serve from "./lane.js";

self.onmessage = async ({ data }: MessageEvent<LaneStart>) => {
  await serve(data);
  self.postMessage("done");
};
