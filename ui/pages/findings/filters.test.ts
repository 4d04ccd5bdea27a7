import { expect, test } from 'vitest';
import { applyFilters, scopeOf } from './filters.ts';

const findings = [
  { id: 'critical', severity: 'Critical', status: 'Open', cap: 'sql' },
  { id: 'closed', severity: 'Critical', status: 'Closed', cap: 'sql' },
  { id: 'high', severity: 'High', status: 'Open', cap: 'xss' },
  { id: 'proved', severity: 'Low', status: 'Verified', cap: 'xss' },
];
const filtered = (search: string) => applyFilters(findings, new URLSearchParams(search));

test('what is not closed shows by default, a proved finding before any other', () => {
  expect(filtered('').rows.map(({ id }) => id)).toEqual(['proved', 'critical', 'high']);
  expect(filtered('status=toString').rows).toHaveLength(3);
  expect(filtered('status=Closed').rows.map(({ id }) => id)).toEqual(['closed']);
});

test('each count is what choosing that value would give', () => {
  const { views, facets } = filtered('cap=xss');
  expect(views).toEqual({ '': 2, Verified: 1, Open: 1, Closed: 0 });
  expect(Object.fromEntries(facets.cap)).toEqual({ sql: 1, xss: 2 });
  expect(Object.fromEntries(facets.severity)).toEqual({ High: 1, Low: 1 });
});

test('the daemon is asked only for the scope and the search', () => {
  expect(scopeOf(new URLSearchParams('severity=High&q=a%26b&run_id=&limit=1'))).toBe('q=a%26b');
});
