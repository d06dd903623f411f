// The entry of the worker in which everything heavy happens.
import { expose } from "comlink";
import { Engine } from "./engine.js";

expose(new Engine());
