// What a user does on the page.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, onTestFinished } from "vitest";
import { launch, visit } from "./browser.js";
import { DIST } from "./workplace.js";

/** Gives a function that opens the page, and fails the test if the page logs or throws anything. */
export async function playground() {
  const browser = await launch();
  return async (options = {}) => {
    const visited = await visit(browser, DIST, { isolated: true, ...options });
    visited.page.setDefaultTimeout(100_000);
    onTestFinished(() => expect(visited.problems).toEqual([]));
    return visited;
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const texts = (page, selector) => page.locator(selector).allTextContents();
export const eventually = (read) => expect.poll(read, { timeout: 60_000 });
export const errors = (page) => page.getByRole("alert").allTextContents();

/** A control, by its label, within a part of the page. */
export const control = (page, part, name) =>
  page
    .locator(part)
    .getByLabel(name, { exact: true })
    .or(page.locator(`${part} label:has(> span:text-is(${JSON.stringify(name)})) > select`))
    .first();

export async function type(field, text) {
  await field.fill(text);
  await field.blur();
}

export async function choose(page, path, name = "Choose a file") {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, name).click(),
  ]);
  await chooser.setFiles(path);
}

/** Chooses a file that can be read. */
export async function open(page, path) {
  await choose(page, path);
  await page
    .locator("#data-status")
    .getByText(`${basename(path)} has`)
    .waitFor();
}

export async function score(page, path) {
  await choose(page, path, "Choose a file to score");
  await page
    .locator("#scoring-status")
    .getByText(`of ${basename(path)}.`)
    .waitFor();
}

/** As from a file manager, through the browser's own handling of a drag. */
export async function drop(page, files, selector = "#data .drop", items = []) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(selector).boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items, files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 9, y: y + 9, data });
}

/** With the quick preset, unless another is named. */
export async function start(page, target, preset = "default") {
  if (target) await control(page, "#settings", "Column to predict").selectOption(target);
  await control(page, "#settings", "Preset").selectOption(preset);
  await button(page, "Train").click();
}

/** Waits for the run to end, however it does. */
export async function train(page, target, preset) {
  await start(page, target, preset);
  await page.locator("#train:enabled").waitFor();
}

export async function download(page, what = "the model", press = (own) => own.click()) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    press(button(page, `Download ${what}`)),
  ]);
  return Object.assign(readFileSync(await file.path()), { name: file.suggestedFilename() });
}

/** Each listed column's type, as its menu shows it. */
export const types = (page) =>
  page
    .locator("#column-list select")
    .evaluateAll((menus) => menus.map((menu) => menu.selectedOptions[0].text));

/** The tiles of a list, as [name, value, note]. */
export const tiles = (page, selector) =>
  page
    .locator(`${selector} > div`)
    .evaluateAll((all) =>
      all.map(({ children: [name, value] }) =>
        [name, ...value.childNodes].map(({ textContent }) => textContent),
      ),
    );
