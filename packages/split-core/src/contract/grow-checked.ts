// Plays the booster's part for one finder, and checks each of its answers against the rows.
import {
  type Collective,
  type Executor,
  type GradientSum,
  type NodeQuery,
  type Split,
  type SplitFinder,
  type SplitSearch,
  singleProcess,
} from "@gbt/core";
import { withExecutor } from "@gbt/runtime";
import { BruteForce, goesLeft, type Rules } from "./brute-force.js";
import {
  type Draw,
  drawTable,
  randomStream,
  type TableShape,
  type TestTable,
  trainingRows,
} from "./tables.js";

const OUTPUTS = 2;
/** Derivatives are multiples of this, so that their sums are exact in any arithmetic. */
const GRAIN = 1 / 256;
const SCALE = 1 << 30;
/** Of the children's scores: room for float32 roundings. */
const TOLERANCE = 1e-5;

export interface Scenario extends TableShape {
  readonly seed: number;
  readonly depth: number;
  readonly monotone?: boolean;
  /** Whether the finder must reach the best gain. */
  readonly exhaustive: boolean;
  readonly threads?: number;
  /** This process's share of the rows. */
  readonly share?: {
    readonly collective: Collective;
    readonly first: number;
    readonly end: number;
  };
}

export function assertThat(condition: unknown, problem: () => string): asserts condition {
  if (!condition) throw new Error(problem());
}

const json = JSON.stringify;

/** Grows a tree depthwise on all features, then one leaf by leaf on some. Returns every answer. */
export function growChecked(finder: SplitFinder, scenario: Scenario): Promise<(Split | null)[]> {
  const { seed, rows, threads = 1 } = scenario;
  const { collective, first, end } = scenario.share ?? {
    collective: singleProcess,
    first: 0,
    end: rows,
  };
  const draw = randomStream(seed, "contract");
  const table = drawTable(draw, scenario);
  const rules: Rules = {
    regularisation: {
      lambda: draw.pick(0, 1, 1),
      alpha: draw.pick(0, 0, 0.75),
      maxDeltaStep: draw.pick(0, 0, 0.25),
      minChildWeight: draw.pick(0, 1, 4),
    },
    minGain: draw.pick(1e-3, 0.3),
    monotone: scenario.monotone
      ? table.features.map(({ levels }) => (levels ? 0 : draw.pick(-1, 0, 1)))
      : undefined,
  };

  const check = async (search: SplitSearch, executor: Executor): Promise<(Split | null)[]> => {
    const pairs = executor.arena.allocate(Float32Array, 2 * (end - first));
    const margins = executor.arena.allocate(Float32Array, OUTPUTS * (end - first)).fill(1);
    const expected = new Float32Array(OUTPUTS * rows);
    const answers: (Split | null)[] = [];
    for (let output = 0; output < OUTPUTS; output++) {
      const all = drawPairs(draw, table);
      pairs.set(all.subarray(2 * first, 2 * end));
      const tree = new CheckedTree(
        table,
        new BruteForce(table, all, rules),
        rules,
        scenario,
        draw,
        output > 0,
      );
      const root = await search.startTree(
        { pairs, gradScale: SCALE, hessScale: 2 * SCALE },
        tree.features,
      );
      answers.push(...(await tree.grow(search, root)));
      await search.finishTree(
        [...tree.leaves.keys()].map((node) => ({ node, value: node / 2 })),
        margins,
        output,
        OUTPUTS,
      );
      for (const [node, leaf] of tree.leaves)
        for (const row of leaf.rows) expected[row * OUTPUTS + output] = 1 + node / 2;
    }
    const wrong = margins.findIndex((margin, i) => margin !== expected[first * OUTPUTS + i]);
    assertThat(
      wrong < 0,
      () =>
        `finishTree left margins[${wrong}] at ${margins[wrong]}, not ${expected[first * OUTPUTS + wrong]}.`,
    );
    return answers;
  };
  return withExecutor({ threads }, async (executor) => {
    const context = { executor, collective, ...rules };
    const search = await finder.prepare(trainingRows(table, first, end), context);
    return check(search, executor).finally(() => search.close?.());
  });
}

/** Some rows are not sampled. */
function drawPairs(draw: Draw, { columns }: TestTable): Float32Array {
  const pairs = new Float32Array(2 * columns[0].length);
  const grained = (value: number): number => Math.round(value / GRAIN) * GRAIN;
  columns[0].forEach((value, row) => {
    if (draw() > 0.1)
      pairs.set([grained(2 * draw() - (value > 0 ? 0.8 : 1.1)), grained(0.1 + draw())], 2 * row);
  });
  return pairs;
}

class CheckedTree {
  readonly features: readonly number[];
  readonly leaves = new Map<number, { readonly rows: readonly number[]; readonly depth: number }>();
  readonly #table: TestTable;
  readonly #truth: BruteForce;
  readonly #rules: Rules;
  readonly #scenario: Scenario;
  readonly #draw: Draw;
  readonly #leafWise: boolean;

  constructor(
    table: TestTable,
    truth: BruteForce,
    rules: Rules,
    scenario: Scenario,
    draw: Draw,
    leafWise: boolean,
  ) {
    this.#table = table;
    this.#truth = truth;
    this.#rules = rules;
    this.#scenario = scenario;
    this.#draw = draw;
    this.#leafWise = leafWise;
    const kept = Math.floor(draw() * table.columns.length);
    this.features = [...table.columns.keys()].filter(
      (feature) => !leafWise || feature === kept || draw() < 0.8,
    );
    this.leaves.set(0, { rows: [...table.columns[0].keys()], depth: 0 });
  }

  async grow(search: SplitSearch, root: GradientSum): Promise<(Split | null)[]> {
    this.#checkSum("startTree's sum", root, this.#rowsOf(0));
    const answers: (Split | null)[] = [];
    const waiting: [node: number, split: Split][] = [];
    for (let fresh = [0], nodes = 1; ; ) {
      const queries = fresh.flatMap((node) => this.#queryFor(node));
      const splits = queries.length > 0 ? await search.findSplits(queries) : [];
      assertThat(
        splits.length === queries.length,
        () => `findSplits gave ${splits.length} answers for ${queries.length} nodes.`,
      );
      splits.forEach((split, i) => {
        this.#checkAnswer(queries[i], split);
        answers.push(split);
        // The booster need not take every split.
        if (split && (queries[i].node === 0 || this.#draw() < 0.9))
          waiting.push([queries[i].node, split]);
      });
      if (waiting.length === 0) return answers;

      const chosen = this.#leafWise
        ? waiting.splice(Math.floor(this.#draw() * waiting.length), 1)
        : waiting.splice(0);
      const expansions = chosen.map(([node, split]) => {
        const depth = (this.leaves.get(node)?.depth as number) + 1;
        for (const rows of this.#divide(node, split)) this.leaves.set(nodes++, { rows, depth });
        this.leaves.delete(node);
        return { node, left: nodes - 2, right: nodes - 1 };
      });
      await search.applySplits(expansions);
      fresh = expansions.flatMap(({ left, right }) => [left, right]);
    }
  }

  #queryFor(node: number): NodeQuery[] {
    const draw = this.#draw;
    const levelsLeft = this.#scenario.depth - (this.leaves.get(node)?.depth as number);
    if (levelsLeft === 0) return [];
    const open = [-Infinity, Infinity] as const;
    const bounds = this.#rules.monotone
      ? draw.pick<NodeQuery["bounds"]>(open, [-0.125, Infinity], [-1, 0.0625], [0.25, 2])
      : open;
    const features = this.#leafWise ? this.features.filter(() => draw() < 0.8) : this.features;
    return [{ node, features, bounds, last: levelsLeft === 1 }];
  }

  #rowsOf(node: number): readonly number[] {
    return this.leaves.get(node)?.rows as number[];
  }

  #divide(node: number, split: Split): number[][] {
    const column = this.#table.columns[split.feature];
    return [true, false].map((left) =>
      this.#rowsOf(node).filter((row) => goesLeft(split, column[row]) === left),
    );
  }

  #checkSum(name: string, given: GradientSum, rows: readonly number[]): void {
    const sum = this.#truth.sum(rows);
    assertThat(
      given?.grad === sum.grad && given.hess === sum.hess,
      () => `${name} is ${json(given)}, but its rows sum to ${json(sum)}.`,
    );
  }

  #checkAnswer(query: NodeQuery, split: Split | null): void {
    const rows = this.#rowsOf(query.node);
    const { minGain } = this.#rules;
    const answer = (): string => `Node ${query.node} got ${json(split)}`;
    const allowance = (gain: number): number =>
      TOLERANCE * (1 + Math.abs(gain) + Math.abs(this.#truth.score(this.#truth.sum(rows), query)));
    if (split) {
      const { feature, rule, left, right, gain } = split;
      assertThat(
        query.features.includes(feature),
        () => `${answer()}, on a feature that it may not use.`,
      );
      const fits =
        typeof rule === "number"
          ? rule === Math.fround(rule)
          : rule.codes.every((code, i) => i === 0 || code > rule.codes[i - 1]);
      const numeric = this.#table.features[feature].levels === undefined;
      assertThat(
        fits && numeric === (typeof rule === "number"),
        () =>
          `${answer()}: a numeric feature needs a float32, and a categorical one ascending codes.`,
      );
      const [leftRows, rightRows] = this.#divide(query.node, split);
      this.#checkSum(`${answer()}, whose left sum`, left, leftRows);
      this.#checkSum(`${answer()}, whose right sum`, right, rightRows);
      const actual = this.#truth.gain(feature, left, right, query, TOLERANCE);
      assertThat(
        actual > -Infinity && gain > minGain,
        () => `${answer()}, which breaks minGain, minChildWeight or a monotone constraint.`,
      );
      assertThat(
        Math.abs(actual - gain) <= allowance(gain),
        () => `${answer()}, whose gain is really ${actual}.`,
      );
    }
    if (!this.#scenario.exhaustive) return;
    const best = this.#truth.bestGain(rows, query);
    assertThat(
      best <= (split?.gain ?? minGain) + allowance(split?.gain ?? 0),
      () => `${answer()}, but another split gains ${best}.`,
    );
  }
}
