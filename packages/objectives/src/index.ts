export { logistic } from "./logistic.js";
export { softmax } from "./softmax.js";
export { squaredError } from "./squared-error.js";
