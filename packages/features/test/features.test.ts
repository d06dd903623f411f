import { dataOf } from "@gbt/dmatrix";
import fc from "fast-check";
import { expect, test } from "vitest";
import { deriveFeatures } from "../src/index.js";
import { relearnDerivations } from "../src/internal.js";
import { columnsOf, draw, matrixOf, mixed, rowsOf, sentence, WORDS } from "./rows.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

function correlation(a, b) {
  const [x, y] = [a, b].map((own) => own.map((value) => value - sum(own) / own.length));
  return sum(x.map((value, at) => value * y[at])) / (Math.hypot(...x) * Math.hypot(...y));
}

test("a category's statistics are its weighted mean, shrunk towards the overall one, and its count", async () => {
  const rows = mixed(600).map((row, at) => ({ ...row, w: 1 + (at % 3) }));
  const matrix = matrixOf(rows, { weight: "w", features: "shop" });
  const { derived } = await deriveFeatures(matrix, { derive: "categories" });
  const total = (some, of) => sum(some.map((row) => (row.w / 2) * of(row)));
  const overall = total(rows, ({ y }) => y) / 600;
  const priors = matrix.schema.features[0].categories.map((shop, code) => {
    const own = rows.filter((row) => row.shop === shop);
    expect(derived[0].values[2 * code + 1]).toBe(Math.round(0.8 * own.length));
    return total(own, ({ y }) => y - overall) / derived[0].values[2 * code] - total(own, () => 1);
  });
  // The shops differ far more than their rows do, so the prior is as light as it may be.
  for (const prior of priors) expect(prior).toBeCloseTo(1, 2);
  expect(derived[0].values.slice(-2)).toEqual([0, 0]);
});

test("no row's features depend on its own label, beyond the overall mean", async () => {
  const featuresOf = async (rows) =>
    columnsOf(
      (await deriveFeatures(matrixOf(rows, { text: "note" }), { derive: "categories,linear" }))
        .matrix,
    );
  const rows = mixed(400);
  const before = await featuresOf(rows);
  await fc.assert(
    fc.asyncProperty(fc.nat(399), async (row) => {
      const after = await featuresOf(rows.with(row, { ...rows[row], y: rows[row].y + 2 }));
      for (const name of ["mean target of shop", "score of note", "linear score of 4 columns"]) {
        const changes = after[name].map((value, at) => Math.abs(value - before[name][at]));
        expect(changes[row], name).toBeLessThan(Math.max(...changes) / 2);
        expect(changes[row], name).toBeLessThan(0.03);
      }
    }),
    { seed: 1, numRuns: 8 },
  );
});

test("unique ids, rare categories and random text tell nothing of random labels", async () => {
  const rows = rowsOf(3000, (u, row) => ({
    id: `i${row}`,
    rare: `r${Math.floor(1500 * u("rare"))}`,
    note: `${sentence(u)} n${row}`,
    y: u("y"),
  }));
  const matrix = matrixOf(rows, { categorical: "id", text: "note" });
  const columns = columnsOf(
    (await deriveFeatures(matrix, { derive: "categories,pairs,linear" })).matrix,
  );
  expect(new Set(columns["mean target of id"])).toEqual(new Set([0]));
  for (const name of ["mean target of rare", "score of note", "linear score of 2 columns"])
    expect(
      Math.abs(
        correlation(
          columns[name],
          rows.map(({ y }) => y),
        ),
      ),
      name,
    ).toBeLessThan(0.07);
});

test("a group's rows learn nothing from one another", async () => {
  const rows = rowsOf(400, (_, row) => ({
    person: `p${row >> 2}`,
    query: row >> 2,
    y: draw("y", row >> 2),
  }));
  const { matrix } = await deriveFeatures(matrixOf(rows, { group: "query" }), {
    derive: "categories",
  });
  expect(new Set(columnsOf(matrix)["mean target of person"])).toEqual(new Set([0]));
});

test("dates give their parts to the second, and their differences", async () => {
  const times = ["2024-02-29T23:59:59Z", "2024-03-01T00:00:00Z", "1969-12-28T08:30:00Z"];
  const rows = times.map((at, row) => ({ at, due: `2024-03-0${row + 2}`, y: row }));
  const columns = columnsOf((await deriveFeatures(matrixOf(rows), { derive: "dates" })).matrix);
  expect(columns).toMatchObject({
    "hour of at": [Math.fround(24 - 1 / 3600), 0, 8.5],
    "weekday of at": [3, 4, 6],
    "day of month of at": [29, 1, 28],
    "month of at": [2, 3, 12],
    "day of year of at": [60, 61, 362],
  });
  expect(columns["due − at"].slice(0, 2)).toEqual([Math.fround(1 + 1 / 86_400), 2]);
  expect(columns["hour of due"]).toBeUndefined();
});

test("the pair and the arithmetic that make the label come first", async () => {
  const rows = rowsOf(2000, (u) => {
    const [a, b, c] = ["a", "b", "c"].map((name) => Math.floor(7 * u(name)));
    const [p, q, r] = ["p", "q", "r"].map((name) => 1 + u(name));
    return { a: `a${a}`, b: `b${b}`, c: `c${c}`, p, q, r, y: ((a + c) % 2) / 3 + p / r };
  });
  const firstOf = async (derive) => (await deriveFeatures(matrixOf(rows), { derive })).derived[0];
  expect(await firstOf("pairs")).toMatchObject({ kind: "table", columns: [0, 2] });
  expect(await firstOf("arithmetic")).toEqual({ kind: "ratio", columns: [3, 5] });
  const limited = await deriveFeatures(matrixOf(rows), { derive: "arithmetic", except: [3] });
  expect(limited.derived.flatMap(({ columns }) => columns)).not.toContain(3);
  expect(
    (await deriveFeatures(matrixOf(rows), { derive: "pairs,linear", mixes: false })).derived,
  ).toEqual([]);
});

test.each([
  ["numbers", (margins, u) => margins[1] + (u - 0.5), 1],
  ["two classes", (margins, u) => u < 1 / (1 + Math.exp(-margins[1])), 1],
  [
    "three classes",
    (margins, u) => {
      const chances = margins.map((margin) => Math.exp(margin) / sum(margins.map(Math.exp)));
      return u < chances[0] ? "a" : u < chances[0] + chances[1] ? "b" : "c";
    },
    3,
  ],
])("a linear score of %s finds the margins that made them", async (_, labelOf, width) => {
  const marginsOf = ({ p, q }) => [0, 4 * (p - 0.5) - (q - 500) / 400, 2 * (0.5 - p)];
  const rows = rowsOf(4000, (u) => {
    const row = { p: u("p"), q: 1000 * u("q") };
    return { ...row, y: labelOf(marginsOf(row), u("y")) };
  });
  const matrix = matrixOf(rows);
  const features = await deriveFeatures(matrix, { derive: "linear" });
  for (const own of [features.matrix, features.apply(matrix)]) {
    const [first, second] = Object.values(columnsOf(own)).slice(2);
    const errors = rows.map(
      (row, at) => (width > 1 ? second[at] - first[at] : first[at]) - marginsOf(row)[1],
    );
    expect(Math.hypot(...errors) / Math.sqrt(4000)).toBeLessThan(0.15);
  }
});

test.each([
  ["English", ["GREAT", "awful"], ["the", "box", "was", "it", "came", "today"], " "],
  ["Russian", ["Отлично", "ужасно"], ["это", "было", "сегодня", "очень", "дом"], " "],
  ["Japanese", ["最高", "最悪"], ["この", "商品は", "とても", "でした", "今日"], ""],
  ["Thai", ["ดีมาก", "แย่มาก"], ["สินค้า", "วันนี้", "กล่อง", "ร้าน"], ""],
  ["emoji", ["😀", "😡"], ["so ", "the ", "box ", "is ", "here "], ""],
])("%s is found to be free text, and its words are scored", async (_, telling, others, space) => {
  const rows = rowsOf(500, (u) => {
    const words = [1, 2, 3, 4, 5, 6].map((k) => others[Math.floor(others.length * u(`w${k}`))]);
    const y = +(u("y") < 0.5);
    return { review: words.toSpliced(6 * u("place"), 0, telling[y]).join(space), y };
  });
  const { matrix } = await deriveFeatures(matrixOf(rows, { text: true }));
  expect(
    correlation(
      columnsOf(matrix)["score of review"],
      rows.map(({ y }) => y),
    ),
  ).toBeGreaterThan(0.95);
});

test("ids, dates, addresses on the web and few different phrases are not free text", () => {
  const rows = rowsOf(200, (u, row) => ({
    id: `${(1e12 * u("a")).toString(16).slice(0, 8)}-abcd-efab-${row}`,
    at: `Mon, ${1 + (row % 28)} January ${1900 + row} 10:00 GMT`.replace("Mon, ", ""),
    url: `https://example.com/some/long/path/${row}`,
    plan: `the plan with option ${"abcde"[row % 5]}`,
    name: `${WORDS[row % 13]} ${WORDS[(row * 7) % 11]}`,
    y: row,
  }));
  expect(matrixOf(rows, { text: true }).schema.features.filter(({ content }) => content)).toEqual(
    [],
  );
});

test("an unknown step is refused with the nearest one", () =>
  expect(deriveFeatures(matrixOf(mixed(30)), { derive: "date" })).rejects.toThrow(
    'Did you mean "dates"',
  ));

test("derivations that are learned again from the same rows are the same, but for their counts", async () => {
  const matrix = matrixOf(mixed(300), { text: "note" });
  const { derived } = await deriveFeatures(matrix, {
    derive: "categories,pairs,arithmetic,linear",
  });
  const again = (trainedShare) =>
    relearnDerivations(derived, dataOf(matrix), { classes: 0, trainedShare });
  expect(await again(1)).toEqual(derived);
  // The table of the shops, where a count follows each mean.
  const [whole, half] = [derived, await again(0.5)].map((own) => own[1].values);
  for (const [at, value] of whole.entries())
    expect(Math.abs(half[at] - (at % 2 ? value / 2 : value))).toBeLessThanOrEqual(at % 2);
});
