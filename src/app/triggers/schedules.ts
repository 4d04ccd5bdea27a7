import { Cron } from 'croner';
import { messageOf } from '../../platform/errors.ts';
import type { App } from '../app.ts';
import { listProjects } from '../projects.ts';
import { startScan } from '../scan/start-scan.ts';

/** Runs `[[triggers.schedules]]` until the daemon closes. A time that passed while it was down is not made up. */
export function startSchedules(app: App): void {
  for (const { cron, timezone, project } of app.config.triggers.schedules) {
    const report = (error: unknown): void =>
      app.log.warn({ cron, project }, `A scheduled scan did not start: ${messageOf(error)}`);
    const job = new Cron(cron, { timezone, protect: true }, () => scanProjects(app, project, report).catch(report));
    app.closing.addEventListener('abort', () => job.stop());
  }
}

/** `wanted` is a project's id or name; every project when undefined. */
async function scanProjects(app: App, wanted: string | undefined, report: (error: unknown) => void): Promise<void> {
  const { items } = await listProjects(app);
  const projects = items.filter(({ id, name }) => wanted === undefined || wanted === id || wanted === name);
  if (wanted !== undefined && projects.length === 0) throw new Error(`There is no project "${wanted}".`);
  for (const { id } of projects) {
    // Joining keeps a schedule that is quicker than its scan from filling the queue.
    await startScan(app, { projectId: id, trigger: 'Cron', joinWaiting: true }).catch(report);
  }
}
