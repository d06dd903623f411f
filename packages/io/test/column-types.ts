// What column-types.py writes: each column's numbers, its text, or the words of its refusal.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { readTable } from "../src/index.js";

const money = { number: [-1.15, 0.3] };
const hours = { kind: "time", number: [26, -0.5], text: ["PT93600S", "-PT1800S"] };
const words = { text: ["Côte", "longer than twelve bytes"] };
const id = { text: ["1000000000000000000000000000001", "-7"], number: [1e30, -7] };
const dates = (...text) => ({ kind: "date", text });

const COLUMNS = {
  null: { number: [NaN, NaN] },
  int8: { number: [-128, 127] },
  uint16: { number: [65535, 0] },
  uint32: { number: [4e9, 1] },
  int64: { text: ["-9223372036854775808", "9007199254740993"] },
  uint64: { text: ["18446744073709551615", "5"], number: [2 ** 64, 5] },
  int128: id,
  float16: { number: [-1.5, 2 ** -24] },
  decimal32: { ...money, written: ["-1.15", "0.30"] },
  decimal64: money,
  decimal128: money,
  decimal256: money,
  decimal_id: id,
  decimal_hundreds: { number: [1200, -100] },
  date64: { kind: "date", number: [19_820, -1], text: ["2024-04-07", "1969-12-31"] },
  seconds: { kind: "date", number: [19_820.5, -1] },
  micros: {
    ...dates("2024-04-07T12:00:00.001Z", "1969-12-31"),
    written: ["2024-04-07T12:00:00.000600Z", "1969-12-31T00:00:00.000000Z"],
  },
  nanos: {
    kind: "date",
    number: [19_820.5, 0],
    written: ["2024-04-07T12:00:00.000000001", "1969-12-31T23:59:59.999999999"],
  },
  time32: { kind: "time", number: [13.5, 0], text: ["13:30:00", "00:00:00"] },
  time64: { kind: "time", written: ["13:30:00.500000000", "00:00:00.000000000"] },
  duration_s: hours,
  duration_ms: hours,
  duration_us: hours,
  duration_ns: hours,
  interval: hours,
  positive_interval: { kind: "time", number: [26, 0.5] },
  period_Y: dates("2024-01-01", "1969-01-01"),
  period_Q: dates("2024-04-01", "1969-10-01"),
  period_M: dates("2024-04-01", "1969-12-01"),
  period_W: dates("2024-04-01", "1969-12-29"),
  period_D: dates("2024-04-07", "1969-12-31"),
  large_utf8: words,
  utf8_view: words,
  binary_text: words,
  binary_view: words,
  uuid: { text: ["00000000-0000-0000-0000-000000000001", "ffffffff-ffff-ffff-ffff-ffffffffffff"] },
  bool8: { number: [1, 0] },
  runs: { text: ["a", null], middle: "a" },
  empty_list: { number: [NaN, NaN] },
  last: { number: [1.5, 3.5], middle: "2.5" },
  "period_Q-MAR": /period\[Q-MAR\]/,
  months: /an interval of months/,
  binary: /binary data/,
  fixed: /type fixed_(size_binary|len_byte_array)/,
  list: /type list/,
  fixed_list: /type (fixed_size_)?list/,
  list_view: /type large_list_view/,
  struct: /type struct/,
  map: /type map/,
  sparse_union: /type union/,
  dense_union: /type union/,
};

function expectTypes(table) {
  expect(table.rows).toBe(3);
  for (const column of table.columns) {
    const { name } = column;
    const expected = COLUMNS[name];
    if (expected instanceof RegExp) {
      expect(() => column.text(0), name).toThrow(expected);
      expect(() => column.number(0), name).toThrow(`row index 0, column "${name}"`);
      continue;
    }
    const { kind, middle = null, ...readings } = expected;
    expect([column.notation?.kind, column.text(1)], name).toEqual([kind, middle]);
    for (const [how, values] of Object.entries(readings))
      expect([column[how](0), column[how](2)], `${name} ${how}`).toEqual(values);
  }
}

export async function expectTypesIn(folder) {
  const names = readdirSync(folder).filter((name) => name !== "other");
  expect(names).toHaveLength(6);
  for (const name of names) {
    const table = await readTable(join(folder, name));
    expect(table.columns.at(-1).name).toBe("last");
    expectTypes(table);
  }
}
