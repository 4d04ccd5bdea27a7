// The run card as one HTML page: no script, no outside resource, and fit to print.
import type { Severity } from '../contract/finding.ts';
import type { RunSummary } from '../contract/summary.ts';
import { type Html, html } from './html.ts';
import { describeReach } from './report.ts';
import {
  describeCount,
  describeOutcome,
  describeRevision,
  describeRun,
  describeState,
  summaryNotes,
} from './summary-facts.ts';
import { SUMMARY_STYLE } from './summary-style.ts';
import { describeRoute, SEVERITIES } from './words.ts';

const MAX_KIND_BARS = 8;

interface Bar {
  label: string;
  count: number;
  tone?: Severity;
}

export function renderSummaryHtml(summary: RunSummary): string {
  const [reached, ...missed] = describeReach(summary.reach);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Assayer: ${summary.project_name}</title>
${SUMMARY_STYLE}
</head>
<body>
<p class="soft">Assayer run summary</p>
<h1>${summary.project_name}</h1>
<p class="soft"><code>${summary.run_id}</code> · ${describeRun(summary)}</p>
${reached !== undefined && html`<p class="headline">${reached}</p>`}
${missed.length > 0 && html`<ul>${missed.map((line) => html`<li>${line}</li>`)}</ul>`}
<p class="headline">${summary.headline}</p>
${tiles(summary)}
${summary.totals.findings > 0 && charts(summary)}
${summary.repos.length > 0 && repoTable(summary)}
${summary.chains.length > 0 && chainList(summary)}
${summary.top_findings.length > 0 && findingTable(summary)}
<h2>Notes</h2>
<ul>${summaryNotes(summary).map((note) => html`<li>${note}</li>`)}</ul>
</body>
</html>
`.markup;
}

function tiles({ totals, chains }: RunSummary): Html {
  const figures = { Findings: totals.findings, New: totals.new, Verified: totals.verified, Chains: chains.length };
  return html`<div class="tiles">${Object.entries(figures).map(([label, count]) => html`<div><b>${count}</b>${label}</div>`)}</div>`;
}

function charts({ totals, by_cap }: RunSummary): Html {
  const severities = SEVERITIES.map((tone) => ({ label: tone, count: totals.by_severity[tone], tone }));
  const kinds = by_cap
    .map(({ cap, findings }) => ({ label: cap.replaceAll('_', ' '), count: findings }))
    .sort((a, b) => b.count - a.count);
  const others = kinds.splice(MAX_KIND_BARS).reduce((sum, { count }) => sum + count, 0);
  if (others > 0) kinds.push({ label: 'other kinds', count: others });
  return html`<div class="charts">${barChart('By severity', severities)}${barChart('By kind', kinds)}</div>`;
}

function barChart(title: string, bars: Bar[]): Html {
  const longest = Math.max(1, ...bars.map(({ count }) => count));
  const rows = bars.map(
    ({ label, count, tone }) => html`
<span>${label}</span><svg class="${tone ?? ''}" aria-hidden="true"><rect width="${((count / longest) * 100).toFixed(1)}%" height="100%"/></svg><b>${count}</b>`,
  );
  return html`<section><h2>${title}</h2><div class="bars">${rows}</div></section>`;
}

function badge(severity: Severity): Html {
  return html`<span class="badge ${severity}">${severity}</span>`;
}

function repoTable({ repos }: RunSummary): Html {
  const rows = repos.map(
    (repo) => html`
<tr><td>${repo.repo}<br><code class="soft">${describeRevision(repo)}</code></td><td>${describeOutcome(repo)}</td>
${SEVERITIES.map((severity) => html`<td class="count">${describeCount(repo, severity)}</td>`)}
<td>${repo.reading?.statement ?? ''}</td></tr>`,
  );
  return html`<h2>Repos</h2><div class="wide"><table>
<thead><tr><th>Repo</th><th>Outcome</th>${SEVERITIES.map((severity) => html`<th class="count">${severity}</th>`)}<th>Files</th></tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

function chainList({ chains }: RunSummary): Html {
  const items = chains.map(
    (chain) =>
      html`<li>${badge(chain.severity)} ${chain.title} <span class="soft">${chain.repos.join(' → ')}</span> <code class="soft">${chain.id}</code></li>`,
  );
  return html`<h2>Chains across repos</h2><ul>${items}</ul>`;
}

function findingTable({ top_findings, totals }: RunSummary): Html {
  const rows = top_findings.map(
    (finding) => html`
<tr><td>${badge(finding.severity)}</td>
<td>${finding.title}<br><span class="soft whole">CWE-${finding.cwe} · <code>${finding.id}</code></span></td>
<td><code>${finding.repo}/${finding.path}:${finding.line}</code><br><code class="soft">${finding.routes[0] ? describeRoute(finding.routes[0]) : ''}</code></td>
<td class="whole">${describeState(finding)}</td></tr>`,
  );
  const shown = top_findings.length;
  return html`<h2>${shown < totals.findings ? `The ${shown} most pressing of ${totals.findings} findings` : 'Findings'}</h2>
<div class="wide"><table><thead><tr><th>Severity</th><th>Finding</th><th>Where</th><th>Status</th></tr></thead>
<tbody>${rows}</tbody></table></div>`;
}
