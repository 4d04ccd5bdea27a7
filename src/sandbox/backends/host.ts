// The parts of the host that an isolated command sees. Binding `/` instead would expose its files and unix sockets.
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { Confinement } from '../backend.ts';

const PROGRAM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64'];
const SYSTEM_FILES = ['/etc/alternatives', '/etc/ld.so.cache', '/etc/ssl/certs'];

const isLink = (path: string): boolean => lstatSync(path).isSymbolicLink();

/** Top-level links such as `/bin -> usr/bin`. */
export function systemLinks(): { path: string; target: string }[] {
  return PROGRAM_FOLDERS.filter((path) => existsSync(path) && isLink(path)).map((path) => ({
    path,
    target: readlinkSync(path),
  }));
}

/** The host's programs and libraries, with this Node wherever it is installed. */
export function systemPaths(): string[] {
  const paths = [
    ...PROGRAM_FOLDERS.filter((path) => existsSync(path) && !isLink(path)),
    ...SYSTEM_FILES.filter((path) => existsSync(path)),
  ];
  return isWithinAny(process.execPath, paths) ? paths : [...paths, process.execPath];
}

/** The hidden folders that would show through `visible`. */
export function pathsToMask({ hidden }: Confinement, visible: string[]): string[] {
  return hidden.map((path) => realpathSync(path)).filter((path) => isWithinAny(path, visible));
}

/** An empty root file system, for runtimes that mount onto one. */
export async function makeRoot(scratchDir: string): Promise<string> {
  const root = join(scratchDir, 'rootfs');
  await mkdir(root);
  for (const { path, target } of systemLinks()) await symlink(target, join(root, path));
  return root;
}

function isWithinAny(path: string, folders: string[]): boolean {
  return folders.some((folder) => `${path}/`.startsWith(`${folder}/`));
}
