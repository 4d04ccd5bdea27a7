// Scores a pentest's JSON report against the flaws listed in apps/live-flaws.tsv. Usage: live-score.ts OWNER/NAME REPORT
import { readFileSync } from 'node:fs';
import type { Candidate } from '../src/contract/candidate.ts';
import type { PentestReport } from '../src/formats/report.ts';

const [repo, reportFile = ''] = process.argv.slice(2);
const { candidates, requests }: PentestReport = JSON.parse(readFileSync(reportFile, 'utf8')).pentest;
const flaws = readFileSync(new URL('apps/live-flaws.tsv', import.meta.url), 'utf8')
  .split('\n')
  .map((line) => line.split('\t'))
  .filter(([, name]) => name === repo)
  .map((row) => row.slice(3));

const placeOf = ({ check, method, route, parameter }: Candidate): string[] =>
  [check, method, route?.replace(/(?<=.)\/$/, ''), parameter].map((part) => part ?? '');
const isAbout = (flaw: string[], candidate: Candidate): boolean =>
  placeOf(candidate).every((part, index) => flaw[index] === '*' || flaw[index] === part);
const say = (...words: unknown[]): unknown => process.stdout.write(`${words.join(' ')}\n`);

const counts = { proved: 0, refuted: 0 };
for (const flaw of flaws) {
  const own = candidates.filter((candidate) => isAbout(flaw, candidate));
  const refuted = own.find(({ status }) => status === 'Refuted');
  if (own.some(({ status }) => status === 'Confirmed')) counts.proved++;
  else if (refuted && ++counts.refuted) say('REFUTED', ...flaw, refuted.parameter, refuted.reason);
  else say('missed', ...flaw, own[0]?.reason ?? 'No candidate.');
}
// Only reading the source tells a false confirmation from a flaw that the list lacks.
for (const candidate of candidates.filter(({ status }) => status === 'Confirmed'))
  if (!flaws.some((flaw) => isAbout(flaw, candidate))) say('UNLISTED', ...placeOf(candidate));
say(`${repo}: ${counts.proved} of ${flaws.length} proved, ${counts.refuted} falsely refuted, ${requests} requests`);
