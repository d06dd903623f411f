// The parts that the report's sections are made of, and the page around them.
import type * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { printable } from "../../format/text.js";
import { DASHES, draw, GUIDE, SERIES } from "../../plots/style.js";
import { type Content, html, Markup } from "./markup.js";
import { CHART_WIDTH, STYLE } from "./style.js";

export const SQUARE = { width: CHART_WIDTH, height: 260 };
export const LOW = { width: CHART_WIDTH, height: 210 };

export interface Section {
  readonly markup: Markup;
  /** A sentence for the opening. */
  readonly gist?: Content;
  /** Rules that only it needs. */
  readonly style?: string;
}

const PLACES = ["cx", "cy", "d", "transform", "x", "y", "x1", "x2", "y1", "y2", "width", "height"];

export function chart(caption: string, options: Plot.PlotOptions, below?: Markup): Markup {
  const { document } = parseHTML("<!doctype html><html></html>");
  const ariaLabel = printable([caption, options.ariaLabel ?? []].flat().join(". "));
  const svg = draw({ ...options, document, ariaLabel });
  // A tenth of a pixel is enough, and halves the file.
  for (const element of svg.querySelectorAll("*")) {
    for (const name of PLACES) {
      const value = element.getAttribute(name);
      if (!value || value.endsWith("em")) continue;
      const short = value.replace(/\d*\.\d+(e-\d+)?/g, (long) => String(+Number(long).toFixed(1)));
      element.setAttribute(name, short);
    }
  }
  // The serialiser leaves "<" and "&" in attributes as they are.
  svg.removeAttribute("aria-label");
  const rest = new Markup(svg.outerHTML.slice("<svg".length));
  return html`<figure><figcaption>${caption}</figcaption><svg aria-label="${ariaLabel}"${rest}${below}</figure>`;
}

/** The mark that a legend shows. */
export const KEYS = {
  dot: (colour: string): Markup => html`<circle cx="11" cy="10" r="4.5" fill="${colour}"/>`,
  line: (colour: string, dashes = "none"): Markup =>
    html`<path d="M0 10H22" stroke="${colour}" stroke-width="2" stroke-dasharray="${dashes}"/>`,
  series: (series: number): Markup =>
    KEYS.line(SERIES[series % SERIES.length], DASHES[series % DASHES.length]),
  guide: (): Markup => KEYS.line(GUIDE.stroke, GUIDE.strokeDasharray),
};

export function legend(entries: readonly (readonly [text: string, key: Markup])[]): Markup {
  const items = entries.map(
    ([text, key]) => html`<li><svg aria-hidden="true" viewBox="0 0 22 20">${key}</svg>${text}</li>`,
  );
  return html`<ul class="legend">${items}</ul>`;
}

/** Each row's first cell is its heading. */
export function table(headings: readonly Content[], rows: readonly (readonly Content[])[]): Markup {
  const head = headings.map((heading) => html`<th scope="col">${heading}</th>`);
  const body = rows.map(
    ([first, ...others]) =>
      html`<tr><th scope="row">${first}</th>${others.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}

/** A list of parts is laid out in two columns where they fit. One alone goes beside the lead. */
export function section(title: string, lead: Content, body?: Markup | readonly Markup[]): Section {
  const text = html`<p class="lead">${lead}</p>`;
  const parts = !Array.isArray(body)
    ? [text, body]
    : body.length === 1
      ? html`<div class="parts">${text}${body}</div>`
      : html`${text}<div class="parts">${body}</div>`;
  return { markup: html`<section><h2>${title}</h2>${parts}</section>\n` };
}

/** The policy forbids every request and every script, whatever the page holds. */
export function page(title: string, lead: Content, sections: readonly Section[]): string {
  const style = new Markup([STYLE, ...sections.flatMap((own) => own.style ?? [])].join("\n"));
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
<main>
<header><h1>${title}</h1><p>${lead}</p></header>
${sections.map(({ markup }) => markup)}</main>
</body>
</html>
`.source;
}
