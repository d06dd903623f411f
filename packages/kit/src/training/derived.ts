// Loaded when a run first derives features. As a file of its own, it brings a bundle only this of @gbt/tune.
export { boostExpanded } from "@gbt/tune/internal";
