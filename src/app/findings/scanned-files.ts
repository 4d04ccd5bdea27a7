import type { Finding } from '../../contract/finding.ts';
import { selectFindingRows } from '../../store/finding-rows.ts';
import { type KeptFile, selectFiles, selectRulesAndManifests } from '../../store/inventory.ts';
import { readAll } from '../../store/paging.ts';
import { readSource } from '../../store/sources.ts';
import type { App } from '../app.ts';
import { repoFolders } from '../repos.ts';

/** A repo's files as they were in the scan that gave a finding its present place and flow. */
export interface ScannedFiles {
  /** Every file that was analysed, wholly or in part. */
  sources: KeptFile[];
  manifests: KeptFile[];
  /** Null when the file was not kept, as when it was edited during the scan. */
  read(file: KeptFile): Promise<Buffer | null>;
}

export async function scannedFilesOf(app: App, finding: Finding): Promise<ScannedFiles> {
  const [row] = await selectFindingRows(app.db, [finding.id]);
  return filesOfRun(app, row?.detail_run_id ?? finding.run_id, finding.repo);
}

export async function filesOfRun(app: App, runId: string, repo: string): Promise<ScannedFiles> {
  const files = await readAll((page) => selectFiles(app.db, runId, page, repo));
  const { manifests } = await selectRulesAndManifests(app.db, runId, repo);
  return {
    sources: files.flatMap(({ path, status, sha256 }) => (status !== 'skipped' && sha256 ? { path, sha256 } : [])),
    manifests,
    read: (file) => readSource(repoFolders(app, repo).sources, file.sha256),
  };
}
