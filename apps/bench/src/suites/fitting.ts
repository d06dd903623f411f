// `fit` against the peers' defaults, on real tables.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { inScratchFolder, runScript } from "../measuring/measure.js";
import { aligned } from "../measuring/report.js";

interface RealTable {
  /** One of scikit-learn's bundled sets, or a file's name. */
  readonly name: string;
  readonly target: string;
  readonly classes?: true;
  /** Names and dates, which the peers cannot read. */
  readonly ignore?: readonly string[];
  /** Too slow to be split more than once. */
  readonly large?: true;
}

const TABLES: readonly RealTable[] = [
  { name: "wine", target: "target", classes: true },
  { name: "breast_cancer", target: "target", classes: true },
  { name: "diabetes", target: "target" },
  { name: "digits", target: "target", classes: true },
  { name: "penguins.csv", target: "species", classes: true },
  { name: "cars.json", target: "Miles_per_Gallon", ignore: ["Name", "Year"] },
  { name: "seattle-weather.csv", target: "weather", classes: true, ignore: ["date"] },
  { name: "movies.json", target: "IMDB Rating", ignore: ["Title", "Release Date"] },
  {
    name: "birdstrikes.csv",
    target: "Wildlife Size",
    classes: true,
    ignore: ["Flight Date", "Wildlife Species"],
    large: true,
  },
  { name: "higgs-train.csv", target: "signal", classes: true },
  { name: "diamonds.csv.gz", target: "price", large: true },
  { name: "flights.csv.gz", target: "arr_delay", large: true },
];

type Library = "gbt" | "xgboost" | "lightgbm" | "catboost";
type Outcomes = Record<Library, { loss: number; seconds: number }>;

export interface Fitting {
  readonly name: "fit";
  /** Means over the splits. */
  readonly tables: Readonly<Record<string, Outcomes>>;
}

/** Runs scikit-learn's sets, and those of the files that are in one of the folders. */
export function fitTables({
  runs,
  threads,
  folders = [],
}: {
  runs: number;
  threads: number;
  folders?: readonly string[];
}): Fitting {
  const tables = TABLES.flatMap((table) => {
    const path = folders.map((folder) => join(folder, table.name)).find(existsSync);
    if (!path && table.name.includes(".")) return [];
    const all = Array.from({ length: table.large ? 1 : runs }, (_, split) =>
      inScratchFolder((folder): Outcomes => {
        const job = { ...table, path, split, threads, folder };
        return {
          ...runScript<Outcomes>("tables.py", ["defaults"], job),
          gbt: runScript("dist/processes/tables-gbt.js", ["fit"], job),
        };
      }),
    );
    const mean = (library: Library, key: "loss" | "seconds"): number =>
      all.reduce((sum, one) => sum + one[library][key], 0) / all.length;
    const libraries = Object.keys(all[0]) as Library[];
    return [
      [
        table.name,
        Object.fromEntries(
          libraries.map((one) => [one, { loss: mean(one, "loss"), seconds: mean(one, "seconds") }]),
        ),
      ],
    ];
  });
  return { name: "fit", tables: Object.fromEntries(tables) };
}

export function formatFitting({ tables }: Fitting): string {
  const lines = Object.entries(tables).map(([name, { gbt, xgboost, lightgbm, catboost }]) => ({
    name,
    loss: gbt.loss,
    figures: [
      gbt.loss / Math.min(xgboost.loss, lightgbm.loss),
      gbt.loss / catboost.loss,
      gbt.seconds,
      catboost.seconds,
    ],
  }));
  const means = [0, 1, 2, 3].map((k) =>
    Math.exp(lines.reduce((sum, { figures }) => sum + Math.log(figures[k]), 0) / lines.length),
  );
  const cells = (figures: readonly number[]): string[] =>
    figures.map((figure, k) => figure.toFixed(k < 2 ? 3 : 1));
  return `${aligned([
    ["table", "fit's loss", "÷ better of XGBoost, LightGBM", "÷ CatBoost", "fit, s", "CatBoost, s"],
    ...lines.map(({ name, loss, figures }) => [name, loss.toPrecision(4), ...cells(figures)]),
    ["geometric mean", "", ...cells(means)],
  ])}\n`;
}
