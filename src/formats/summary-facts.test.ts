import { expect, it } from 'vitest';
import { summaryHeadline } from './summary-facts.ts';

const totals = { findings: 0, by_severity: { Critical: 0, High: 0, Medium: 0, Low: 0 } };
const repo = (extent, fields = {}) => ({ outcome: 'Success', reading: { extent }, ...fields });
const unread = repo('nothing', { outcome: 'Inconclusive' });
const clean = { status: 'Finished', totals, repos: [repo('whole'), repo('whole')] };

it('a run that read everything and found nothing is clean', () => {
  expect(summaryHeadline(clean)).toBe('No findings.');
});

it.each([
  ['The run failed.', { status: 'Failed' }],
  ['The run has not finished.', { status: 'Running' }],
  ['1 of 2 repos could not be scanned.', { repos: [repo('whole'), unread] }],
  ['No source code was analysed.', { repos: [unread] }],
  ['No source code was analysed.', { repos: [] }],
  ['No findings in the part that was read.', { repos: [repo('whole'), repo('part')] }],
  ['The findings of 1 of 1 repo were deleted with the repo.', { repos: [repo('whole', { removed: true })] }],
])('any other is not: %s', (caveat, change) => {
  expect(summaryHeadline({ ...clean, ...change })).toBe(`${caveat} This is not a clean result.`);
});
