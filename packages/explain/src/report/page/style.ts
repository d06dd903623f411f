import { COLOURS } from "../../plots/style.js";

/** In pixels. Every chart is drawn for the narrowest phone, and enlarged a little where there is room. */
export const CHART_WIDTH = 312;

const MUTED = "#525c6d";
const RULE = "#dde2e9";

export const STYLE = `
*{box-sizing:border-box}
html{-webkit-text-size-adjust:100%;-webkit-print-color-adjust:exact;print-color-adjust:exact}
body{margin:0;background:#fff;color:${COLOURS.ink};font:15px/1.5 system-ui,sans-serif}
main{max-width:832px;margin:auto;padding:32px 16px 48px;overflow-wrap:anywhere}
h1{margin:0;font-size:28px;line-height:1.2}h2{margin:0 0 4px;font-size:20px;break-after:avoid}
p{margin:0 0 8px}header>p,.lead,small{color:${MUTED}}header>p{margin-top:6px}.lead{break-inside:avoid;break-after:avoid}
b{font-weight:600}small{display:block;font-size:13px;font-weight:400}code{font-size:14px}
section{margin-top:28px;padding-top:20px;border-top:1px solid ${RULE}}
.opening{margin-top:20px;padding:16px 20px 10px;background:#f1f5fb;border:0;border-left:4px solid ${COLOURS.blue};font-size:16px}
.opening ul{margin:0 0 8px;padding-left:20px;font-size:15px}
.parts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(100%,${CHART_WIDTH}px),1fr));gap:24px 40px;align-items:start}
.lead+.parts,.lead+table{margin-top:14px}.parts>*{min-width:0}.parts>.wide{grid-column:1/-1}
figure{margin:0;break-inside:avoid}figure svg{display:block;width:100%;max-width:420px;height:auto}
figcaption,caption{margin-bottom:6px;font-size:14px;font-weight:600;text-align:left}
.legend{margin:6px 0 0;padding:0;list-style:none;font-size:13px;color:${MUTED}}
.legend li{display:inline-flex;gap:5px;margin-right:14px}.legend svg{flex:none;width:22px;height:20px}
table{width:100%;border-collapse:collapse;font-size:14px;font-variant-numeric:tabular-nums}tr{break-inside:avoid}
th,td{padding:5px 0 5px 10px;border-bottom:1px solid ${RULE};text-align:right;vertical-align:baseline}
td{white-space:nowrap}th{font-weight:400}tr>:first-child{padding-left:0;text-align:left}
thead th{color:${MUTED};font-size:13px;vertical-align:bottom;overflow-wrap:normal}
.matrix+small{margin-top:6px}.matrix{overflow-x:auto;break-inside:avoid}.matrix th,.matrix td{padding:8px 3px;border:2px solid #fff;text-align:center;vertical-align:middle;overflow-wrap:anywhere}
.matrix tr>:first-child{min-width:84px;font-size:13px;text-align:left}.matrix thead th{font-size:12px}
.few tbody td{min-width:52px}.few.named{table-layout:fixed}.few.named thead td{width:84px}.many{font-size:12px}.many thead th{min-width:30px}
.choices{margin:0;padding:0;border:0;break-inside:avoid}.choices legend{margin-bottom:6px;padding:0;font-size:14px;font-weight:600}
.choices th,.choices td{padding-top:2px;padding-bottom:2px}.choices tbody th{overflow-wrap:normal}
.choices label{display:block;padding:2px 0;cursor:pointer}.choices input{margin:0 6px 0 4px;accent-color:${COLOURS.blue}}
.choices small{padding-left:23px;font-size:12px}.choices tr:has(:checked){background:#e6eefa}
.changes{margin:0;padding-left:18px;font-size:14px}.changes li{margin-bottom:6px}
:focus-visible{outline:2px solid ${COLOURS.blue};outline-offset:2px}
.tree,.tree ul{margin:0;padding:0;list-style:none;font-size:14px}.tree ul{margin-left:6px;padding-left:14px;border-left:2px solid ${RULE}}
.tree li{margin-top:3px}.tree span{color:${MUTED}}.tree{break-inside:avoid}
dl{display:grid;grid-template-columns:repeat(auto-fill,minmax(150px,1fr));gap:10px 14px;margin:0;font-size:13px}
dl{break-inside:avoid}dt{color:${MUTED}}dd{margin:0}
@media(max-width:400px){.opening{padding:12px 12px 6px}table{font-size:13px}th,td{padding-left:8px}}
@page{margin:14mm}
@media print{main{max-width:none;padding:0}body,.opening{font-size:14px}.parts{gap:18px 28px}figure svg{max-width:340px}.matrix{overflow:visible}.many td{padding:4px 1px}.many thead th{min-width:0}}`;
