// The fixed parts of an exported module. They follow the rules of @gbt/model's own prediction.
import type { Link } from "@gbt/core";

export const ENCODING = `
/** By position, a number stands for a category's code. */
export type Cell = number | string | boolean | Date | null | undefined;

interface Feature {
  readonly name: string;
  readonly levels?: number;
  readonly categories?: readonly string[];
  readonly spellings?: readonly (readonly [number | boolean | string, number])[];
  readonly caseless?: boolean;
  readonly date?: boolean;
  readonly origins?: readonly number[];
  readonly empty?: boolean;
}

const CODES = FEATURES.map(
  ({ categories, spellings = [] }) =>
    categories && new Map<Cell, number>([...spellings, ...categories.map((text, code) => [text, code] as const)]),
);

function cellOf(row: object, name: string): Cell {
  if (name in row) return (row as Record<string, Cell>)[name];
  throw new TypeError(\`The row has no \${JSON.stringify(name)}; set it to null if it is missing.\`);
}

/** Where float32 would merge a feature's values, the trees see their positions among its origins. */
function positionOf(origins: readonly number[], value: number): number {
  let low = 0;
  while (low + 2 < origins.length && origins[low + 1]! <= value) low++;
  return Math.max(-1e30, Math.min(1e30, low + (value - origins[low]!) / (origins[low + 1]! - origins[low]!)));
}

function encode(cell: Cell, feature: number, positional: boolean): number {
  const codes = CODES[feature];
  const { name, caseless, date, origins, empty } = FEATURES[feature]!;
  if (empty || cell === null || cell === undefined || (cell === "" && !codes?.has(cell)) || Number.isNaN(cell)) return NaN;
  if (codes && positional && typeof cell === "number") return round(cell);
  const declared = (word: string): boolean =>
    typeof cell === "number" ? Math.fround(Number(word.trim() || NaN)) === Math.fround(cell) : word === String(cell);
  if (MISSING.some(declared)) return NaN;
  const text = String(cell);
  const spelled = RESPELLED.test(text) ? (/\\d/.test(text) ? Number(text) : /true/i.test(text)) : cell;
  if (codes && typeof cell !== "object") return codes.get(text) ?? codes.get(spelled) ?? codes.get((caseless ? text.toLowerCase() : text).normalize().replace(/\\u00a0/g, " ").trim()) ?? -1;
  const value = cell instanceof Date ? (date ? +cell / 86_400_000 : NaN) : date && !positional ? NaN : Number(cell);
  if (typeof cell !== "string" && Number.isFinite(Math.fround(value))) return round(origins ? positionOf(origins, value) : value);
  throw new TypeError(\`\${JSON.stringify(name)} is \${cell}, but must be \${date ? "a Date" : "a finite number"} or null.\`);
}

function valuesOf(row: Row | readonly Cell[]): number[] {
  if (!Array.isArray(row)) return FEATURES.map(({ name }, feature) => encode(cellOf(row, name), feature, false));
  if (row.length === FEATURES.length) return FEATURES.map((_, feature) => encode(row[feature], feature, true));
  throw new TypeError(\`The model takes \${FEATURES.length} features, but the row has \${row.length}.\`);
}`;

export const WALK = `
/** One entry per node, from the root. A leaf has -1 as its children. */
interface Tree {
  readonly output: number;
  readonly left: readonly number[];
  readonly right: readonly number[];
  readonly feature: readonly number[];
  readonly threshold: readonly number[];
  readonly missingLeft: readonly number[];
  readonly value: readonly number[];
  readonly sets?: Readonly<Record<number, readonly [listedGoLeft: boolean, codes: readonly number[]]>>;
  readonly zeroIsMissing?: readonly number[];
}

function goesLeft(tree: Tree, node: number, value: number): boolean {
  const missingLeft = tree.missingLeft[node] === 1;
  if (Number.isNaN(value) || (Math.abs(value) <= ZERO_BAND && tree.zeroIsMissing?.includes(node))) return missingLeft;
  const set = tree.sets?.[node];
  if (!set) return value < round(tree.threshold[node]!);
  const code = value < 0 && UNSEEN !== "truncated" ? -1 : Math.trunc(value);
  const seen = code === value && code >= 0 && code < FEATURES[tree.feature[node]!]!.levels!;
  return !seen && UNSEEN === "missing" ? missingLeft : set[1].includes(code) === set[0];
}

function marginsOf(row: Row | readonly Cell[]): number[] {
  const values = valuesOf(row);
  const starts = BASE_MARGIN_COLUMNS.length > 0 ? BASE_MARGIN_COLUMNS.map((name) => cellOf(row, name)) : BASE_MARGIN;
  if (!starts.every(Number.isFinite)) throw new TypeError("The row's base margins must be finite numbers.");
  const margins = starts.map((start) => roundSum(Number(start)));
  const add = (output: number, term: number): void => {
    margins[output] = roundSum(margins[output]! + term);
  };
  BIAS.forEach((bias, output) => {
    add(output, round(bias));
    values.forEach((value, feature) => add(output, (value || 0) * round(WEIGHTS[feature * BIAS.length + output]!)));
  });
  for (const tree of TREES) {
    let node = 0;
    while (tree.left[node]! >= 0) node = (goesLeft(tree, node, values[tree.feature[node]!]!) ? tree.left : tree.right)[node]!;
    const width = tree.value.length / tree.left.length;
    for (let k = 0; k < width; k++) add(tree.output + k, round(tree.value[node * width + k]!));
  }
  return margins;
}
`;

const SOFTMAX = `  const largest = Math.max(...margins);
  const powers = margins.map((margin) => Math.exp(margin - largest));
  const sum = powers.reduce((total, power) => total + power);
  return powers.map((power) => round(power / sum));`;

export const LINK_BODIES: Readonly<Record<Link, string>> = {
  identity: "  return margins;",
  logistic: "  return margins.map((margin) => round(1 / (1 + Math.exp(-margin))));",
  exp: "  return margins.map((margin) => round(Math.exp(margin)));",
  square: "  return margins.map((margin) => round(margin * Math.abs(margin)));",
  softmax: SOFTMAX,
  argmax: SOFTMAX,
  step: "  return margins.map((margin) => Number(margin > 0));",
  sorted: "  return margins.sort((a, b) => a - b);",
  expectile: `  let level = margins[0]!;
  const softplus = (margin: number): number => Math.max(margin, 0) + Math.log1p(Math.exp(-Math.abs(margin)));
  return margins.map((margin, k) => (k === 0 ? level : (level = roundSum(level + 1e-6 + softplus(margin)))));`,
};
