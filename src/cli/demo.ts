import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Daemon, startDaemon } from '../api/daemon.ts';
import { startDemo } from '../app/pentest/demo.ts';
import { listVulnerabilities } from '../app/pentest/queries.ts';
import { getRun } from '../app/runs/queries.ts';
import { announce, closeOnSignal } from './serve.ts';

function say(line: string): void {
  process.stdout.write(`${line}\n`);
}

async function show(daemon: Daemon, folder: string): Promise<void> {
  const { app } = daemon;
  const { shopUrl, runId } = await startDemo(app, folder);
  say(`The practice shop is at ${shopUrl}, and answers only this demo. Scanning it, and proving what is found…`);
  await app.queue.settled(runId);
  if (app.closing.aborted) return;
  const run = await getRun(app, runId);
  const problem = run.error ?? run.repos[0]?.message;
  if (problem) throw new Error(`The demo's pentest did not finish. ${problem}`);
  const { items } = await listVulnerabilities(app, { runId }, {});
  for (const { severity, title, method, route, affected_components } of items) {
    const { path, line } = affected_components.find((component) => component.path) ?? {};
    say(`  ${severity.padEnd(8)} ${title}: ${method} ${route}${path ? `  ${path}:${line}` : ''}`);
  }
  say(`Proved ${items.length} flaws. The demo runs until you press Ctrl-C.`);
}

/** The demo has a state directory of its own, so it never mixes with the operator's projects. */
export async function demo({ port, stateDir }: { port: number; stateDir?: string }): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'assayer-demo-'));
  try {
    const daemon = await startDaemon({ stateDir: stateDir ?? join(folder, 'state'), host: '127.0.0.1', port });
    const closed = closeOnSignal(daemon);
    announce(daemon);
    await show(daemon, folder).catch(async (error: unknown) => {
      if (daemon.app.closing.aborted) return;
      await daemon.close();
      throw error;
    });
    await closed;
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
