// Runs share the rows of what did not change, and each still shows what it saw.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingId, recordFinding } from '../../src/app/findings/sightings.ts';
import { atomically } from '../../src/store/database.ts';
import { deleteRunRows } from '../../src/store/retention.ts';
import { borrowSightings } from '../../src/store/sightings.ts';
import { startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { scannedFile, scriptedRepo } from '../support/scan-results.ts';

const countRows = async ({ app }, table) => (await app.db.selectFrom(table).selectAll().execute()).length;

test('a rescan of an unchanged repo stores no file, route or sighting again', async () => {
  const daemon = await startEmbeddedDaemon();
  const { id } = await daemon.createProject();
  await daemon.addRepo(
    id,
    makeFolder({ 'app.js': "require('express')().get('/go', (a, b) => b.redirect(a.query.to));" }),
  );
  const scan = async () => {
    const run = await daemon.scan(id);
    const { files } = await daemon.get(`/runs/${run.id}/coverage`);
    const findings = await daemon.get(`/findings?run_id=${run.id}`);
    return {
      shown: [files.map(({ path }) => path), (await daemon.get(`/runs/${run.id}/routes`)).length, findings.length],
      rows: [await countRows(daemon, 'inventory'), await countRows(daemon, 'run_findings')],
    };
  };
  const first = await scan();
  expect(first.shown).toEqual([['app.js'], 1, 1]);
  expect(await scan()).toEqual(first);
});

test('each run shows what it saw, whichever others are deleted or added to', async () => {
  const daemon = await startEmbeddedDaemon();
  const { db } = daemon.app;
  const tree = fc.constantFrom(['a'], ['a', 'b'], ['b', 'c'], ['a', 'b']);
  const steps = fc.array(fc.tuple(tree, fc.constantFrom('keep', 'delete', 'add'), fc.nat(5)), {
    minLength: 6,
    maxLength: 6,
  });
  const property = fc.asyncProperty(steps, async (history) => {
    const { project, repo, scan, finding } = await scriptedRepo(daemon);
    const runs = [];
    for (const [names, action, index] of history) {
      const files = names.map((name) => scannedFile(`${name}.js`));
      const routes = names.map((name) => ({ method: 'GET', path: `/${name}` }));
      const run = await scan(
        names.map((name) => finding(name, { path: `${name}.js` })),
        { files, routes },
      );
      await borrowSightings(db, run.id);
      runs.push({ run, names, titles: [...names] });
      const chosen = runs[index % runs.length];
      if (action === 'add' && !chosen.titles.includes('live')) {
        await recordFinding(
          db,
          { run: chosen.run, repo },
          { id: findingId(repo), origin: 'Dynamic', detail: finding('live') },
        );
        chosen.titles.push('live');
      }
      if (action === 'delete') {
        await atomically(db, (inside) => deleteRunRows(inside, chosen.run.id));
        runs.splice(runs.indexOf(chosen), 1);
      }
    }
    for (const { run, names, titles } of runs) {
      const list = async (path, field, key) => {
        const answer = await daemon.get(`/runs/${run.id}/${path}`);
        return (answer[field] ?? answer).map((item) => item[key]).sort();
      };
      expect(await list('coverage', 'files', 'path')).toEqual(names.map((name) => `${name}.js`));
      expect(await list('routes', 'routes', 'path')).toEqual(names.map((name) => `/${name}`));
      expect(await list('findings', 'items', 'title')).toEqual(titles);
    }
    for (const { run } of runs) await atomically(db, (inside) => deleteRunRows(inside, run.id));
    expect(await db.selectFrom('inventory').selectAll().where('project_id', '=', project.id).execute()).toEqual([]);
  });
  await fc.assert(property, { seed: 20, numRuns: 12 });
  expect(await countRows(daemon, 'run_findings')).toBe(0);
});
