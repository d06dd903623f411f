// Sets a run up on the device: its session, its shaders, its bins and what its trees share.
import { type FinderContext, remark, type TrainingRows, type WarningHandler } from "@gbt/core";
import { chooseCuts, type HistSettings } from "@gbt/split-hist/internal";
import { Session } from "../device/session.js";
import { SharedWait } from "../device/shared-wait.js";
import { type DeviceBins, uploadBins } from "../rows/device-bins.js";
import { nodeBytes } from "../rows/tables.js";
import { rowShaders } from "../rows/tree-rows.js";
import type { SearchParts } from "../search/device-search.js";
import { HistogramSlots, MIN_HISTOGRAMS } from "../search/histogram-slots.js";
import { Scanner } from "../search/scanner.js";
import { ENTRY_BYTES, WORD_BYTES } from "../shaders/layout.js";
import { pickShader } from "../shaders/pick.js";
import { rankShader } from "../shaders/rank.js";
import { scanShader } from "../shaders/scan.js";
import { BEST_WORDS } from "../shaders/search-layout.js";
import type { Shader } from "../shaders/shader.js";
import { subtractShader } from "../shaders/subtract.js";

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

/** Gives `work` a session to keep, and closes it only if that fails. */
export async function openSession<Result>(
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await Session.open();
  try {
    return await work(session);
  } catch (error) {
    session.close();
    throw error;
  }
}

/** Processes must add theirs up, and a buffer must hold a few of the largest that the data could give. */
export function histogramsStay({ data, context, settings }: Setup, { limits }: Session): boolean {
  const bytes = data.features.reduce((sum, { levels = Math.min(settings.maxBin, data.rows) }) => {
    return sum + Math.max((levels + 1) * ENTRY_BYTES, BEST_WORDS * WORD_BYTES);
  }, 0);
  return context.collective.size === 1 && MIN_HISTOGRAMS * bytes <= limits.bufferBytes;
}

function searchShaders({ data: { features }, settings }: Setup): Shader[] {
  const divides = features.some(({ levels = 0 }) => levels >= settings.maxCatToOnehot);
  return [subtractShader, scanShader, pickShader, ...(divides ? [rankShader] : [])];
}

/** Bins the rows and sends them, while the driver compiles the shaders. */
export async function sendRows(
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

/** For a run whose histograms stay. Its derivatives have so many `planes`, and it may have shaders of its own. */
export async function searchPartsOf(
  session: Session,
  setup: Setup,
  planes: number,
  shaders: readonly Shader[] = [],
): Promise<SearchParts> {
  const { context, settings } = setup;
  const data = await sendRows(session, setup, planes, [...searchShaders(setup), ...shaders]);
  const histogramBytes = data.histogramEntries * ENTRY_BYTES;
  const scanner = new Scanner(data.features, settings, context, session);
  const room = Math.min(
    (settings.histogramMemory * MEBIBYTE) / histogramBytes,
    session.limits.bufferBytes / Math.max(histogramBytes, scanner.nodeBytes, nodeBytes(data)),
  );
  return {
    data,
    countBits: context.counting?.bits ?? 0,
    session,
    wait: new SharedWait(session, context.executor),
    slots: new HistogramSlots(
      session.buffers,
      data.histogramEntries,
      Math.max(MIN_HISTOGRAMS, Math.floor(room)),
    ),
    scanner,
  };
}

/** Each tree needs its order, and so many more bytes for each row. */
export function treesAtOnce(rows: number, rowBytes: number, { slots }: SearchParts): number {
  const bytesEach = rows * (ORDER_BYTES + rowBytes);
  const room = Math.min(MOST_TREES, MOST_TREE_BYTES / bytesEach, slots.capacity / MIN_HISTOGRAMS);
  return Math.max(1, Math.floor(room));
}
