import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findNeeded, rankByNearness } from './needed-files.ts';

const files = Array.from({ length: 300 }, (_, index) => `file-${index}`);
const having = (wanted: string[]) => async (extra: string[]) => wanted.every((path) => extra.includes(path));

it('finds exactly the files that are needed', async () => {
  await fc.assert(
    fc.asyncProperty(fc.subarray(files, { maxLength: 5 }), async (wanted) => {
      expect(new Set(await findNeeded(files, having(wanted)))).toEqual(new Set(wanted));
    }),
    { seed: 4 },
  );
});

it('stays sufficient when it runs out of trials', async () => {
  const wanted = files.filter((_, index) => index % 3 === 0);
  let trials = 0;
  const found = await findNeeded(files, (extra) => {
    trials++;
    return having(wanted)(extra);
  });
  expect(found).toEqual(expect.arrayContaining(wanted));
  expect(trials).toBeLessThan(75);
});

it('says when no set of files is enough', async () => {
  expect(await findNeeded(files, having(['absent']))).toBeUndefined();
  expect(await findNeeded([], having(['absent']))).toBeUndefined();
});

it('ranks importers and imports before strangers', () => {
  const texts = new Map([
    ['about.js', 'const users = 1;'],
    ['app.js', "import routes from './routes';"],
    ['lib/db.js', ''],
    ['routes/index.js', "router.use('/u', require('./users'));"],
    ['routes/users.js', "import { query } from '../lib/db.js';"],
  ]);
  expect(rankByNearness(['routes/users.js'], texts)).toEqual(['routes/index.js', 'lib/db.js', 'app.js', 'about.js']);
});
