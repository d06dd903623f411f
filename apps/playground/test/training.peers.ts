// Settings, the checks, and runs.
import { expect, test } from "vitest";
import { HOSTS } from "./browser.js";
import {
  button,
  control,
  download,
  errors,
  eventually,
  open,
  playground,
  texts,
  tiles,
  train,
  type,
} from "./page.js";
import { expectSameBytes, workplace } from "./workplace.js";

const visit = await playground();
const { copy, fitted, gbt, houses, write } = workplace();
const penguins = copy("examples/penguins.csv");
const chosen = (page) =>
  Promise.all(
    ["Column to predict", "Preset"].map((name) => control(page, "#settings", name).inputValue()),
  );

test.each(HOSTS)(
  "on %s, a file gives the command's model byte for byte, and is sent nowhere",
  async (_, isolated) => {
    const { page, requests } = await visit({ isolated });
    expect(await page.evaluate("crossOriginIsolated")).toBe(isolated);
    // The second is large enough for its folds to be shared among threads.
    for (const path of [houses(12_000), houses(10_000, 80)]) {
      await open(page, path);
      await train(page, "price");
      expectSameBytes(await download(page), fitted(path, "--target", "price"));
    }
    expect(
      requests.filter((request) => !/^GET \/(assets\/[\w-]+\.(js|css))?$/.test(request)),
    ).toEqual([]);
    const threaded = isolated && (await page.evaluate("navigator.hardwareConcurrency > 1"));
    expect(requests.some((request) => request.includes("web-fold-worker"))).toBe(threaded);
    page.removeAllListeners("console");
    await expect(page.evaluate("fetch(location.href)")).rejects.toThrow("Failed to fetch");
  },
);

test("penguins.csv trains with nothing chosen, under the preset best", async () => {
  const { page } = await visit();
  await open(page, penguins);
  expect(await chosen(page)).toEqual(["species", "best"]);
  await button(page, "Train").click();
  expectSameBytes(
    await download(page),
    fitted(penguins, "--target", "species", "--preset", "best"),
  );
  await page.locator("#history svg").waitFor();
});

test("the target that is offered has labels, and a large table gets the quick preset", async () => {
  const { page } = await visit();
  const rows = (cells) => Array.from({ length: 60 }, (_, i) => cells(i));
  for (const [path, expected] of [
    [
      write("named.csv", ["a,Label,b", ...rows((i) => `${i % 7},${i % 2},${i % 5}`)]),
      ["Label", "best"],
    ],
    [
      write("ids.csv", ["c,d,same,note,user_id", ...rows((i) => `${i % 7},${i % 5},1,n${i},${i}`)]),
      ["d", "best"],
    ],
    [
      write("unknown.csv", ["e,f,g", ...rows((i) => `${i % 7},${i % 5},${"ab?"[i % 3]}`)]),
      ["f", "best"],
    ],
    [houses(13_000), ["town", "default"]],
  ]) {
    await open(page, path);
    expect(await chosen(page)).toEqual(expected);
  }
});

test("the positive class and the threshold are the command's, and are offered for two classes only", async () => {
  const { page } = await visit();
  await open(page, penguins);
  expect(await control(page, "#settings", "Threshold").isVisible()).toBe(false);
  await control(page, "#settings", "Column to predict").selectOption("sex");
  await control(page, "#settings", "Positive class").selectOption("male");
  await type(control(page, "#settings", "Threshold"), "f1");
  await train(page);
  await control(page, "#training-notices .error", "Drop invalid rows").check();
  await train(page);
  const flags = "--target sex --positive-class male --threshold f1 --drop-invalid-rows".split(" ");
  expectSameBytes(await download(page), fitted(penguins, ...flags));

  const { threshold, confusion, scores } = JSON.parse(
    gbt("fit", penguins, ...flags, "--json").stdout,
  );
  expect(await page.textContent("#summary")).toContain(
    `“male”, and is predicted from a probability of ${threshold}.`,
  );
  const { truePositives, falseNegatives, falsePositives, trueNegatives } = confusion;
  expect((await texts(page, "#confusion td")).join()).toBe(
    `Is male,${truePositives},${falseNegatives},Is female,${falsePositives},${trueNegatives}`,
  );
  expect(await tiles(page, "#scores")).toContainEqual([
    "Recall",
    `${(100 * scores.recall.score).toFixed(1)}%`,
    expect.anything(),
  ]);

  // They do not linger, unseen, for another target.
  await train(page, "species");
  expect(await page.textContent("#command")).toBe(
    "gbt fit penguins.csv --target species --preset default --drop-invalid-rows",
  );
});

test("what the checks refuse is answered beside the refusal", async () => {
  const { page } = await visit();
  const claims = Array.from({ length: 300 }, (_, row) => [0, 0, 0, 0, 0, 1, 1, 1, 2][row % 9]);
  const lines = claims.map(
    (count, row) => `${(row * 37) % 101},${["none", "one", "two"][count]},${count}`,
  );
  const path = write("claims.csv", ["age,spelled,claims", ...lines]);
  const remedy = (name) => control(page, "#training-notices .error", name);
  const flags = ["--target", "claims", "--objective", "count:poisson"];
  await open(page, path);
  await train(page, "claims");
  await remedy("Kind of target").selectOption("count:poisson");
  await train(page);
  expect(await errors(page)).toEqual([expect.stringContaining("as a leak does")]);
  expect(await texts(page, "#training-notices .error label")).toEqual([
    "Trust the ticked columns",
    "Learn from spelled",
  ]);
  await remedy("Learn from spelled").uncheck();
  expect(await control(page, "#columns", "Learn from spelled").isChecked()).toBe(false);
  await remedy("Learn from spelled").check();
  await remedy("Trust the ticked columns").check();
  await train(page);
  expectSameBytes(await download(page), fitted(path, ...flags, "--features", "age,spelled"));
});

test("the findings are the command's, and each can be overruled where it stands", async () => {
  const { page } = await visit();
  const lines = Array.from({ length: 200 }, (_, i) => {
    const day = new Date(Date.UTC(2024, 0, 1 + i)).toISOString().slice(0, 10);
    return `${1000 + ((i * 37) % 211)},${day},${(i * 7) % 19},${((i * 7) % 19) + ((i * i) % 11) / 2}`;
  });
  const path = write("orders.csv", ["order_id,day,size,cost", ...lines]);
  await open(page, path);
  await train(page);
  const { findings } = JSON.parse(gbt("fit", path, "--target", "cost", "--json").stdout);
  expect(findings.map(({ code }) => code)).toEqual(["IDENTIFIER", "TIME_ORDER"]);
  expect(
    (await texts(page, "#findings .finding p")).map((text) =>
      text.replace(/(the type )?“.*?”/g, "OPTION"),
    ),
  ).toEqual(findings.map(({ message }) => message.replace(/--[a-z-]+/g, "OPTION")));
  await control(page, "#findings", "Type of order_id").selectOption("Number");
  await control(page, "#findings", "Held-out rows").selectOption("plain");
  await button(page, "Train again").click();
  await eventually(() => texts(page, "#findings .finding")).toEqual([]);
  expectSameBytes(
    await download(page),
    fitted(path, "--target", "cost", "--numeric", "order_id", "--split", "plain"),
  );
});
