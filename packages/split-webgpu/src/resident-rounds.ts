// Rounds in which the margins, labels, weights and derivatives never leave the device.
import type { Executor, TrainingRows } from "@gbt/core";
import type { ResidentLoss, ResidentRounds, ResidentSearch } from "@gbt/core/internal";
import { DeviceSearch, type SearchParts } from "./device-search.js";
import { RowBuffers } from "./row-buffers.js";
import { gradientShader } from "./shaders/gradients.js";
import { ALL_ZERO, LANES, SCALE_WORDS, WORD_BYTES } from "./shaders/layout.js";
import { spanOf } from "./spans.js";

const SCALE_BYTES = SCALE_WORDS * WORD_BYTES;

/** It grows so many `trees` at once. */
export async function residentRounds(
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
  const pairs = byRow(2 * outputs).buffers;
  const scales = session.send(() => session.allocate("storage", outputs * SCALE_BYTES));
  const positive = new Uint32Array(Float32Array.of(loss.positiveLabel, loss.positiveFactor).buffer);

  function searchOf(search: DeviceSearch): ResidentSearch {
    let output = 0;
    return {
      startTree(plane, draw, features, root) {
        output = plane;
        search.join();
        return search.start({ pairs, plane, draw }, features, root, (commands) =>
          commands.copy(spanOf(scales, SCALE_BYTES, plane * SCALE_BYTES), search.rows.scales),
        );
      },
      findSplits: (nodes) => search.findSplits(nodes),
      applySplits: (expansions) => search.applySplits(expansions),
      endTree() {
        const addLeaves = search.rows.leafAdder();
        const target = { margins: margins.buffers, output, outputs };
        search.leave();
        return (leaves) => session.postpone((commands) => addLeaves(commands, leaves, target));
      },
    };
  }

  return {
    searches: Array.from({ length: trees }, () => searchOf(new DeviceSearch(parts))),
    derive: () =>
      session.postpone((commands) => {
        session.write(scales, 0, new Uint32Array(outputs * SCALE_WORDS).fill(ALL_ZERO));
        data.shards.forEach(({ rows }, shard) => {
          commands.dispatch(shader, Math.ceil(rows / LANES), {
            table: commands.table([rows, outputs, loss.rowBits, weights ? 1 : 0, ...positive]),
            margins: margins.buffers[shard],
            labels: labels.buffers[shard],
            weights: ownWeights.buffers[shard],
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
