import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { afterAll, expect, test } from "vitest";
import { HOSTS, launch, visit, watchMainThread } from "./browser.js";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "gbt-playground-"));
afterAll(() => rmSync(cwd, { recursive: true }));
copyFileSync(near("../../../examples/penguins.csv"), join(cwd, "penguins.csv"));

const browser = await launch();
const open = (options = {}) => visit(browser, near("../dist"), { isolated: true, ...options });
const gbt = (...words) =>
  spawnSync(process.execPath, [near("../../cli/dist/main.js"), ...words], {
    cwd,
    encoding: "utf8",
  });

const fitted = new Map();

function fitInNode(...words) {
  if (!fitted.has(words.join())) {
    expect(gbt("fit", ...words).status).toBe(0);
    fitted.set(words.join(), readFileSync(join(cwd, "model.json")));
  }
  return fitted.get(words.join());
}

function write(name, lines) {
  writeFileSync(join(cwd, name), typeof lines === "string" ? lines : lines.join("\n"));
  return name;
}

/** With so many more columns that say nothing of the price. */
function houses(rows, more = 0) {
  const idle = Array.from({ length: more }, (_, k) => k + 2);
  const lines = Array.from({ length: rows }, (_, i) => {
    const [area, age, town] = [40 + ((i * 7919) % 163), (i * 104_729) % 89, (i * 31) % 7];
    return `${area * (900 + 70 * town) - 400 * age + 9 * ((i * i) % 9973)},${area},${i % 41 ? age : ""},town ${town}${idle.map((k) => `,${(i * i * k) % 101}`).join("")}`;
  });
  const header = ["price,area,age,town", ...idle.map((k) => `x${k}`)].join();
  return write(`houses-${rows}.csv`, [header, ...lines]);
}

const button = (page, name) => page.getByRole("button", { name });
const texts = (page, selector) => page.locator(selector).allTextContents();
const eventually = (read) => expect.poll(read, { timeout: 60_000 });

async function choose(page, name) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Choose a file").click(),
  ]);
  await chooser.setFiles(join(cwd, name));
}

async function train(page, target) {
  if (target) await page.getByLabel("Column to predict").selectOption(target);
  await button(page, "Train").click();
}

async function download(page, press = () => button(page, "Download").click({ timeout: 100_000 })) {
  const [file] = await Promise.all([page.waitForEvent("download", { timeout: 100_000 }), press()]);
  expect(file.suggestedFilename()).toBe("model.json");
  return readFileSync(await file.path());
}

test.each(HOSTS)(
  "on %s, a file gives the command's model byte for byte, and is sent nowhere",
  async (_, isolated) => {
    const { page, requests, problems } = await open({ isolated });
    expect(await page.evaluate("crossOriginIsolated")).toBe(isolated);
    for (const [file, target] of [
      ["penguins.csv", "species"],
      [houses(12_000), "price"],
      // Large enough for its folds to be shared among threads.
      [houses(10_000, 80), "price"],
    ]) {
      await choose(page, file);
      await page.getByText(`${file} has`).waitFor();
      await train(page, target);
      expect((await download(page)).equals(fitInNode(file, "--target", target))).toBe(true);
    }
    expect(problems).toEqual([]);
    expect(
      requests.filter((request) => !/^GET \/(assets\/[\w-]+\.(js|css))?$/.test(request)),
    ).toEqual([]);
    const threaded = isolated && (await page.evaluate("navigator.hardwareConcurrency > 1"));
    expect(requests.some((request) => request.includes("web-fold-worker"))).toBe(threaded);
    await expect(page.evaluate("fetch(location.href)")).rejects.toThrow("Failed to fetch");
  },
);

test("a bad file shows the command's message, and a good one can follow", async () => {
  const { page, problems } = await open();
  const numbers = Array.from({ length: 60 }, (_, i) => `${i},${i % 7}`);
  const files = {
    data: [
      write("ragged.csv", ["x,y", ...numbers, "1,2,3", ...numbers]),
      write("unclosed.csv", ["x,y", ...numbers, '"1,2']),
      write("sheet.xlsx", "PK\x03\x04 and so on"),
      write("empty.csv", ""),
    ],
    training: [
      write("stray.csv", ["x,y", ...numbers, "<b>twelve</b>,2"]),
      write("unlabelled.csv", ["x,y", ...numbers, "1,"]),
    ],
  };
  for (const [step, names] of Object.entries(files)) {
    for (const name of names) {
      const { status, stderr } = gbt("fit", name, "--target", "y");
      expect([status, stderr]).toEqual([1, expect.stringContaining(name)]);
      await choose(page, name);
      if (step === "training")
        await page
          .getByText(`${name} has`)
          .waitFor()
          .then(() => train(page));
      // Each front end spells an option its own way.
      const shown = async () =>
        (await page.textContent(`#${step}-error`)).replace(
          /(the library's option )?“.*?”/g,
          "OPTION",
        );
      await eventually(async () => `gbt: ${await shown()}\n`).toBe(
        stderr.replace(/--[a-z-]+/g, "OPTION"),
      );
    }
  }
  // The remedy that the last message names.
  await page.getByText("More options").click();
  await page.getByLabel("Drop invalid rows").check();
  await train(page);
  expect(
    (await download(page)).equals(
      fitInNode("unlabelled.csv", "--target", "y", "--drop-invalid-rows"),
    ),
  ).toBe(true);
  expect([(await texts(page, "[role=alert]")).join(""), problems]).toEqual(["", []]);
});

test("a dropped file's names stay text, and the options are the command's", async () => {
  const { page, problems } = await open();
  const hostile = "<img src=x>";
  const rows = Array.from(
    { length: 90 },
    (_, i) =>
      `${i % 11 ? i % 9 : "?"},${i % 4},${i},${(i % 9) + ((i * i) % 7) > 6 ? "<u>" : "<i>"}`,
  );
  const name = write("names.csv", [`${hostile},store,serial,<b>`, ...rows]);
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "<s>.csv"));
      return transfer;
    },
    readFileSync(join(cwd, name), "utf8"),
  );
  await page.dispatchEvent("#drop", "drop", { dataTransfer });
  await page.getByLabel("serial", { exact: true }).uncheck();
  await page.getByText("More options").click();
  await page.getByLabel("Words that mean missing").fill("?");
  await page.getByLabel("that are categories").fill("store");
  await train(page);
  const flags = [
    "--target",
    "<b>",
    "--ignore",
    "serial",
    "--missing",
    "?",
    "--categorical",
    "store",
  ];
  expect((await download(page)).equals(fitInNode(name, ...flags))).toBe(true);
  await eventually(() => texts(page, "svg text")).toEqual(
    expect.arrayContaining([hostile, `${hostile} = ?`]),
  );
  expect([await page.locator("img, b, i, u, s").count(), problems]).toEqual([0, []]);
});

test("Parquet and Arrow files open, though a column is of no use", async () => {
  const { page, problems } = await open();
  for (const name of ["zstd.parquet", "lz4.feather"]) {
    copyFileSync(near(`../../../packages/io/test/fixtures/pyarrow/${name}`), join(cwd, name));
    await choose(page, name);
    await page.getByText(`${name} has`).waitFor();
    await train(page, "nested");
    const { stderr } = gbt("fit", name, "--target", "nested");
    await eventually(async () => `gbt: ${await page.textContent("#training-error")}\n`).toBe(
      stderr.replace("--ignore", "“Learn from”").replace("--lists", "the library's option “lists”"),
    );
  }
  expect(problems).toEqual([]);
});

test("a workbook opens", async () => {
  const { page, problems } = await open();
  copyFileSync(
    near("../../../packages/io/test/fixtures/ecosystem/churn.xlsx"),
    join(cwd, "churn.xlsx"),
  );
  await choose(page, "churn.xlsx");
  await page.getByText("churn.xlsx has 500 rows").waitFor();
  expect(problems).toEqual([]);
});

test("compressed files and archives open", async () => {
  const { page, problems } = await open();
  for (const name of ["two.bz2", "two.xz", "two.lz4", "deflated.zip", "one.tar.gz"]) {
    copyFileSync(near(`../../../packages/io/test/fixtures/packed/${name}`), join(cwd, name));
    await choose(page, name);
    await page.getByText(`${name} has 42 rows`).waitFor();
  }
  expect(problems).toEqual([]);
});

test("a LibSVM file needs no target", async () => {
  const { page } = await open();
  const name = write(
    "rows.svm",
    Array.from(
      { length: 80 },
      (_, i) => `${+((i % 10) + ((i * i) % 13) > 10)} 1:${i % 10} ${2 + (i % 3)}:1`,
    ),
  );
  await choose(page, name);
  await train(page);
  expect((await download(page)).equals(fitInNode(name))).toBe(true);
  await eventually(() => texts(page, "#contributions text")).toContain("f1");
});

test.each(HOSTS)(
  "on %s, the curve grows, the page stays alive, and training can be cancelled",
  async (_, isolated) => {
    const { page, problems } = await open({ isolated });
    const rounds = async () =>
      Number(/in (\d+) round/.exec(await page.textContent("#progress"))?.[1] ?? 0);
    const line = () => page.locator("#curve path").last().getAttribute("d");
    const file = houses(190_000);
    const { longest, total } = await watchMainThread(page, async () => {
      await choose(page, file);
      await train(page, "price");
      const first = await line();
      await eventually(line).not.toBe(first);
      await button(page, "Cancel").click();
    });
    expect(longest).toBeLessThan(total / 4);
    expect([await page.textContent("#training-status"), await page.isHidden("#results")]).toEqual([
      "Cancelled.",
      true,
    ]);
    expect(await rounds()).toBeGreaterThan(1);

    // The engine has stopped too, and not just the page's interest in it.
    const engine = page.workers().find((worker) => /\/worker-/.test(worker.url()));
    const isQuiet = () =>
      engine.evaluate(async () => {
        const { MessageChannel: Original } = globalThis;
        let turns = 0;
        globalThis.MessageChannel = new Proxy(Original, {
          construct: () => ++turns && new Original(),
        });
        await new Promise((resolve) => setTimeout(resolve, 300));
        globalThis.MessageChannel = Original;
        return turns === 0;
      });
    await expect.poll(isQuiet, { timeout: 3000 }).toBe(true);
    await train(page);
    expect(await isQuiet()).toBe(false);

    // Another file replaces a run in progress.
    await button(page, "penguins").click();
    await page.getByText("penguins.csv has").waitFor();
    await train(page);
    expect(JSON.parse(await download(page)).schema.target).toBe("species");
    expect(problems).toEqual([]);
  },
);

test("by keyboard alone at a phone's width, it explains a row as the command does", async () => {
  const { page, problems } = await open({ viewport: { width: 360, height: 740 } });
  const focused = () => page.evaluate("document.activeElement.id");
  async function tabTo(id) {
    for (let presses = 0; presses < 20 && (await focused()) !== id; presses++)
      await page.keyboard.press("Tab");
    expect(await focused()).toBe(id);
  }
  await tabTo("example");
  await page.keyboard.press("Enter");
  await eventually(focused).toBe("target");
  await tabTo("train");
  await page.keyboard.press("Enter");
  await eventually(focused).toBe("results-heading");
  await tabTo("download");
  writeFileSync(join(cwd, "page.json"), await download(page, () => page.keyboard.press("Enter")));
  await tabTo("row");
  await page.keyboard.type("999");
  await eventually(() => page.textContent("#row-error")).toBe("Give a row number from 1 to 344.");
  await tabTo("next");
  await page.keyboard.press("Enter");
  await eventually(() => page.textContent("#prediction")).toMatch(
    /^PredictedChinstrap(over )?9\d\.\d% likelyIn the fileChinstrap$/,
  );

  const lines = gbt("explain", "page.json", "penguins.csv")
    .stdout.trim()
    .split("\n")
    .map((line) => line.split(","));
  const effect = Number(
    lines.at(-1)[
      lines[0].findIndex((name) => /bill_length_mm/.test(name) && /Chinstrap/.test(name))
    ],
  );
  await eventually(() => texts(page, "#contributions text")).toEqual(
    expect.arrayContaining(["bill_length_mm = 50.2", `+${Number(effect.toPrecision(3))}`]),
  );
  expect(await texts(page, "#importance text")).toContain("bill_length_mm");
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(360);
  expect(problems).toEqual([]);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(`${axe.source}; axe.run({ preload: false })`);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
});

test("what the checks refuse can be answered on the page", async () => {
  const { page } = await open();
  const claims = Array.from({ length: 300 }, (_, row) => [0, 0, 0, 0, 0, 1, 1, 1, 2][row % 9]);
  const lines = claims.map(
    (count, row) => `${(row * 37) % 101},${["none", "one", "two"][count]},${count}`,
  );
  await choose(page, write("claims.csv", ["age,spelled,claims", ...lines]));
  const refusal = () => page.locator("#training-error").textContent();
  await train(page, "claims");
  await eventually(refusal).toContain("“Kind of target” count:poisson");
  await page.getByText("More options").click();
  await page.getByLabel("Kind of target").selectOption("count:poisson");
  await train(page);
  await eventually(refusal).toContain("“Trust the ticked columns”");
  await page.getByLabel("Trust the ticked columns").check();
  await train(page);
  const flags = ["--target", "claims", "--objective", "count:poisson", "--features", "age,spelled"];
  expect(await download(page)).toEqual(fitInNode("claims.csv", ...flags));
});
