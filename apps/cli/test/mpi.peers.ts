// The command under each real launcher, on this machine.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { random, randomKey } from "@gbt/core";
import { loadModel } from "@gbt/kit";
import { describe, expect, test } from "vitest";
import { LAUNCHERS } from "../../../scripts/mpirun.mjs";
import { workplace } from "./gbt.js";

const { MAIN, cwd, at, gbt, text } = workplace();

/** The categories drift, so that no share has them all. One group has a huge weight. */
function lines(first, end) {
  const rows = Array.from({ length: end - first }, (_, i) => {
    const row = first + i;
    const [x, gappy, noise] = ["x", "gappy", "noise"].map((name) =>
      random(randomKey(0, name), row),
    );
    const y = 3 * x + (gappy < 0.2 ? 2 : gappy) + (row % 3 === 0) + noise;
    const query = Math.floor(row / 37);
    const shop = `s${(row % 3) + 3 * Math.floor((row % 6000) / 1500)}`;
    return [
      x,
      gappy < 0.2 ? "" : gappy,
      shop,
      query,
      query === 5 ? 1e9 : 1 + (query % 3),
      y,
      Math.floor(y / 2),
    ];
  });
  return `${["x,gappy,shop,query,w,amount,grade", ...rows].join("\n")}\n`;
}
writeFileSync(at("all.csv"), lines(0, 6000));
writeFileSync(at("valid.csv"), lines(6000, 7500));
// By their sizes, three ranks get the first two of these, none, and the last.
const PARTS = [
  [0, 50],
  [50, 900],
  [900, 6000],
].map(([first, end], part) => {
  writeFileSync(at(`part${part}.csv`), lines(first, end));
  return `part${part}.csv`;
});

const COMMON =
  "--weight w --valid valid.csv --subsample 0.7 --colsample-bynode 0.7 --eta 0.6 --rounds 40 --early-stopping-rounds 2";
const TASKS = {
  regression: "--target amount --ignore grade,query",
  multiclass: "--target grade --ignore amount,query --objective multi:softprob",
  ranking: "--target grade --ignore amount --group query --objective rank:ndcg",
};
const alone = new Map();
function expected(flags) {
  if (!alone.has(flags)) {
    expect(gbt(`train all.csv ${flags} -o alone.json`).status).toBe(0);
    alone.set(flags, text("alone.json"));
  }
  return alone.get(flags);
}

/** The process ids of the ranks whose command has this word. */
const ranksWith = (word) =>
  readdirSync("/proc").filter((pid) => {
    try {
      const words = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
      return words[1] === MAIN && words.includes(word);
    } catch {
      return false;
    }
  });

describe.each(Object.keys(LAUNCHERS))("%s", (family) => {
  const commandOf = (ranks, line) => {
    const [command, ...flags] = LAUNCHERS[family](ranks);
    return [command, [...flags, process.execPath, MAIN, "train", ...line.split(" "), "--mpi"]];
  };
  const launch = (ranks, line, env = {}) =>
    spawnSync(...commandOf(ranks, line), {
      cwd,
      encoding: "utf8",
      timeout: 60_000,
      env: { ...process.env, ...env },
    });

  test.each([
    "--multi-strategy multi_output_tree --min-data-in-leaf 20 --cat-smooth 10",
    "--multi-strategy multi_output_tree --sketch-size 1 --sampling-method gradient_based --extra-trees --feature-weights x=3",
  ])("three ranks give the single process's bytes with %s", (methods) => {
    const flags = `${TASKS.multiclass} ${COMMON} ${methods}`;
    const { status, stderr } = launch(3, `all.csv ${flags} -o shared.json`);
    expect(status, stderr).toBe(0);
    expect(text("shared.json")).toBe(expected(flags));
  });

  describe.each(Object.entries(TASKS))("%s", (_, task) => {
    // The tasks do not differ in what they ask of the library, so the second family tries each in one way.
    const ways = [1, 2, 3].map((ranks) => [ranks, "all.csv"]);
    const own = family === "MPICH" ? ways : [ways[Object.values(TASKS).indexOf(task)]];
    test.each([...own, [3, PARTS.join(" ")]])(
      "%i ranks on %s give the single process's bytes",
      (ranks, files) => {
        const { status, stdout, stderr } = launch(
          ranks,
          `${files} ${task} ${COMMON} -o shared.json --json`,
        );
        expect(status, stderr).toBe(0);
        const { rows, rounds, bestRound } = JSON.parse(stdout);
        expect([rows, rounds]).toEqual([6000, bestRound + 2]);
        expect(text("shared.json")).toBe(expected(`${task} ${COMMON}`));
      },
    );
  });

  test("a bad row on one rank stops them all, with its message once", () => {
    writeFileSync(at("bad.csv"), `${lines(0, 3000)}1,2,s1,99,-4,1,1\n`);
    const line = `bad.csv ${TASKS.regression} --weight w -o bad.json`;
    const { status, stderr } = launch(3, line);
    expect(status).toBe(1);
    expect(stderr.match(/^gbt: .*\n/gm)).toEqual([gbt(`train ${line}`).stderr]);
    expect(stderr).toContain("bad.csv, line 3002");
    expect(existsSync(at("bad.json"))).toBe(false);
  });

  test("the other family's library is detected", () => {
    const GBT_MPI_LIBRARY = family === "MPICH" ? "libmpi.so.40" : "libmpich.so.12";
    const { status, stderr } = launch(2, `all.csv ${TASKS.regression}`, { GBT_MPI_LIBRARY });
    expect(status).not.toBe(0);
    expect(stderr).toContain(`started by ${family}'s mpirun, which does not match`);
  });

  test("asking any one rank to stop saves the rounds done", async () => {
    const checkpoint = `${family[0]}.stopped`;
    const line = `all.csv ${TASKS.regression} --rounds 100000 --checkpoint ${checkpoint} --checkpoint-every 20`;
    const job = spawn(...commandOf(2, line), { cwd, stdio: ["ignore", "ignore", "pipe"] });
    const said = job.stderr.toArray();
    while (!existsSync(at(checkpoint))) await setTimeout(5);
    process.kill(Number(ranksWith(checkpoint)[1]), "SIGTERM");
    const [, rounds] = /^gbt: Interrupted\. \S+ has the (\d+) rounds done/m.exec(
      (await said).join(""),
    );
    expect(loadModel(text(checkpoint)).rounds).toBe(Number(rounds));
  });

  test("killing a rank ends the job, which other ranks then finish", async () => {
    const flags = `${TASKS.multiclass} --subsample 0.7 --rounds 150 --max-depth 4`;
    const checkpoint = `${family[0]}.checkpoint`;
    const line = `all.csv ${flags} --checkpoint ${checkpoint} --checkpoint-every 3 -o resumed.json`;
    const job = spawn(...commandOf(3, line), { cwd, stdio: "ignore" });
    const ended = once(job, "exit");
    while (!existsSync(at(checkpoint))) await setTimeout(5);
    process.kill(Number(ranksWith(checkpoint)[1]), "SIGKILL");
    const [status] = await Promise.race([
      ended,
      setTimeout(30_000, ["still running"], { ref: false }),
    ]);
    expect(status).toBeGreaterThan(0);
    expect(ranksWith(checkpoint)).toEqual([]);

    const { stderr } = launch(2, `${line} --resume`);
    expect(Number(/after (\d+) rounds/.exec(stderr)[1])).toBeLessThan(150);
    expect(text("resumed.json")).toBe(expected(flags));
  });
});
