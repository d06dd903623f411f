// Rounds in which the margins, labels, weights and derivatives never leave the device.
import type { Executor, TrainingRows, WarningHandler } from "@gbt/core";
import type { KeepsRounds, ResidentLoss, ResidentRounds, ResidentSearch } from "@gbt/core/internal";
import { spanOf } from "../device/buffers.js";
import { RowBuffers } from "../rows/row-buffers.js";
import { DeviceSearch, type SearchParts } from "../search/device-search.js";
import { gradientShader } from "../shaders/gradients.js";
import { ALL_ZERO, LANES, SCALE_WORDS, WORD_BYTES } from "../shaders/layout.js";
import {
  histogramsStay,
  openSession,
  type Setup,
  searchPartsOf,
  treesAtOnce,
} from "./preparation.js";

const SCALE_BYTES = SCALE_WORDS * WORD_BYTES;

/** What a finder's `prepare` carries, for the booster to ask for such rounds. */
export function keepsRounds(settings: Setup["settings"], onWarning: WarningHandler): KeepsRounds {
  return {
    residentRounds: (data, context, loss, trees) =>
      openSession(async (session) => {
        const setup = { data, context, settings, onWarning };
        if (!histogramsStay(setup, session)) return void session.close();
        const parts = await searchPartsOf(session, setup, loss.outputs, [
          gradientShader(loss.formula),
        ]);
        const atOnce = Math.min(trees, treesAtOnce(data.rows, 0, parts));
        return residentRounds(parts, data, loss, atOnce, context.executor);
      }),
  };
}

/** It grows so many `trees` at once. */
async function residentRounds(
  parts: SearchParts,
  { rows, weights }: TrainingRows,
  loss: ResidentLoss,
  trees: number,
  executor: Executor,
): Promise<ResidentRounds> {
  const { data, session } = parts;
  const { outputs } = loss;
  const shader = gradientShader(loss.formula);
  const byRow = (width: number): RowBuffers =>
    new RowBuffers(data.shards, width, session, executor);
  const upload = (values: Float32Array): Promise<RowBuffers> =>
    byRow(values.length / rows).fill(values);
  const margins = await upload(loss.margins);
  const labels = await upload(loss.labels);
  // A binding cannot be left out.
  const ownWeights = weights ? await upload(weights) : labels;
  const pairs = byRow(2 * outputs).spans;
  const scales = session.send(() => session.buffers.allocate("storage", outputs * SCALE_BYTES));
  const positive = new Uint32Array(Float32Array.of(loss.positiveLabel, loss.positiveFactor).buffer);

  function searchOf(search: DeviceSearch): ResidentSearch {
    let output = 0;
    return {
      startTree(plane, draw, features, root) {
        output = plane;
        search.join();
        return search.start({ pairs, plane, draw }, features, root, (commands) =>
          commands.copy(
            spanOf(scales.buffer, SCALE_BYTES, plane * SCALE_BYTES),
            search.rows.scales,
          ),
        );
      },
      findSplits: (nodes) => search.findSplits(nodes),
      applySplits: (expansions) => search.applySplits(expansions),
      endTree() {
        const addLeaves = search.rows.leafAdder();
        const target = { margins: margins.spans, output, outputs };
        search.leave();
        return (leaves) => session.postpone((commands) => addLeaves(commands, leaves, target));
      },
    };
  }

  return {
    searches: Array.from({ length: trees }, () => searchOf(new DeviceSearch(parts))),
    derive: () =>
      session.postpone((commands) => {
        session.buffers.write(
          scales.buffer,
          0,
          new Uint32Array(outputs * SCALE_WORDS).fill(ALL_ZERO),
        );
        data.shards.forEach(({ rows }, shard) => {
          commands.dispatch(shader, Math.ceil(rows / LANES), {
            table: commands.table([rows, outputs, loss.rowBits, weights ? 1 : 0, ...positive]),
            margins: margins.spans[shard],
            labels: labels.spans[shard],
            weights: ownWeights.spans[shard],
            pairs: pairs[shard],
            scales,
          });
        });
      }),
    readMargins: (out) =>
      session.run((commands) => margins.read(commands, (values, first) => out.set(values, first))),
    close: () => session.close(),
  };
}
