// The report's markup and style. Whatever comes from a model or its data goes through `escaped`.
import type * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { COLOURS, draw } from "../plots/style.js";
import { escaped } from "../wording.js";

export const WIDTH = { third: 330, half: 500 };

export function chart(caption: string, options: Plot.PlotOptions, below = ""): string {
  const { document } = parseHTML("<!doctype html><html></html>");
  const svg = draw({ document, width: WIDTH.half, ...options });
  return `<figure><figcaption>${escaped(caption)}</figcaption>${svg.outerHTML}${below}</figure>`;
}

export function legend(entries: readonly (readonly [text: string, colour: string])[]): string {
  const keys = entries.map(
    ([text, colour]) => `<span><i style="background:${colour}"></i>${escaped(text)}</span>`,
  );
  return `<p class="legend">${keys.join("")}</p>`;
}

export function section(
  title: string,
  lead: string,
  parts: readonly string[] = [],
  layout = "halves",
): string {
  const body = parts.length > 0 ? `<div class="${layout}">${parts.join("\n")}</div>` : "";
  return `<section><h2>${escaped(title)}</h2><p>${escaped(lead)}</p>${body}</section>`;
}

export function tile(name: string, value: string): string {
  return `<div class="tile"><b>${escaped(value)}</b>${escaped(name)}</div>`;
}

const STYLE = `
body{margin:0;background:#f5f6f8;color:${COLOURS.ink};font:15px/1.5 system-ui,sans-serif}
main{max-width:1100px;margin:auto;padding:28px 16px 48px;overflow-wrap:anywhere}
h1{margin:0;font-size:28px;line-height:1.2}h2{margin:0;font-size:19px}
header p,section>p{margin:4px 0 0;color:#586274;max-width:80ch}
section{margin-top:20px;padding:20px 24px;background:#fff;border:1px solid #e1e5eb;border-radius:10px;break-inside:avoid}
.halves,.thirds,.tiles,.wide{display:grid;gap:20px 28px;margin-top:16px}
.halves{grid-template-columns:repeat(auto-fill,minmax(min(100%,400px),1fr))}
.thirds{grid-template-columns:repeat(auto-fill,minmax(min(100%,280px),1fr))}
.tiles{grid-template-columns:repeat(auto-fill,minmax(150px,1fr));gap:12px}
.wide{overflow-x:auto}.wide svg{width:100%;min-width:760px;max-width:max-content;height:auto}
.tile{padding:12px 14px;background:#f5f6f8;border-radius:8px;color:#586274;font-size:13px}
.tile b{display:block;font-size:22px;color:${COLOURS.ink};font-variant-numeric:tabular-nums}
figure{margin:0}figure svg{width:100%}figcaption{font-weight:600;font-size:14px;margin-bottom:4px}
.legend{margin:4px 0 0;font-size:12px;color:#586274}.legend span{margin-right:14px;white-space:nowrap}
.legend i{display:inline-block;width:10px;height:10px;margin-right:5px;border-radius:50%}
dl{margin:0;font-size:13px}dt{color:#586274}dd{margin:0}
@media(max-width:500px){section{padding:14px}}`;

/** The policy forbids every request and every script, whatever the page holds. */
export function page(title: string, lead: string, sections: readonly string[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${escaped(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<main>
<header><h1>${escaped(title)}</h1><p>${escaped(lead)}</p></header>
${sections.filter(Boolean).join("\n")}
</main>
</body>
</html>
`;
}
