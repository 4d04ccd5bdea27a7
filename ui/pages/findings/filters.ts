// The daemon narrows the list by scope and search. The rest is filtered here, so that it is instant and has counts.
import type { FindingBrief } from '../../../src/contract/finding.ts';
import { SEVERITIES } from '../../lib/words.ts';

const SCOPES = ['project_id', 'run_id', 'chain_id', 'q'];
export const FACETS = ['severity', 'cap', 'repo', 'triage_state', 'origin'] as const;
export type Facet = (typeof FACETS)[number];

/** The `status` parameter's values. Without one, what is not closed shows. */
export const VIEWS = { '': 'Open', Verified: 'Verified', Open: 'Unproved', Closed: 'Closed' };
export type View = keyof typeof VIEWS;

export function scopeOf(params: URLSearchParams): string {
  return new URLSearchParams([...params].filter(([name, value]) => SCOPES.includes(name) && value.trim())).toString();
}

export function closes(triageState: string | null): boolean {
  return ['FalsePositive', 'AcceptedRisk', 'Fixed'].includes(triageState ?? '');
}

export function viewOf(params: URLSearchParams): View {
  if (closes(params.get('triage_state'))) return 'Closed';
  const status = params.get('status') ?? '';
  return Object.hasOwn(VIEWS, status) ? (status as View) : '';
}

export interface Filtered {
  /** Verified first, then by severity. */
  rows: FindingBrief[];
  views: Record<View, number>;
  /** How many rows each value would give, with the other filters as they are. */
  facets: Record<Facet, Map<string, number>>;
}

export function applyFilters(findings: FindingBrief[], params: URLSearchParams): Filtered {
  const view = viewOf(params);
  const chosen = FACETS.flatMap((facet) => (params.get(facet) ? { facet, value: params.get(facet) } : []));
  const views = { '': 0, Verified: 0, Open: 0, Closed: 0 };
  const facets = Object.fromEntries(FACETS.map((facet) => [facet, new Map()])) as Filtered['facets'];
  const rows: FindingBrief[] = [];
  for (const finding of findings) {
    const { status } = finding;
    if (status === 'Quarantine') continue;
    const misses = chosen.filter(({ facet, value }) => finding[facet] !== value);
    if (misses.length === 0) views[status]++;
    if (misses.length > 1) continue;
    const isIn = (shown: string): boolean => (shown === '' ? status !== 'Closed' : status === shown);
    if (misses.length === 0 && isIn(view)) rows.push(finding);
    // Choosing a triage state that closes shows closed findings, whatever the view was.
    const wouldShow = closes(finding.triage_state) || isIn(params.get('status') ?? '');
    for (const facet of misses[0] ? [misses[0].facet] : FACETS)
      if (facet === 'triage_state' ? wouldShow : isIn(view))
        facets[facet].set(finding[facet], (facets[facet].get(finding[facet]) ?? 0) + 1);
  }
  views[''] = views.Verified + views.Open;
  const rank = ({ status, severity }: FindingBrief): number =>
    (status === 'Verified' ? 0 : SEVERITIES.length) + SEVERITIES.indexOf(severity);
  return { rows: rows.sort((a, b) => rank(a) - rank(b)), views, facets };
}
