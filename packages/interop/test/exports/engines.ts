// Runs exports where they are meant to run, and holds them to `model.predict`.
import { PGlite } from "@electric-sql/pglite";
import { isClassLink } from "@gbt/core";
import { OWN_RULES, readRow } from "@gbt/model";
import { afterAll, expect } from "vitest";
import { runPython } from "../../../../testing/python.js";
import { toOnnx, toSql } from "../../src/index.js";

export const DIALECTS = ["sqlite", "postgres", "duckdb"];
export const TABLE = 'my "rows"; --.t';
export const quiet = { onWarning() {} };

const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
const run = (jobs) => runPython(new URL("run.py", import.meta.url), jobs);

let postgres: PGlite | undefined;
afterAll(async () => {
  await postgres?.close();
  postgres = undefined;
});

/** The rows as a table, whose first column numbers them. Unless `types` says, a column's type is that of its cells. */
function tableOf(dialect, { rows, types = {} }) {
  const names = Object.keys(rows[0]);
  const typeOf = (name) => {
    const kinds = new Set(rows.flatMap((row) => row[name]?.constructor.name ?? []));
    const type =
      types[name] ??
      { Number: "float8", Boolean: "boolean", Date: "timestamptz" }[[...kinds].join()] ??
      "text";
    return dialect === "sqlite" && /time|date|interval/.test(type) ? "text" : type;
  };
  const cell = (value) => (value instanceof Date ? value.toISOString() : value);
  const columns = names.map((name) => `${quoted(name)} ${typeOf(name)}`);
  return {
    table: quoted(TABLE),
    create: `CREATE TABLE ${quoted(TABLE)} (row_number integer, ${columns.join(", ")})`,
    rows: rows.map((row, index) => [index, ...names.map((name) => cell(row[name]))]),
  };
}

async function runPostgres({ table, create, rows, queries, digits = 1 }) {
  postgres ??= await PGlite.create();
  await postgres.exec(
    `SET TimeZone = 'Asia/Tokyo'; SET DateStyle = 'SQL, DMY'; SET extra_float_digits = ${digits}; DROP TABLE IF EXISTS ${table}; ${create}`,
  );
  const csv = rows.map(
    (row) => `${row.map((cell) => (cell === null ? "" : quoted(String(cell))))}\n`,
  );
  await postgres.query(`COPY ${table} FROM '/dev/blob' (FORMAT csv)`, [], { blob: new Blob(csv) });
  const results = [];
  for (const query of queries)
    results.push(
      await postgres.query(query, [], { rowMode: "array" }).then(
        (found) => ({
          names: found.fields.map(({ name }) => name),
          rows: found.rows.map((row) => [row[0], ...row.slice(rows[0].length)]),
        }),
        (error) => ({ error: error.message }),
      ),
    );
  return results;
}

/** For each job and each of its `queries`: an `error`, or the columns' `names` and each row's number and outputs. */
export async function runSql(dialect, jobs) {
  const all = jobs.map((job) => ({
    engine: dialect,
    queries: job.queries,
    digits: job.digits,
    ...tableOf(dialect, job),
  }));
  if (dialect !== "postgres") return run(all);
  const results = [];
  for (const job of all) results.push(await runPostgres(job));
  return results;
}

function outputsOf({ classes, link, interval }) {
  const kinds = { class: classes, probability: classes && isClassLink(link), interval };
  return ["margin", "value", ...Object.keys(kinds).filter((kind) => kinds[kind])];
}

/** Leaves and classes must be the model's. So must margins, as far as their digits are given, where `sameSums`. */
function expectOutput({ name, model, rows, rounds }, output, found, sameSums) {
  expect(found.length, name).toBe(rows.length);
  const tolerance = output === "leaf" ? 0 : output === "margin" && sameSums ? 1e-14 : 1e-5;
  rows.forEach((row, index) => {
    const expected = [model.predict(row, { output, rounds })].flat();
    const agrees = (value, k) =>
      output === "class"
        ? value === expected[k] || (typeof expected[k] === "boolean" && value === +expected[k])
        : typeof value === "number" &&
          Math.abs(value - expected[k]) <= tolerance * Math.max(1, Math.abs(expected[k]));
    if (found[index].length === expected.length && found[index].every(agrees)) return;
    expect(found[index], `${output} of ${name}, row ${index}: ${JSON.stringify(row)}`).toEqual(
      expected,
    );
  });
}

export async function expectSqlAlike(dialect, cases) {
  const jobs = cases.map((own) => {
    const { model, rounds } = own;
    const outputs = own.outputs ?? [
      ...outputsOf(model),
      ...(model.trees.length > 0 ? ["leaf"] : []),
    ];
    const queries = outputs.map((output) =>
      toSql(model, { dialect, table: TABLE, output, rounds, ...quiet }),
    );
    return { ...own, outputs, queries };
  });
  const results = await runSql(dialect, jobs);
  jobs.forEach((job, index) => {
    for (const [i, { error, rows }] of results[index].entries()) {
      expect(error, `${job.outputs[i]} of ${job.name}`).toBeUndefined();
      const found = rows.toSorted((a, b) => a[0] - b[0]).map((row) => row.slice(1));
      expectOutput(job, job.outputs[i], found, !job.model.linear);
    }
  });
}

/** What a user gives ONNX: text for named categories, and numbers for the rest. */
function onnxColumns({ schema }, rows) {
  const columns = [
    ...schema.features,
    ...(schema.baseMarginColumns ?? []).map((name) => ({ name })),
  ];
  return columns.map(({ name, categories, notation }) =>
    rows.map((row) => {
      if (categories) return String(row[name] ?? "");
      const missing = schema.missing?.filter((word) => Number.isNaN(+word));
      const rules = { ...OWN_RULES, precision: "float64" };
      return readRow({ schema: { features: [{ name, notation }], missing }, rules }, row).values[0];
    }),
  );
}

export function runOnnx(cases) {
  return run(
    cases.map(({ model, rows, rounds, float64 }) => ({
      engine: "onnx",
      model: Buffer.from(toOnnx(model, { rounds, float64, ...quiet })).toString("base64"),
      columns: onnxColumns(model, rows),
    })),
  );
}

export function expectOnnxAlike(cases) {
  runOnnx(cases).forEach(({ outputs }, index) => {
    const { model } = cases[index];
    const kinds = Object.keys(outputs).map((name) => name.replace(/_+$/, ""));
    expect(kinds.toSorted()).toEqual(outputsOf(model).toSorted());
    const sameSums =
      model.rules.sums === "float32" && !model.linear && !model.schema.baseMarginColumns;
    for (const [i, found] of Object.values(outputs).entries())
      expectOutput(cases[index], kinds[i], found, sameSums);
  });
}
