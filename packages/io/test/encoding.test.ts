import fc from "fast-check";
import { expect, test } from "vitest";
import { asUtf8 } from "../src/sources/encoding.js";
import { cellsOf, read } from "./tables.js";

/** Text in an encoding of one or two bytes, by searching what TextDecoder makes of each. */
function encoded(text: string, encoding: string): Buffer {
  const decoder = new TextDecoder(encoding);
  const bytesOf = (character: string): number[] => {
    for (let code = 0; code < 0x10000; code = code === 0xff ? 0x8140 : code + 1) {
      const bytes = code < 0x100 ? [code] : [code >> 8, code & 0xff];
      if (decoder.decode(Uint8Array.from(bytes), { stream: true }) + decoder.decode() === character)
        return bytes;
    }
    throw new Error(`${encoding} has no ${character}`);
  };
  const known = new Map([...new Set(text)].map((character) => [character, bytesOf(character)]));
  return Buffer.from([...text].flatMap((character) => known.get(character)));
}

const SAMPLES = [
  ["windows-1252", ["café"]],
  ["windows-1252", ["Zürich", "Genève", "Val d’Or"]],
  ["windows-1252", ["Málaga", "Logroño", "São Paulo"]],
  ["windows-1252", ["£1200", "£5"]],
  ["windows-1252", ["12€", "25°C"]],
  ...["España", "Århus", "naïve", "ÉCOLE", "é", "été", "répété", "m²"].map((word) => [
    "windows-1252",
    [word],
  ]),
  ["windows-1251", ["Москва", "Казань", "Самара", "Новосибирск"]],
  ["shift_jis", ["東京", "大阪", "名古屋", "さいたま"]],
  ["euc-kr", ["서울", "부산", "대구"]],
] as const;

test.each(SAMPLES)(
  "%s and UTF-8 keep %j, however few of the rows have them",
  async (encoding, words) => {
    for (const cells of [words, [...Array(500).fill("London"), ...words]]) {
      const text = `city,x\n${cells.map((cell, row) => `${cell},${row / 8}\n`).join("")}`;
      const [legacy, unicode] = [await read(encoded(text, encoding)), await read(text)];
      for (const { table } of [legacy, unicode])
        expect(cellsOf(table).map(([city]) => city)).toEqual(cells);
      expect([legacy.warnings, unicode.warnings]).toEqual([
        [expect.stringContaining("t.csv is read as")],
        [],
      ]);
    }
  },
);

test.each(["windows-1252", "utf-8"])(
  "%s may show only after megabytes of ASCII",
  async (encoding) => {
    // The last word lies across the end of the second chunk.
    const start = Buffer.from(`a,b\n${`${"x".repeat(1021)},1\n`.repeat(2047)}${"y".repeat(1016)}`);
    const end = encoding === "utf-8" ? Buffer.from("café,2") : encoded("café,2", encoding);
    const { table } = await read(Buffer.concat([start, end]));
    expect(table.columns[0].text(2047).slice(-5)).toBe("ycafé");
  },
);

test.each([4, 5, 6, 7, 8, 100])("a character may lie across chunks of %i", async (size) => {
  const text = "plain Val d’Or café 😀";
  for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text}`, "utf16le")]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    const parts = [];
    for await (const part of asUtf8(chunks, "t.csv", {}, () => {})) parts.push(part);
    expect(Buffer.concat(parts).toString()).toBe(text);
  }
});

test("UTF-16 with no mark is refused as such, until it is named", async () => {
  const bytes = Buffer.from("city,price\nOslo,1.5\nGenève,2\n", "utf16le");
  await expect(read(bytes)).rejects.toMatchObject({
    options: ["encoding"],
    message: expect.stringContaining("as UTF-16 does"),
  });
  expect(cellsOf((await read(bytes, { encoding: "utf-16le" })).table)[1]).toEqual(["Genève", "2"]);
});

test("no text in UTF-8 is taken for another encoding", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "grapheme", maxLength: 200 }), async (text) => {
      const parts = [];
      for await (const part of asUtf8([Buffer.from(`a${text}`)], "t", {}, () => {}))
        parts.push(part);
      expect(Buffer.concat(parts).toString()).toBe(`a${text}`);
    }),
  ));

test.each([
  ["windows-1251", "Москва"],
  ["shift_jis", "東京"],
])("one word in %s is read as the model knows it", async (encoding, word) => {
  const model = { schema: { features: [{ name: "city", categories: ["Oslo", word] }] } };
  const { table } = await read(encoded(`city,x\n${word},1\n`, encoding), { model });
  expect(cellsOf(table)).toEqual([[word, "1"]]);
});

test.each([
  ["shift_jis", "東京"],
  ["windows-1251", "МОСКВА"],
])("too little %s to tell is refused, not garbled", (encoding, word) =>
  expect(read(encoded(`city,x\n${word},1\n`, encoding))).rejects.toMatchObject({
    options: ["encoding"],
  }),
);

test("a long word is no obstacle", async () => {
  const word = "é".repeat(700_000);
  expect(cellsOf((await read(`a,b\n${word},1`)).table)).toEqual([[word, "1"]]);
});

test("an encoding that is named is obeyed", async () => {
  const { table, warnings } = await read(Buffer.from("a,b\n\xa35,1", "latin1"), {
    encoding: "cp1250",
  });
  expect([cellsOf(table), warnings]).toEqual([[["Ł5", "1"]], []]);
});
