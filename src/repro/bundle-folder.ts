// The bundles folder: `REPO/ID.tar` for a finding, and `REPO/ID.json`, which records the hash that the tar must have.
import { mkdir, readFile, realpath, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { z } from 'zod';
import type { BundleManifest } from '../contract/bundle.ts';
import { ServiceError } from '../contract/errors.ts';
import type { Finding } from '../contract/finding.ts';
import { writeFileAtomic } from '../platform/atomic-file.ts';
import { codeOf } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import { readText } from '../platform/text.ts';
import { packUstar, type TarEntry } from './ustar.ts';

const BundleRecord = z.object({
  kind: z.string(),
  basis: z.string().optional(),
  sha256: z.string(),
  files: z.array(z.string()),
});

export interface Bundle {
  /** What built it, such as `static`. */
  kind: string;
  /** A hash of what it was built from. */
  basis?: string;
  manifest: BundleManifest;
  archive: Buffer;
}

const REBUILD = 'Build it again with POST /api/v1/findings/:id/repro-bundle.';

type Owner = Pick<Finding, 'id' | 'repo'>;

const pathOf = (root: string, { id, repo }: Owner, extension: string): string =>
  join(root, repo, `${encodeURIComponent(id)}.${extension}`);

export async function saveBundle(
  root: string,
  finding: Owner,
  kind: string,
  entries: TarEntry[],
  basis?: string,
): Promise<Bundle> {
  const archive = packUstar(entries);
  const path = pathOf(root, finding, 'tar');
  const content = { sha256: sha256(archive), files: entries.map((entry) => entry.path).sort() };
  await mkdir(join(root, finding.repo), { recursive: true, mode: 0o700 });
  await resolveWithin(root, join(root, finding.repo));
  // A crash between the two writes then leaves no bundle, rather than one with the wrong hash.
  await rm(pathOf(root, finding, 'json'), { force: true });
  await writeFileAtomic(path, archive);
  await writeFileAtomic(pathOf(root, finding, 'json'), JSON.stringify({ kind, basis, ...content }));
  return { kind, basis, manifest: { finding_id: finding.id, bundle_path: path, ...content }, archive };
}

/** The stored bundle, or undefined when there is none. Refuses one that was changed or leads out of the folder. */
export async function loadBundle(root: string, finding: Owner): Promise<Bundle | undefined> {
  const path = pathOf(root, finding, 'tar');
  try {
    const { kind, basis, ...content } = parseRecord(await readText(pathOf(root, finding, 'json')));
    const archive = await readFile(await resolveWithin(root, path));
    if (sha256(archive) !== content.sha256) {
      throw new ServiceError('internal', `The bundle on disk does not match its stored sha256. ${REBUILD}`);
    }
    return { kind, basis, manifest: { finding_id: finding.id, bundle_path: path, ...content }, archive };
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

async function resolveWithin(root: string, path: string): Promise<string> {
  const canonical = await realpath(path);
  if ((canonical + sep).startsWith((await realpath(root)) + sep)) return canonical;
  throw new ServiceError('internal', `${path} leads out of the bundles folder. Remove that link.`);
}

function parseRecord(text: string): z.infer<typeof BundleRecord> {
  try {
    return BundleRecord.parse(JSON.parse(text));
  } catch {
    throw new ServiceError('internal', `The bundle's record is damaged. ${REBUILD}`);
  }
}
