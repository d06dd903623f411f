// The entry of a thread that trains folds for fit, crossValidate and tune.
import { type LaneStart, serveLane } from "@gbt/tune/internal";
import { train } from "./train.js";

export default (start: LaneStart): Promise<void> => serveLane(start, train);
