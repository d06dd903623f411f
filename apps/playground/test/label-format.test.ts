// A label that is read and written again is the cell that it came from.
import { DMatrix, readTable } from "@gbt/kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { labelFormatOf } from "../src/engine/label-format.js";

async function formatOf(cells) {
  const text = ["x\ty", ...cells.map((cell, row) => `${row}\t${cell}`)].join("\n");
  const table = await readTable(new TextEncoder().encode(text), { onWarning() {} });
  const { labels } = DMatrix.fromTable(table, { target: "y", onWarning() {} });
  return { labels, ...labelFormatOf({ schema: { target: "y" } }, table) };
}

test.each([
  ["38.4%", "7.3%", "-0.5%"],
  ["$1,200.50", "$3.25", "-$45,000.00"],
  ["1.200,50 €", "3,25 €", "-45.000,00 €"],
  ["1 200", "35", "4 500 000"],
  ["1'200.5", "3.5"],
  ["CHF 120", "CHF 3500"],
  ["1.2596e-6", "9.9000e-7", "-3.0001e-5"],
  ["1.25E+06", "3.00E-02"],
  ["0.000125", "0.000900"],
  ["2024-09-25", "1969-01-02"],
  ["25.09.2024", "01.02.2020"],
  ["9/25/24", "12/1/99"],
  ["7 Apr 2024", "25 Dec 1999"],
  ["07APR2024", "25DEC1999"],
  ["September 25, 2024", "May 1, 2020"],
  ["Wed, 25 Sep 2024", "Fri, 01 May 2020"],
  ["April 2024", "December 1999"],
  ["2024-04", "1999-12"],
  ["2024Q2", "1999Q4"],
  ["2024年4月7日", "1999年12月25日"],
  ["1970-01-07 13:30", "1970-01-25 00:05"],
  ["1970-01-07T23:30:15+02:00", "1970-01-25T00:05:00+02:00"],
  ["13:30", "07:05"],
  ["1:30 PM", "12:05 AM", "11:59 AM"],
  ["1 days 02:00:00", "0 days 23:59:59"],
])("%s", async (...cells) => {
  const { labels, value } = await formatOf(cells);
  expect(Array.from(labels, value)).toEqual(cells);
});

test("amounts are written as a locale writes them", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom("en-US", "de-DE", "de-CH"),
      fc.array(fc.integer({ min: -999_999, max: 999_999 }), { maxLength: 5 }),
      async (locale, cents) => {
        const cells = [123_456, 7, ...cents].map((own) =>
          (own / 100).toLocaleString(locale, { minimumFractionDigits: 2 }),
        );
        const { labels, value } = await formatOf(cells);
        expect(Array.from(labels, value)).toEqual(cells);
      },
    ),
  ));

test("a prediction between the labels keeps its digits, and a difference its unit", async () => {
  expect((await formatOf(["0", "1", "5"])).value(0.374)).toBe("0.37");
  expect((await formatOf(["-1", "0", "1"])).value(0.374)).toBe("0.37");
  expect((await formatOf(["(5.50)", "900.25"])).value(-0.001)).toBe("0.00");
  expect((await formatOf(["0.123456789012", "0.9"])).value(0.5)).toBe("0.5000000");
  expect((await formatOf(["10%", "90%"])).difference(0.00314)).toBe("0.314%");
  const dates = await formatOf(["2024-01-01", "2024-12-31"]);
  expect([dates.value(19_723.6), dates.difference(4.25)]).toEqual(["2024-01-02", "4.25 days"]);
});
