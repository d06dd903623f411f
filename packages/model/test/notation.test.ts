import fc from "fast-check";
import { expect, test } from "vitest";
import { readNotation } from "../src/cells/notation.js";

const DAY = 86_400_000;

test.each([
  ["en-US", ".", {}, undefined],
  ["en-IN", ".", {}, undefined],
  ["de-CH", ".", {}, undefined],
  ["de-DE", ",", {}, undefined],
  ["fr-FR", ",", {}, undefined],
  ["sv-SE", ",", {}, undefined],
  ["en-US", ".", { style: "currency", currency: "USD", currencySign: "accounting" }, "$"],
  ["de-DE", ",", { style: "currency", currency: "EUR" }, "€"],
  ["pt-BR", ",", { style: "currency", currency: "BRL" }, "R$"],
  ["fr-FR", ",", { style: "percent" }, "%"],
])("reads numbers as Intl writes them for %s with %s, %j", (locale, decimal, options, unit) => {
  const format = new Intl.NumberFormat(locale, options);
  fc.assert(
    fc.property(fc.integer({ min: -2e9, max: 2e9 }), (cents) => {
      expect(readNotation({ kind: "number", decimal, unit }, format.format(cents / 100))).toBe(
        cents / 100,
      );
    }),
  );
});

test.each([
  ["en-US", "mdy", { dateStyle: "short", timeStyle: "medium" }],
  ["en-GB", "dmy", { dateStyle: "short", timeStyle: "medium" }],
  ["de-DE", "dmy", { dateStyle: "medium", timeStyle: "medium" }],
  ["sv-SE", undefined, { dateStyle: "short", timeStyle: "medium" }],
  ["en-US", undefined, { dateStyle: "medium", timeStyle: "medium" }],
  ["en-GB", undefined, { dateStyle: "medium", timeStyle: "medium" }],
])("reads moments as Intl writes them for %s, in order %s", (locale, order, options) => {
  const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2e9 }), (seconds) => {
      const date = new Date(1000 * seconds);
      for (const text of [format.format(date), date.toISOString(), date.toUTCString()])
        expect(readNotation({ kind: "date", order }, text), text).toBe(date / DAY);
    }),
  );
});

test.each([
  ["2024-04-07T01:30+02:00", "2024-04-06T23:30Z"],
  ["2024-04", "2024-04-01"],
  ["April 2024", "2024-04-01"],
  ["07-Apr-24", "2024-04-07"],
  ["Sept 3rd, 1968", "1968-09-03"],
  ["2024/2/29", "2024-02-29"],
])("%s is %s", (text, iso) =>
  expect(readNotation({ kind: "date" }, text)).toBe(Date.parse(iso) / DAY),
);

test.each([
  [
    { kind: "date", order: "dmy" },
    [
      "2023-02-29",
      "31/04/2024",
      "1.2.10",
      "Apr 07",
      "2024.10",
      "3-4",
      "12/13/2024",
      "Maybe 2024",
      "2024-04-07 25:00",
    ],
  ],
  [{ kind: "date" }, ["01/02/2024"]],
  [{ kind: "time" }, ["13:00 pm", "1:60", "1"]],
  [
    { kind: "number" },
    ["1,20", "0,123", "1,234 567", "1.2.3", "(5", "--5", "$5", "5%", ".", "5 kg"],
  ],
  [{ kind: "number", unit: "%" }, ["12", "$12"]],
  [{ kind: "boolean" }, ["yes", "2"]],
])("%j does not read %j", (notation, texts) => {
  expect(texts.map((text) => readNotation(notation, text))).toEqual(texts.map(() => undefined));
});
