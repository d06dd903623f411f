// The one place that knows earlier versions of the file. What was a fixed rule there becomes data.
import { object } from "./readers.js";

type File = Record<string, unknown>;

/** A model or a checkpoint of any version up to the present one, as the present one would hold it. */
export function migrated(file: File): File {
  if (file.version !== 1 || file.format !== "gbt") return file;
  const [schema, rules, parameters] = ["schema", "rules", "parameters"].map((field) =>
    object(file[field], field),
  );
  // Only a model that gbt trained records a tree method.
  const trained = "treeMethod" in parameters;
  const checkpoint = file.checkpoint && object(file.checkpoint, "checkpoint");
  return {
    ...file,
    version: 2,
    schema: {
      ...schema,
      durations: "counts",
      readOptions: {
        encoding: "windows-1252",
        keepTotals: true,
        keepUnits: true,
        ...(schema.indexBase !== undefined && { firstPair: "weight" }),
      },
    },
    rules: { ...rules, sums: rules.precision, indexBase: trained ? undefined : 0 },
    // Its rows were read by other rules, and its starting model's fingerprint is of another text.
    checkpoint: checkpoint ? { ...checkpoint, keepsSchema: true } : checkpoint,
  };
}
