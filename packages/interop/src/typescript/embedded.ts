// What an exported module holds of @gbt/model. The build joins it into the text of generated/embedded.ts.
export { Model } from "@gbt/model";
