// OWASP BenchmarkJava. A case is flagged by any result in its file that carries its CWE.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Flag } from '../sarif-results.ts';
import { meanNetRate, type Score, tallyGroups, tallyTable, wrongCases } from '../score.ts';

const INJECTION_CATEGORIES = ['cmdi', 'ldapi', 'pathtraver', 'sqli', 'xpathi', 'xss'];

export function scoreBenchmarkJava(checkout: string, flags: Flag[]): Score {
  const flagged = new Set(flags.flatMap(({ path, cwes }) => cwes.map((cwe) => `${posix.basename(path)} ${cwe}`)));
  const cases = readFileSync(join(checkout, 'expectedresults-1.2.csv'), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => {
      const [name = '', group = '', vulnerable, cwe] = line.split(',');
      return { name, group, vulnerable: vulnerable === 'true', flagged: flagged.has(`${name}.java ${cwe}`) };
    });
  const rows = tallyGroups(cases);
  const injection = rows.filter((row) => INJECTION_CATEGORIES.includes(row.group));
  return {
    table: tallyTable(rows),
    headline: [
      `Mean TPR-FPR, all ${rows.length} categories: ${meanNetRate(rows)}`,
      `Mean TPR-FPR, ${injection.length} injection categories: ${meanNetRate(injection)}`,
    ],
    wrong: wrongCases(cases),
  };
}
