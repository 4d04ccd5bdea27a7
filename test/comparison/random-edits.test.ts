// Random edits of an app, through the real engine, store and gate.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildReport, identify } from '../../src/app/local-scan/build-report.ts';
import { knownFrom } from '../../src/app/local-scan/known.ts';
import { selectFindingRows } from '../../src/store/finding-rows.ts';
import { scanText } from '../engine/scan-text.ts';
import { startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { isLongRun } from '../support/long-run.ts';
import { scriptedRepo } from '../support/scan-results.ts';
import { anyEdit, edited, filesOf, firstApp, flawIn, isWhole, liveFlaws } from './edited-app.ts';

const HARMLESS = /^(reorder|rename|move)/;
const target = { name: 'app', root: '.', shownRoot: '.' };

function failingTheGate(base, result) {
  const before = { target, result: base };
  const references = [{ repo: 'app', findings: knownFrom(before, identify([before])) }];
  return buildReport({ repos: [{ target, result }], references }, { includeQuarantine: true }).findings.map(flawIn);
}

test(
  'a live flaw is never closed, never takes the decision on another, and never passes the gate as known',
  async () => {
    const daemon = await startEmbeddedDaemon();
    const counts = { kept: 0, reopened: 0, fixed: 0, unseen: 0, failed: 0 };
    const steps = fc.array(fc.array(anyEdit, { minLength: 1, maxLength: 2 }), { minLength: 5, maxLength: 5 });
    const property = fc.asyncProperty(steps, fc.nat(15), async (history, dismissals) => {
      const { repo, scan } = await scriptedRepo(daemon);
      const look = async (app) => {
        const result = await scanText(filesOf(app), { repo });
        await scan(result.findings, result);
        const listed = await daemon.get(`/findings?repo=${repo}&include_quarantine=true`);
        const rows = await selectFindingRows(
          daemon.app.db,
          listed.map(({ id }) => id),
        );
        const standing = listed.filter(({ id }) => !rows.find((row) => row.id === id).gone);
        return { app, result, standing, live: liveFlaws(app) };
      };
      let before = await look(firstApp());
      expect(before.standing.map(flawIn).sort()).toEqual([1, 2, 3, 4]);
      const judged = new Map();
      for (const finding of before.standing.filter((_, index) => (dismissals | 1) & (1 << index))) {
        await daemon.patch(`/findings/${finding.id}`, { triage_state: 'FalsePositive' });
        finding.triage_state = 'FalsePositive';
        judged.set(finding.id, { flaw: flawIn(finding), routes: before.live.get(flawIn(finding)) });
      }

      for (const edits of history) {
        const now = await look(edited(before.app, edits));
        const [stored, reported] = [now.standing.map(flawIn), now.result.findings.map(flawIn)];
        for (const flaw of before.standing.map(flawIn))
          if (now.live.has(flaw) && before.live.has(flaw)) expect(stored, 'a live flaw was closed').toContain(flaw);

        for (const finding of now.standing.filter(({ triage_state }) => triage_state === 'FalsePositive')) {
          const { flaw, routes } = judged.get(finding.id);
          expect(flawIn(finding), 'it took the decision on another').toBe(flaw);
          if (isWhole(now.app))
            expect(routes, 'a new route was hidden').toEqual(expect.arrayContaining(now.live.get(flaw)));
        }

        const failing = failingTheGate(before.result, now.result);
        for (const flaw of reported) {
          const isNew = !before.live.has(flaw);
          const hasNewRoute = isWhole(now.app) && now.live.get(flaw).some((id) => !before.live.get(flaw)?.includes(id));
          if (isNew || hasNewRoute) expect(failing, 'it passed the gate as known').toContain(flaw);
        }

        // Opening everything would pass all of the above.
        if (isWhole(now.app)) expect(stored.sort()).toEqual([...now.live.keys()].sort());
        const life = ({ standing }) => standing.map((one) => `${one.id} ${flawIn(one)} ${one.triage_state}`).sort();
        if (isWhole(before.app) && edits.every(([name]) => HARMLESS.test(name))) {
          expect([life(now), failing]).toEqual([life(before), []]);
          counts.kept++;
        }
        counts.reopened += now.standing.filter((one) => judged.has(one.id) && one.triage_state === 'Open').length;
        counts.fixed += before.standing.filter((one) => !stored.includes(flawIn(one))).length;
        counts.unseen += now.standing.filter(({ not_seen }) => not_seen).length;
        counts.failed += failing.length;
        before = now;
      }
    });
    await fc.assert(property, { seed: 14, numRuns: isLongRun ? 400 : 10 });
    expect(Object.entries(counts).filter(([, count]) => count === 0)).toEqual([]);
  },
  isLongRun ? 900_000 : undefined,
);
