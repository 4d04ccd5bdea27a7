import { ServiceError } from '../../contract/errors.ts';
import type { Finding } from '../../contract/finding.ts';
import { startChild } from '../../platform/child.ts';
import { packageFile } from '../../platform/package-files.ts';
import { makeTempFolder } from '../../platform/temp-folder.ts';
import type { TarEntry } from '../../repro/ustar.ts';
import { selectFindingRows } from '../../store/finding-rows.ts';
import { selectLastScanId } from '../../store/runs.ts';
import type { App } from '../app.ts';
import { filesOfRun, scannedFilesOf } from '../findings/scanned-files.ts';
import { modelDirsOf } from '../model-dirs.ts';
import { repoFolders } from '../repos.ts';
import type { AssemblyJob } from './assemble.ts';
import type { AssemblyReply } from './assemble-bundle.entry.ts';
import type { BundleKind } from './bundle-kind.ts';

/** For a finding that is gone, the run that shows the code as it is now. */
async function laterRunOf(app: App, finding: Finding): Promise<string | undefined> {
  const [row] = await selectFindingRows(app.db, [finding.id]);
  return row?.gone ? selectLastScanId(app.db, finding.repo) : undefined;
}

/** The source files, for Assayer to analyse again. */
export const staticKind: BundleKind = {
  name: 'static',
  appliesTo: (_app, finding) => finding.origin === 'Static' && !finding.dependency && !finding.commit,
  basis: async (app, finding) => [finding.run_id, await laterRunOf(app, finding)],
  async entries(app, finding) {
    const { sources, manifests } = await scannedFilesOf(app, finding);
    const [row] = await selectFindingRows(app.db, [finding.id]);
    const laterRun = await laterRunOf(app, finding);
    const later = laterRun === undefined ? undefined : await filesOfRun(app, laterRun, finding.repo);
    const scratch = await makeTempFolder('bundle');
    try {
      return await assembleInChild(app, {
        finding,
        finderId: row?.finder_id ?? finding.id,
        sources,
        manifests,
        later: later && { sources: later.sources, manifests: later.manifests },
        sourcesDir: repoFolders(app, finding.repo).sources,
        ...(await modelDirsOf(app, finding.project_id)),
        scratchDir: scratch.path,
      });
    } finally {
      await scratch.remove();
    }
  },
};

async function assembleInChild(app: App, job: AssemblyJob): Promise<TarEntry[]> {
  const child = startChild(process.execPath, [packageFile('dist/assemble-bundle.js')], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    signal: app.closing,
    timeoutMs: app.config.run.scan_timeout_seconds * 1000,
  });
  const replies: AssemblyReply[] = [];
  child.process.on('message', (reply: AssemblyReply) => {
    replies.push(reply);
    child.kill();
  });
  if (child.process.connected) child.process.send(job, () => {});
  const { timedOut, signal, exitCode } = await child.exited;
  app.closing.throwIfAborted();

  const died = timedOut ? 'It passed [run] scan_timeout_seconds.' : `Its process died (${signal ?? exitCode}).`;
  const [reply = { failure: died }] = replies;
  if ('entries' in reply) return reply.entries;
  throw new ServiceError('internal', `The bundle could not be built. ${reply.failure}`);
}
