import { readTable } from "../src/index.js";

export async function read(text, options = {}, name = "t.csv") {
  const warnings = [];
  const table = await readTable(new File([text], name), {
    ...options,
    onWarning: (message) => warnings.push(message),
  });
  return { table, warnings };
}

export const cellsOf = (table, how = "text") =>
  Array.from({ length: table.rows }, (_, row) => table.columns.map((column) => column[how](row)));
