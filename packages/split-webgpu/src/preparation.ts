// Sets a run up on the device, and keeps as much of its rounds there as it allows.
import {
  type FinderContext,
  remark,
  type SplitSearch,
  type TrainingRows,
  type WarningHandler,
} from "@gbt/core";
import type { ResidentLoss, ResidentRounds } from "@gbt/core/internal";
import { ENTRY_BYTES } from "@gbt/split-core/internal";
import { chooseCuts, HistSearch, type HistSettings } from "@gbt/split-hist/internal";
import { type DeviceBins, uploadBins } from "./device-bins.js";
import type { SearchParts } from "./device-search.js";
import { FetchedHistograms } from "./fetched-histograms.js";
import { HistogramSlots, MIN_HISTOGRAMS } from "./histogram-slots.js";
import { residentRounds } from "./resident-rounds.js";
import { Scanner } from "./scanner.js";
import { sentSearch } from "./sent-search.js";
import { Session } from "./session.js";
import { gradientShader } from "./shaders/gradients.js";
import { PAIR_BYTES, WORD_BYTES } from "./shaders/layout.js";
import { pickShader } from "./shaders/pick.js";
import { rankShader } from "./shaders/rank.js";
import { scanShader } from "./shaders/scan.js";
import { BEST_WORDS } from "./shaders/search-layout.js";
import type { Shader } from "./shaders/shader.js";
import { subtractShader } from "./shaders/subtract.js";
import { SharedWait } from "./shared-wait.js";
import { nodeBytes } from "./tables.js";
import { rowShaders } from "./tree-rows.js";

const MEBIBYTE = 1024 * 1024;
/** Limits on the trees that grow at once. Beyond either, a level has enough work that its wait hardly counts. */
const MOST_TREES = 32;
const MOST_TREE_BYTES = 512 * MEBIBYTE;
/** A row's two places in a tree's order. */
const ORDER_BYTES = 2 * WORD_BYTES;

export interface Setup {
  readonly data: TrainingRows;
  readonly context: FinderContext;
  readonly settings: HistSettings;
  readonly onWarning: WarningHandler;
}

/** For derivatives that the CPU takes. */
export function prepareSearch(setup: Setup): Promise<SplitSearch> {
  const { data, context, settings } = setup;
  return opening(async (session) => {
    const stay = histogramsStay(setup, session);
    const bins = await binOn(session, setup, 1, stay ? searchShaders(setup) : []);
    if (!stay) {
      const rows = new FetchedHistograms(bins, session, context);
      return new HistSearch(bins.layout, () => rows, settings, context);
    }
    const parts = searchPartsOf(bins, session, setup);
    const trees = treesAtOnce(data.rows * (ORDER_BYTES + PAIR_BYTES), parts);
    return sentSearch(parts, trees, context.executor);
  });
}

export function prepareRounds(
  setup: Setup,
  loss: ResidentLoss,
  trees: number,
): Promise<ResidentRounds | undefined> {
  const { data, context } = setup;
  return opening(async (session) => {
    if (!histogramsStay(setup, session)) return void session.close();
    const shaders = [...searchShaders(setup), gradientShader(loss.formula)];
    const parts = searchPartsOf(await binOn(session, setup, loss.outputs, shaders), session, setup);
    const atOnce = Math.min(trees, treesAtOnce(data.rows * ORDER_BYTES, parts));
    return residentRounds(parts, data, loss, atOnce, context.executor);
  });
}

/** Closes the session if `work` fails. */
async function opening<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
  const session = await Session.open();
  try {
    return await work(session);
  } catch (error) {
    session.close();
    throw error;
  }
}

/** Processes must add theirs up, and a buffer must hold a few of the largest that the data could give. */
function histogramsStay({ data, context, settings }: Setup, { limits }: Session): boolean {
  const bytes = data.features.reduce((sum, { levels = Math.min(settings.maxBin, data.rows) }) => {
    return sum + Math.max((levels + 1) * ENTRY_BYTES, BEST_WORDS * WORD_BYTES);
  }, 0);
  return context.collective.size === 1 && MIN_HISTOGRAMS * bytes <= limits.bufferBytes;
}

function searchShaders({ data: { features }, settings }: Setup): Shader[] {
  const divides = features.some(({ levels = 0 }) => levels >= settings.maxCatToOnehot);
  return [subtractShader, scanShader, pickShader, ...(divides ? [rankShader] : [])];
}

/** The driver compiles the shaders meanwhile. */
async function binOn(
  session: Session,
  { data, context, settings, onWarning }: Setup,
  planes: number,
  shaders: readonly Shader[],
): Promise<DeviceBins> {
  if (session.adapter.software)
    remark(
      onWarning,
      "RESOURCES",
      `The GPU adapter (${session.adapter.name}) is software that runs on the CPU. ` +
        "Training on the CPU itself gives the same model, and is likely to be much faster.",
    );
  const compiled = session.compile([...rowShaders(session.limits), ...shaders]);
  compiled.catch(() => {});
  const binnings = await chooseCuts(data, settings.maxBin, context);
  const bins = await uploadBins(data, binnings, planes, session, context.executor);
  await compiled;
  return bins;
}

function searchPartsOf(
  data: DeviceBins,
  session: Session,
  { context, settings }: Setup,
): SearchParts {
  const { histogramBytes } = data.layout;
  const scanner = new Scanner(data.layout, settings, context, session);
  const room = Math.min(
    (settings.histogramMemory * MEBIBYTE) / histogramBytes,
    session.limits.bufferBytes / Math.max(histogramBytes, scanner.nodeBytes, nodeBytes(data)),
  );
  return {
    data,
    countBits: context.counting?.bits ?? 0,
    session,
    wait: new SharedWait(session, context.executor),
    slots: new HistogramSlots(session, histogramBytes, Math.max(MIN_HISTOGRAMS, Math.floor(room))),
    scanner,
  };
}

function treesAtOnce(bytesEach: number, { slots }: SearchParts): number {
  const room = Math.min(MOST_TREES, MOST_TREE_BYTES / bytesEach, slots.capacity / MIN_HISTOGRAMS);
  return Math.max(1, Math.floor(room));
}
