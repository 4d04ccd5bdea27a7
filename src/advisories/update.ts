// Downloads OSV's export, one archive for each ecosystem, and builds a new database beside the one in use.

import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';
import yauzl from 'yauzl';
import type { AdvisoryProgress } from '../contract/dependency.ts';
import { messageOf } from '../platform/errors.ts';
import type { AdvisoryFacts } from './advisory.ts';
import { DatabaseWriter, factsOf } from './database.ts';
import { ECOSYSTEMS, type Ecosystem } from './ecosystems.ts';
import { MAX_RECORD_BYTES, readOsvRecord } from './osv-record.ts';

const MAX_ARCHIVE_BYTES = 4 * 1024 ** 3;
const ABANDONED_AFTER_MS = 3_600_000;

type Report = (phase: AdvisoryProgress['phase'], done: number, total: number) => void;

/** False when the mirror has no such archive. */
async function download(url: string, path: string, dispatcher: Dispatcher, report: Report): Promise<boolean> {
  const { status, headers, body } = await fetch(url, { dispatcher });
  if (status !== 200 || !body) {
    await body?.cancel();
    if (status === 404) return false;
    throw new Error(`the server answered ${status}`);
  }
  let done = 0;
  async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      done += chunk.length;
      if (done > MAX_ARCHIVE_BYTES) throw new Error('the archive is larger than 4 GiB');
      report('download', done, Number(headers.get('content-length')));
      yield chunk;
    }
  }
  await pipeline(counted(body), createWriteStream(path));
  return true;
}

/** Gives the number of records. One that spans ecosystems is in each archive, so only this one's part is taken. */
async function readArchive(path: string, ecosystem: Ecosystem, into: DatabaseWriter, report: Report): Promise<number> {
  const zip = await yauzl.openPromise(path);
  let records = 0;
  for await (const entry of zip.eachEntry()) {
    report('read', zip.entriesRead, zip.entryCount);
    if (!entry.fileName.endsWith('.json')) continue;
    try {
      if (entry.uncompressedSize > MAX_RECORD_BYTES) throw new Error('it is too large for a record');
      const bytes = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(bytes) !== entry.crc32) throw new Error('its checksum is wrong');
      const own = readOsvRecord(bytes).filter((one) => one.ecosystem === ecosystem);
      for (const { key, advisory } of own) into.add(key, advisory);
      if (own.length > 0) records++;
    } catch (error) {
      throw new Error(`${entry.fileName} is damaged: ${messageOf(error)}`);
    }
  }
  return records;
}

/** Also removes the folders that killed updates left. */
async function makeWorkFolder(path: string): Promise<string> {
  const [folder, prefix] = [dirname(path), `${basename(path)}.update-`];
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of (await readdir(folder)).filter((one) => one.startsWith(prefix))) {
    const { mtimeMs } = await stat(join(folder, name));
    if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await rm(join(folder, name), { recursive: true, force: true });
  }
  return mkdtemp(join(folder, prefix));
}

function causeOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
  return `${messageOf(error).replace(/\.$/, '')}${cause}`;
}

/** Replaces the database at `path`, or throws and leaves it as it was. */
export async function updateAdvisories(
  path: string,
  mirror: string,
  onProgress: (progress: AdvisoryProgress) => void = () => {},
): Promise<AdvisoryFacts> {
  const before = factsOf(path);
  const work = await makeWorkFolder(path);
  const [archive, fresh] = [join(work, 'all.zip'), join(work, 'advisories.db')];
  const dispatcher = new EnvHttpProxyAgent();
  const writer = new DatabaseWriter(fresh);
  const facts: AdvisoryFacts = { updated_at: Date.now(), records: {} };
  let url = mirror;
  try {
    for (const ecosystem of ECOSYSTEMS) {
      url = `${mirror.replace(/\/+$/, '')}/${ecosystem}/all.zip`;
      const report: Report = (phase, done, total) => onProgress({ ecosystem, phase, done, total });
      const isThere = await download(url, archive, dispatcher, report);
      const records = isThere ? await readArchive(archive, ecosystem, writer, report) : 0;
      if (records > 0) facts.records[ecosystem] = records;
      else if (before?.records[ecosystem]) throw new Error('it is missing or empty, and was not before');
    }
    url = mirror;
    if (Object.keys(facts.records).length === 0) throw new Error('it has no ECOSYSTEM/all.zip with records');
    writer.finish(facts);
    await rename(fresh, path);
    return facts;
  } catch (error) {
    const kept = before ? ' The database from before stays in use.' : '';
    throw new Error(`Cannot update the advisories from ${url}: ${causeOf(error)}.${kept}`);
  } finally {
    writer.close();
    await dispatcher.destroy();
    await rm(work, { recursive: true, force: true });
  }
}
