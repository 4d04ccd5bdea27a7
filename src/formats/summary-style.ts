import { html } from './html.ts';

export const SUMMARY_STYLE = html`<style>
:root { --ink: #1b2230; --soft: #566074; --rule: #d9dee7; --track: #eef1f5; --tone: #46618f; }
.Critical { --tone: #8f1032; } .High { --tone: #c2410c; } .Medium { --tone: #946200; } .Low { --tone: #46618f; }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { margin: 0 auto; padding: 2.5rem 1.5rem; max-width: 62rem; color: var(--ink); background: #fff;
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2rem 0 .6rem; font-size: 1.1rem; break-after: avoid; }
p { margin: .3rem 0; }
code { font: .86em ui-monospace, monospace; overflow-wrap: anywhere; }
.soft { color: var(--soft); font-size: .9em; }
.headline { margin-top: 1.2rem; font-size: 1.15rem; font-weight: 600; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(8rem, 1fr)); gap: .75rem; margin-top: 1rem; }
.tiles div { padding: .7rem 1rem; border: 1px solid var(--rule); border-radius: 6px; color: var(--soft); }
.tiles b { display: block; color: var(--ink); font-size: 1.7rem; line-height: 1.2; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(17rem, 1fr)); gap: 0 2.5rem; break-inside: avoid; }
.bars { display: grid; grid-template-columns: fit-content(55%) 1fr auto; gap: .35rem .7rem; align-items: center; }
.bars svg { width: 100%; height: .85rem; background: var(--track); border-radius: 2px; fill: var(--tone); }
.bars b { text-align: right; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .45rem .8rem .45rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--soft); font-size: .85em; white-space: nowrap; }
tr, li { break-inside: avoid; }
.count { text-align: right; font-variant-numeric: tabular-nums; }
.count + :not(.count) { padding-left: 1.2rem; }
.whole { white-space: nowrap; }
.badge { padding: .1rem .5rem; border-radius: 3px; background: var(--tone); color: #fff; font-size: .8em; font-weight: 600; white-space: nowrap; }
ul { margin: 0; padding-left: 1.2rem; }
@media screen { .wide { overflow-x: auto; } }
@page { margin: 16mm; }
@media print { body { padding: 0; max-width: none; font-size: 10pt; } }
</style>`;
