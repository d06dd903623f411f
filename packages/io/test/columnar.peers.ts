import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readBatches } from "../src/index.js";
import { expectTypesIn } from "./column-types.js";
import { expectTheTable } from "./columnar.js";
import { writtenBy } from "./python.js";

const [small, types, large] = ["columnar.py", "column-types.py", "large-columns.py"].map(writtenBy);

test("reads what today's pyarrow writes", async () => {
  expect(readdirSync(small)).toHaveLength(6);
  for (const name of readdirSync(small)) await expectTheTable(join(small, name));
});

test("reads or refuses each type as today's writers store it", () => expectTypesIn(types));

test.each(readdirSync(large).filter((name) => name !== "cells.json"))(
  "%s has the cells that Python wrote",
  async (name) => {
    const cells = {};
    for await (const { columns, rows } of readBatches(join(large, name)))
      for (const column of columns) {
        cells[column.name] ??= [];
        for (let row = 0; row < rows; row++) cells[column.name].push(column.text(row));
      }
    expect(cells).toEqual(JSON.parse(readFileSync(join(large, "cells.json"), "utf8")));
  },
);
