// No slip loses a model, and one that no longer matches the settings says so.
import { expect, test } from "vitest";
import { HOSTS } from "./browser.js";
import {
  button,
  choose,
  control,
  download,
  drop,
  errors,
  eventually,
  open,
  playground,
  start,
  train,
} from "./page.js";
import { expectSameBytes, PAGES, workplace } from "./workplace.js";

const visit = await playground();
const { copy, fitted, houses, pathOf, write } = workplace();
const penguins = copy("examples/penguins.csv");
const large = houses(190_000);
const staleness = (page) => page.textContent("#stale-reason");

test("a wrong drop or a cancelled dialog loses neither the model nor the settings", async () => {
  const { page } = await visit();
  await open(page, penguins);
  await control(page, "#columns", "Learn from island").uncheck();
  await train(page);
  const model = await download(page);

  for (const name of ["Choose a file", "Open a saved model", "Choose a file to score"])
    await choose(page, [], name);
  await drop(page, [], "h1", [{ mimeType: "text/uri-list", data: `${page.url()}elsewhere` }]);
  for (const [path, message] of [
    [write("photo.jpg", "\xff"), "is a picture"],
    [write("empty.csv", ""), "empty.csv"],
    [pathOf(""), "is a folder"],
    [write("broken.json", '{"format":"gbt","version":2'), "broken.json"],
  ]) {
    await drop(page, [path]);
    await eventually(() => errors(page)).toContainEqual(expect.stringContaining(message));
  }
  expect([await staleness(page), await page.textContent("#data-status")]).toEqual([
    "",
    "penguins.csv has 344 rows and 7 columns.",
  ]);
  expect(await control(page, "#columns", "Learn from island").isChecked()).toBe(false);
  expectSameBytes(await download(page), model);

  // A table takes the place of the data, whether or not it can be read yet, but not that of the model.
  for (const name of ["noheader.csv", "pct.csv"]) {
    await drop(page, [copy(`${PAGES}/${name}`)]);
    await eventually(() => page.textContent("#data-status")).toMatch(new RegExp(`^${name}`));
    expect(await staleness(page)).toContain("is from penguins.csv");
    expectSameBytes(await download(page), model);
  }
  await button(page, "Next row").click();
  await eventually(() => page.getAttribute("#contributions svg", "aria-label")).toContain(
    "bill_length_mm",
  );

  // Another model does, until the first is asked for.
  await drop(page, [write("other.json", fitted(pathOf("pct.csv"), "--target", "rate"))]);
  await eventually(() => page.textContent("#summary")).toContain("Opened from other.json");
  await button(page, "Back to the earlier model").click();
  expectSameBytes(await download(page), model);
});

test("results are marked as out of date for as long as the settings differ from theirs", async () => {
  const { page } = await visit();
  await open(page, penguins);
  await train(page);
  await page.getByText("How the file is read").click();
  const marks = () =>
    page
      .locator(".of-model h2")
      .evaluateAll((all) => all.map((heading) => getComputedStyle(heading, "::after").content));
  for (const [part, name, other, usual, said = `“${name}”`] of [
    ["#settings", "Column to predict", "island", "species"],
    ["#settings", "Preset", "best", "default"],
    ["#reading", "Delimiter", ";", "", "“Delimiter”"],
    ["#columns", "Type of body_mass_g", "categorical", "", "a column's type"],
  ]) {
    await control(page, part, name).selectOption(other);
    await eventually(() => staleness(page)).toContain(said);
    expect(await marks()).toEqual(Array(3).fill('"out of date"'));
    await control(page, part, name).selectOption(usual);
    if (name === "Delimiter") {
      // Those were other columns, so the settings have begun anew.
      await page.getByText("and 7 columns").waitFor();
      await control(page, "#settings", "Preset").selectOption("default");
    }
    await eventually(() => staleness(page)).toBe("");
  }
  await control(page, "#columns", "Learn from sex").uncheck();
  expect(await staleness(page)).toBe(
    "Out of date: this model was trained before you changed “Learn from”.",
  );
  await button(page, "Train again").click();
  await eventually(marks).toEqual(Array(3).fill("none"));
});

test("stopping leaves a model, however early it comes", async () => {
  const { page } = await visit();
  for (const [path, preset] of [
    [houses(20_000), "default"],
    [penguins, "best"],
  ]) {
    await open(page, path);
    await control(page, "#settings", "Preset").selectOption(preset);
    await page.evaluate(() => {
      for (const id of ["train", "stop"]) document.getElementById(id).click();
    });
    await eventually(() => page.textContent("#training-status")).toMatch(/^Stopped after/);
    expect(await page.textContent("#command-note")).toContain("goes on where you stopped");
    const { trees } = JSON.parse(await download(page));
    expect([trees.length > 0, await errors(page)]).toEqual([true, []]);
  }
});

test.each(HOSTS)(
  "on %s, a run outlasts a drop, Stop keeps its model, and Cancel the one before",
  async (_, isolated) => {
    const { page } = await visit({ isolated });
    const line = () => page.locator("#curve path").last().getAttribute("d");
    await open(page, large);
    await start(page, "price");
    await drop(page, [write("photo.jpg", "\xff")]);
    const first = await line();
    await eventually(line).not.toBe(first);
    await button(page, "Stop and keep").click();
    const model = await download(page);
    expect(JSON.parse(model).schema.target).toBe("price");

    const engine = page.workers().find((worker) => /\/worker-/.test(worker.url()));
    const answers = await engine.evaluateHandle(() => {
      const [all, post] = [[], globalThis.postMessage];
      globalThis.postMessage = (message, ...rest) => {
        all.push(message.value);
        post(message, ...rest);
      };
      return all;
    });
    // The page itself presses Cancel at the first sign of progress, so the run cannot end first.
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          const observer = new MutationObserver(() => {
            observer.disconnect();
            resolve(document.getElementById("cancel").click());
          });
          observer.observe(document.getElementById("progress"), { childList: true });
          document.getElementById("train").click();
        }),
    );
    expect(await page.textContent("#training-status")).toBe("Cancelled.");
    // The engine has stopped too, and not just the page's interest in it: it gives no model.
    await eventually(() =>
      answers.evaluate((all) => all.flatMap((answer) => answer?.notices ?? [])),
    ).toContainEqual(
      expect.objectContaining({ level: "error", template: expect.stringContaining("aborted") }),
    );
    expectSameBytes(await download(page), model);
  },
);
