import { expect, it } from 'vitest';
import { summaryHeadline } from './summary-facts.ts';

const totals = { findings: 0, by_severity: { Critical: 0, High: 0, Medium: 0, Low: 0 } };
const repo = (analysed) => ({ outcome: 'Success', files: { analysed, partial: 0, skipped: 3 } });

it.each([
  [[5, 2], 'No findings.'],
  [[5, 0], 'No file was analysed in 1 of 2 repos. This is not a clean result.'],
  [[0], 'No file was analysed. This is not a clean result.'],
  [[], 'No file was analysed. This is not a clean result.'],
])('repos with %j analysed files read as: %s', (counts, headline) => {
  expect(summaryHeadline({ status: 'Finished', totals, repos: counts.map(repo) })).toBe(headline);
});
