// The bundles folder: for each finding `ID.tar`, and `ID.json`, which records the hash that the tar must have.
import { mkdir, readdir, readFile, realpath, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { BundleManifest } from '../contract/bundle.ts';
import { ServiceError } from '../contract/errors.ts';
import { writeFileAtomic } from '../platform/atomic-file.ts';
import { codeOf } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';
import { readText } from '../platform/text.ts';
import { packUstar, type TarEntry } from './ustar.ts';

const BundleRecord = z.object({ kind: z.string(), sha256: z.string(), files: z.array(z.string()) });

export interface Bundle {
  /** What built it, such as `static`. */
  kind: string;
  manifest: BundleManifest;
  archive: Buffer;
}

const REBUILD = 'Build it again with POST /api/v1/findings/:id/repro-bundle.';

const pathOf = (root: string, findingId: string, extension: string): string =>
  join(root, `${encodeURIComponent(findingId)}.${extension}`);

export async function saveBundle(root: string, findingId: string, kind: string, entries: TarEntry[]): Promise<Bundle> {
  const archive = packUstar(entries);
  const path = pathOf(root, findingId, 'tar');
  const content = { sha256: sha256(archive), files: entries.map((entry) => entry.path).sort() };
  await mkdir(root, { recursive: true, mode: 0o700 });
  // A crash between the two writes then leaves no bundle, rather than one with the wrong hash.
  await rm(pathOf(root, findingId, 'json'), { force: true });
  await writeFileAtomic(path, archive);
  await writeFileAtomic(pathOf(root, findingId, 'json'), JSON.stringify({ kind, ...content }));
  return { kind, manifest: { finding_id: findingId, bundle_path: path, ...content }, archive };
}

/** The stored bundle, or undefined when there is none. Refuses one that was changed or leads out of the folder. */
export async function loadBundle(root: string, findingId: string): Promise<Bundle | undefined> {
  const path = pathOf(root, findingId, 'tar');
  try {
    const { kind, ...content } = parseRecord(await readText(pathOf(root, findingId, 'json')));
    const canonical = await realpath(path);
    if (dirname(canonical) !== (await realpath(root))) {
      throw new ServiceError('internal', `The bundle's path leads out of the bundles folder. ${REBUILD}`);
    }
    const archive = await readFile(canonical);
    if (sha256(archive) !== content.sha256) {
      throw new ServiceError('internal', `The bundle on disk does not match its stored sha256. ${REBUILD}`);
    }
    return { kind, manifest: { finding_id: findingId, bundle_path: path, ...content }, archive };
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export async function listBundledFindings(root: string): Promise<string[]> {
  await mkdir(root, { recursive: true, mode: 0o700 });
  return (await readdir(root)).flatMap((name) => (name.endsWith('.tar') ? decodeURIComponent(name.slice(0, -4)) : []));
}

export async function deleteBundle(root: string, findingId: string): Promise<void> {
  for (const extension of ['json', 'tar']) await rm(pathOf(root, findingId, extension), { force: true });
}

function parseRecord(text: string): z.infer<typeof BundleRecord> {
  try {
    return BundleRecord.parse(JSON.parse(text));
  } catch {
    throw new ServiceError('internal', `The bundle's record is damaged. ${REBUILD}`);
  }
}
