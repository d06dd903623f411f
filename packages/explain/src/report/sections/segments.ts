import { countText, grouped, percent } from "../../format/numbers.js";
import { findSegments, type Segment } from "../../segments/search.js";
import { type Content, html, listed, named } from "../page/markup.js";
import { type Section, section, table } from "../page/page.js";
import type { Misses } from "./view.js";

const TITLE = "Where it does worst";
const MOST_FEATURES = 64;

function described({ conditions }: Segment): Content {
  return listed(conditions.map(({ feature, test }) => html`${named(feature)} ${test}`));
}

/** `leading` has the features' indices, most important first. */
export async function segmentsSection(
  misses: Misses,
  leading: readonly number[],
): Promise<Section> {
  const { unit, measure, rows, sizes, format } = misses;
  const features = leading.slice(0, MOST_FEATURES).filter((own) => misses.describes?.(own) ?? true);
  if (features.length === 0)
    return section(TITLE, `No leading feature describes a whole ${unit}, so no segment was tried.`);
  const segments = await findSegments(rows, sizes, { features });
  const which =
    leading.length > MOST_FEATURES ? `of the ${MOST_FEATURES} leading features` : "features";
  if (segments.length === 0)
    return section(
      TITLE,
      `No segment of the ${unit}s, described by one or two ${which}, does worse than the rest by more than chance explains. There may be differences too small for ${countText(rows.rows, unit)} to show.`,
    );
  const lines = segments.map((segment) => {
    const note = misses.noteOn?.(segment.rows);
    return [
      [described(segment), note && html`<small>${note}</small>`],
      html`${grouped(segment.rows.length)}<small>${percent(segment.share)}</small>`,
      html`<b>${format(segment.mean)}</b>`,
      format(segment.elsewhere),
    ];
  });
  const [worst] = segments;
  return {
    ...section(
      TITLE,
      `Segments of the ${unit}s, described by one or two ${which}, that do worse than the rest by more than chance explains. Those that are surely worst come first.`,
      table(["Segment", unit === "row" ? "Rows" : "Groups", measure, "Others"], lines),
    ),
    gist: html`It does worst where ${described(worst)}, which is ${percent(worst.share)} of the ${unit}s.`,
  };
}
