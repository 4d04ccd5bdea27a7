// securibench-micro. A line marked BAD or OK is flagged by any result that starts on it.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { alignPaths, type Flag } from '../sarif-results.ts';
import {
  type Case,
  listFiles,
  percent,
  type Score,
  share,
  tally,
  tallyGroups,
  tallyTable,
  wrongCases,
} from '../score.ts';

export function scoreSecuribench(checkout: string, flags: Flag[]): Score {
  const files = listFiles(checkout, '.java');
  const flagged = new Set(alignPaths(flags, files).map(({ path, line }) => `${path}:${line}`));
  const cases: Case[] = files.flatMap((file) =>
    readFileSync(join(checkout, file), 'latin1')
      .split('\n')
      .flatMap((text, index) => {
        const marker = /\/\* (BAD|OK) \*\//.exec(text)?.[1];
        const name = `${file}:${index + 1}`;
        const group = posix.basename(posix.dirname(file));
        return marker ? [{ name, group, vulnerable: marker === 'BAD', flagged: flagged.has(name) }] : [];
      }),
  );
  const all = tally('all', cases);
  const unmarked = flagged.size - all.found - all.falseAlarms;
  return {
    table: tallyTable([...tallyGroups(cases), all]),
    headline: [
      `BAD lines flagged: ${percent(share(all.found, all.vulnerable))}%`,
      `OK lines flagged: ${percent(share(all.falseAlarms, all.safe))}%`,
      `Unmarked lines flagged, not scored: ${unmarked}`,
    ],
    wrong: wrongCases(cases),
  };
}
