import { defaultThreads } from "@gbt/runtime";
import { jobs } from "./jobs.js";

/** The scripts of the workers that have run a kernel. The test's banner makes them say so. */
const working = new Set();
new BroadcastChannel("working").onmessage = ({ data }) => working.add(/web-[a-z]+/.exec(data)[0]);

window.library = {
  defaultThreads,
  async run(name, options) {
    const warnings = [];
    const result = await jobs[name]({ ...options, onWarning: (message) => warnings.push(message) });
    return { result, warnings };
  },
  working: () => [...working].sort(),
};
