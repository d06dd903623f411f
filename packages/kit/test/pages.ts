import * as kit from "../src/index.js";

/** For each table under pages/: its target, and how it must be read. */
export const PAGES = {
  dates: ["delivered"],
  "eu-3dec": ["Preis", { decimal: "," }],
  "eu-int": ["Preis", { decimal: "," }],
  "eu-monthly": ["Umsatz", { dateOrder: "dmy" }],
  houses: ["price", {}, { interval: 0.9 }],
  jp: ["販売価格"],
  jpclass: ["顧客の状態"],
  long: ["Would you recommend us to a friend or colleague?"],
  noheader: [undefined, { headerLine: 0 }],
  pct: ["rate"],
  tiny: ["rate"],
};

export async function fitPage(name, more = {}) {
  const [named, reading, options] = PAGES[name];
  const quiet = { onWarning() {} };
  const table = await kit.readTable(new URL(`pages/${name}.csv`, import.meta.url), {
    ...reading,
    ...quiet,
  });
  const columns = table.columns.map((column) => column.name);
  const target = named ?? columns.at(-1);
  const features = columns.filter((column) => column !== target);
  const settings = { target, features, rounds: 20, eta: 0.3, threads: 1, report: true };
  return { table, model: await kit.fit(table, { ...settings, ...options, ...more, ...quiet }) };
}
