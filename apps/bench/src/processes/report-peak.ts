// Loaded before a command, to say at its end how much memory it took.
import { peakMemory } from "../measuring/peak-memory.js";

process.on("exit", () => console.error(`peak ${peakMemory()}`));
