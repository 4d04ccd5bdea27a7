// Made-up advisories in the OSV format, as a folder or on a mirror on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { afterEachFile } from './after-file.ts';
import { makeFolder } from './folders.ts';

/** Affects every version before `fixed`. */
export function advisory(id: string, ecosystem: string, name: string, fixed?: string, rest = {}, affected = {}) {
  const ranges = [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, ...(fixed ? [{ fixed }] : [])] }];
  const base = {
    id,
    modified: '2030-01-01T00:00:00Z',
    summary: 'Slow pattern',
    database_specific: { severity: 'HIGH' },
  };
  return { ...base, affected: [{ package: { ecosystem, name }, ranges, ...affected }], ...rest };
}

type OsvRecord = ReturnType<typeof advisory>;

export const advisoryFolder = (...records: OsvRecord[]): string =>
  makeFolder(Object.fromEntries(records.map((record) => [`${record.id}.json`, JSON.stringify(record)])));

export function archiveOf(records: OsvRecord[], compress = true): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const record of records) zip.addBuffer(Buffer.from(JSON.stringify(record)), `${record.id}.json`, { compress });
  zip.end();
  return buffer(zip.outputStream);
}

/** Serves `archives` by ecosystem. With `cutAt`, the connection ends after that many bytes. */
export async function startMirror() {
  const mirror = { url: '', archives: {} as Record<string, Buffer>, cutAt: 0, requests: [] as string[] };
  const server = createServer(({ url = '' }, response) => {
    mirror.requests.push(url);
    const archive = mirror.archives[/^\/(\w+)\/all\.zip$/.exec(url)?.[1] ?? ''];
    if (!archive) return void response.writeHead(404).end();
    response.writeHead(200, { 'content-length': archive.length });
    if (mirror.cutAt) response.write(archive.subarray(0, mirror.cutAt), () => response.destroy());
    else response.end(archive);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterEachFile(() => {
    server.close();
    server.closeAllConnections();
  });
  mirror.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return mirror;
}

/** A package-lock.json with these direct dependencies. */
export function npmLock(dependencies: Record<string, string>): string {
  const installed = Object.entries(dependencies).map(([name, version]) => [`node_modules/${name}`, { version }]);
  return JSON.stringify(
    { lockfileVersion: 3, packages: { '': { dependencies }, ...Object.fromEntries(installed) } },
    null,
    2,
  );
}
