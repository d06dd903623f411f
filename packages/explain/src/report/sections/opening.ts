// The few sentences that a reader needs who goes no further.
import { spellMessage } from "@gbt/core";
import type { ReportFacts } from "../facts.js";
import { type Content, html, sentences } from "../page/markup.js";
import type { Section } from "../page/page.js";

const MOST_FINDINGS = 8;
/** A character that Unicode keeps for a program's own use, to set options apart in a message. */
const MARK = "\ufdd3";

/** Each paragraph is a list of sentences, some of which may be nothing. */
export function opening(
  paragraphs: readonly (readonly Content[])[],
  { findings, checked }: ReportFacts,
): Section {
  const texts = paragraphs
    .filter((gists) => gists.some(Boolean))
    .map((gists) => html`<p>${sentences(...gists)}</p>`);
  const items = findings.map((finding) => html`<li>${spelled(finding)}</li>`);
  const more = items.splice(MOST_FINDINGS);
  const heading = checked ? "The checks found:" : "Noticed in the data:";
  const found =
    items.length === 0
      ? checked && html`<p>The checks of the data found nothing to remark on.</p>`
      : html`<p>${heading}</p><ul>${items}</ul>${more.length > 0 && html`<details><summary>And ${more.length} more</summary><ul>${more}</ul></details>`}`;
  return { markup: html`<section class="opening"><h2>In short</h2>${texts}${found}</section>\n` };
}

function spelled(finding: ReportFacts["findings"][number]): Content {
  return spellMessage(finding, (option) => MARK + option + MARK)
    .split(MARK)
    .map((part, at) => (at % 2 === 1 ? html`<code>${part}</code>` : part));
}
