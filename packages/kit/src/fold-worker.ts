// The entry of a thread that trains folds for fit, crossValidate and tune.
import { serveFolds, type WorkerStart } from "@gbt/tune/internal";
import { train } from "./training/train.js";

export default (start: WorkerStart): Promise<void> => serveFolds(start, train);
