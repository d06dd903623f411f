// Checks that DuckDB's results give what the same values as JavaScript's own do.
import assert from "node:assert/strict";
import { DuckDBInstance } from "@duckdb/node-api";
import { DMatrix, train } from "@gbt/kit";

const ROWS = 3000;
const QUERY = `SELECT i AS big, i::HUGEINT AS huge, (i / 8)::DECIMAL(10, 3) AS price,
  DATE '2024-01-01' + i::INT AS day, TIMESTAMP '2024-01-01' + to_hours(i) AS moment,
  (TIMESTAMP '2024-01-01' + to_hours(i))::TIMESTAMP_NS AS fine,
  (TIMESTAMP '2024-01-01' + to_hours(i) || '+02')::TIMESTAMPTZ AS zoned,
  TIME '00:00' + to_seconds(i * 15) AS clock, to_days(i::INT) + to_hours(2) AS lasted, i % 2 = 0 AS even,
  (['a', 'b', 'c'][i % 3 + 1])::ENUM('a', 'b', 'c') AS kind, nullif(i % 5, 0) AS gappy,
  [i] AS list, (i % 7)::DECIMAL(4, 1) AS y FROM range(${ROWS}) t(i)`;
const after = (hours) => new Date(Date.UTC(2024, 0, 1, hours));
const plain = Array.from({ length: ROWS }, (_, i) => ({
  big: i,
  huge: i,
  price: i / 8,
  day: after(24 * i),
  moment: after(i),
  fine: after(i),
  zoned: after(i - 2),
  clock: new Date(i * 15_000).toISOString().slice(11, 19),
  lasted: `${24 * i + 2}:00:00`,
  even: i % 2 === 0,
  kind: "abc"[i % 3],
  gappy: i % 5 || null,
  list: 0,
  y: i % 7,
}));

const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
const db = await instance.connect();
const columns = { target: "y", ignore: "list", onWarning() {} };
const learn = (data, more) => train(data, { ...columns, rounds: 4, ...more });
const expected = await learn(plain);
const objects = (await db.runAndReadAll(QUERY)).getRowObjects();

assert.deepEqual(
  DMatrix.fromTable(objects, columns).values,
  DMatrix.fromTable(plain, columns).values,
);
for (const way of ["run", "stream", "runAndReadAll", "streamAndRead"])
  assert.deepEqual((await learn(await db[way](QUERY))).trees, expected.trees);
assert.equal(expected.predict(objects[9]), expected.predict(plain[9]));
await assert.rejects(
  learn(await db.run(QUERY), { ignore: [] }),
  /column "list" holds a DuckDBListValue/,
);
console.log(`${objects.length} rows agree`);
