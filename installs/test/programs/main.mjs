// No top-level await, which CommonJS lacks.
import { work } from "./work.mjs";

let threads = 0;
process.on("worker", () => threads++);
work(2).then((outcome) => console.log(JSON.stringify({ ...outcome, threaded: threads > 0 })));
