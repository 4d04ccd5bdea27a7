// How the database grows with rescans, and the daemon's memory with the length of a list.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { request } from 'undici';
import type { Score } from '../score.ts';
import { BenchDaemon } from './daemon.ts';
import { fillStore } from './stored-findings.ts';

const FILES = 1000;
/** Which makes a finding about 3 kB of JSON. */
const FLOW_STEPS = 10;
const LIMIT_KB = 10;
const LIMIT_MB = 300;

async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function withDaemon<Result>(stateDir: string, work: (daemon: BenchDaemon) => Promise<Result>): Promise<Result> {
  const daemon = await BenchDaemon.start(stateDir);
  try {
    return await work(daemon);
  } finally {
    await daemon.stop();
  }
}

/** Each file has a route, and every fifth a flaw. */
function writeModule(repo: string, n: number, tail = ''): void {
  const target = n % 5 === 0 ? 'req.query.to' : "'/'";
  const text = `require('express')().get('/page${n}', (req, res) => res.redirect(${target}));\n${tail}`;
  writeFileSync(join(repo, `module${n}.js`), text);
}

export function measureRescans(count: number): Promise<Score> {
  return inScratch(async (folder) => {
    const [repo, stateDir] = [join(folder, 'repo'), join(folder, 'state')];
    mkdirSync(repo);
    for (let n = 0; n < FILES; n++) writeModule(repo, n);
    const project = await withDaemon(stateDir, (daemon) => daemon.addProject('rescanned', repo));
    // A daemon that stops leaves everything in the one file.
    const kilobytesAfter = async (scans: number, edit?: (n: number) => void): Promise<number> => {
      await withDaemon(stateDir, async (daemon) => {
        for (let n = 0; n < scans; n++) {
          edit?.(n);
          const { repos } = await daemon.endOf(await daemon.startRun(project));
          if (repos[0]?.n_diags !== FILES / 5) throw new Error(`A scan went wrong: ${JSON.stringify(repos)}`);
        }
      });
      return statSync(join(stateDir, 'assayer.db')).size / 1000;
    };
    const first = await kilobytesAfter(1);
    const unchanged = await kilobytesAfter(count);
    const edits = Math.ceil(count / 10);
    const edited = await kilobytesAfter(edits, (n) => writeModule(repo, n, '// Edited.\n'));
    const each = (unchanged - first) / count;
    return {
      table: [
        ['Rescans', 'Count', 'KB each'],
        ['unchanged', String(count), each.toFixed(1)],
        ['one file edited', String(edits), ((edited - unchanged) / edits).toFixed(1)],
      ],
      headline: [`The repo has ${FILES} files, ${FILES} routes and ${FILES / 5} findings.`],
      wrong: each < LIMIT_KB ? [] : [`An unchanged rescan adds ${LIMIT_KB} KB or more.`],
    };
  });
}

function peakMegabytes({ child }: BenchDaemon): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.process.pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6;
}

/** Counts the findings as they pass, and keeps none. */
async function countListed({ url, headers }: BenchDaemon, path: string): Promise<number> {
  const mark = '"first_seen"';
  const { body } = await request(`${url}/api/v1${path}`, { headers });
  let [count, rest] = [0, ''];
  for await (const chunk of body) {
    const text = rest + String(chunk);
    count += text.split(mark).length - 1;
    rest = text.slice(1 - mark.length);
  }
  return count;
}

export function measureListing({ findings, stores }: { findings: number; stores?: string }): Promise<Score> {
  return inScratch(async (folder) => {
    const stateDir = join(stores ?? folder, `listing-${findings}`);
    await fillStore(stateDir, findings, FLOW_STEPS);
    const score: Score = {
      table: [['List', 'Findings', 'Seconds', 'MB at rest', 'MB at the peak']],
      headline: [],
      wrong: [],
    };
    for (const path of ['/findings', '/findings/briefs']) {
      await withDaemon(stateDir, async (daemon) => {
        const [atRest, start] = [peakMegabytes(daemon), performance.now()];
        const listed = await countListed(daemon, `${path}?include_quarantine=true`);
        const [peak, seconds] = [peakMegabytes(daemon), (performance.now() - start) / 1000];
        score.table.push([path, ...[listed, seconds, atRest, peak].map((figure) => figure.toFixed(0))]);
        if (listed !== findings) score.wrong.push(`${path} gave ${listed} findings.`);
        if (peak >= LIMIT_MB) score.wrong.push(`${path} took the daemon to ${LIMIT_MB} MB or more.`);
      });
    }
    return score;
  });
}
