// Walks the scanned root. Every source file and every folder not entered ends up in one of the lists.
import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { codeOf } from '../../platform/errors.ts';
import { languageOf, languages } from '../languages/registry.ts';
import type { FileReport } from '../report/result.ts';
import {
  bundleKind,
  type FolderContext,
  folderKind,
  isConfigFile,
  isSkippedByName,
  LIBRARY_LENGTH,
  mayDescribeApi,
  otherLanguageOf,
} from './file-kinds.ts';
import { Scope } from './ignore-scope.ts';
import type { Base } from './options.ts';
import { isRepoFile } from './repo-file-kinds.ts';
import { type Reason, reason, unreadable, unsupported } from './skip-reasons.ts';
import { decodeSource, readHead, readInside } from './source-tree.ts';
import { NONE_TRACKED } from './tracked.ts';
import { unsavedNamesIn } from './unsaved.ts';

export interface Discovery {
  /** A forced file was asked for by name, so it is analysed even if it looks like a bundle. */
  sources: { path: string; forced: boolean }[];
  manifests: string[];
  /** Settings and keys, which the checks read. */
  configs: string[];
  /** Lockfiles, workflows and the like. */
  repoFiles: string[];
  skipped: FileReport[];
}

type Entry = Pick<Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

interface Folder {
  /** '' or ending in `/`. */
  path: string;
  entries: Entry[];
  scope: Scope;
}

export const VERSION_CONTROL = new Set(['.git', '.hg', '.svn', '.jj']);

/** Whether a file of this name can bear on a scan. One without an extension may be a script or an ignore file. */
export function mayBeRead(path: string): boolean {
  const isCode = Boolean(languageOf(path) ?? otherLanguageOf(path));
  return isCode || extname(path) === '' || isConfigFile(path) || isManifest(path) || isRepoFile(path);
}

export function skippedFile(path: string, why: Reason, head = ''): FileReport {
  const language = languageOf(path, head)?.name ?? otherLanguageOf(path, head) ?? null;
  return { path, language, status: 'skipped', reason: why, sha256: null, lines: 0 };
}

/** Only a file with no extension is opened to learn its language. */
function headOf(root: string, path: string): string {
  return extname(path) === '' && !isConfigFile(path) ? readHead(join(root, path)) : '';
}

/** Files named one by one are taken whatever the ignore files say. */
export function discoverNamed(root: string, paths: string[]): Discovery {
  const found: Discovery = { sources: [], manifests: [], configs: [], repoFiles: [], skipped: [] };
  for (const path of paths) {
    const head = headOf(root, path);
    if (isConfigFile(path)) found.configs.push(path);
    if (isRepoFile(path)) found.repoFiles.push(path);
    if (languageOf(path, head)) found.sources.push({ path, forced: true });
    else if (isManifest(path)) found.manifests.push(path);
    else if (!isConfigFile(path) && !isRepoFile(path))
      found.skipped.push(skippedFile(path, unsupported(otherLanguageOf(path, head) ?? 'this kind of file'), head));
  }
  return found;
}

export function discover(root: string, tracked = NONE_TRACKED, base?: Base): Discovery {
  const found: Discovery = { sources: [], manifests: [], configs: [], repoFiles: [], skipped: [] };
  const read = (path: string): string => decodeSource(readInside(root, path) ?? new Uint8Array());
  const submodules = new Set(
    [...read('.gitmodules').matchAll(/^[ \t]*path *= *"?([^"\n]+)/gm)].map(([, path]) => `${path?.trim()}/`),
  );
  const packages = new Set<string>();
  const pending: Folder[] = [{ path: '', entries: listFolder(root), scope: Scope.atRoot(read, tracked, base) }];

  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    const siblings = new Set(folder.entries.map(({ name }) => name));
    const scope = folder.scope.enter(folder.path, (name) => (siblings.has(name) ? read(folder.path + name) : ''));
    for (const { installs } of languages) {
      if (!installs || !siblings.has(installs.manifest)) continue;
      for (const path of installs.folders(folder.path, read(folder.path + installs.manifest))) packages.add(path);
    }
    for (const entry of folder.entries) {
      if (VERSION_CONTROL.has(entry.name)) continue;
      if (!entry.isDirectory()) {
        sortFile(found, root, folder.path + entry.name, entry, scope);
        continue;
      }
      const path = `${folder.path}${entry.name}/`;
      const context = { name: entry.name, parentName: basename(folder.path), siblings, isPackage: packages.has(path) };
      const entries = openFolder(root, path, scope, context);
      if (!Array.isArray(entries)) found.skipped.push(skippedFile(path, entries));
      else if (entries.length === 0 && submodules.has(path)) found.skipped.push(skippedFile(path, reason('submodule')));
      else pending.push({ path, entries, scope });
    }
  }
  for (const path of leftOffDisk(root, tracked.sparse)) found.skipped.push(skippedFile(path, reason('sparse')));
  return found;
}

/** The outermost missing folder of each file, or else the file itself. */
function leftOffDisk(root: string, sparse: string[]): Set<string> {
  const onDisk = new Map<string, boolean>();
  const isMissing = (path: string): boolean => {
    if (!onDisk.has(path)) onDisk.set(path, existsSync(join(root, path)));
    return !onDisk.get(path);
  };
  const isWanted = (path: string): boolean =>
    Boolean(languageOf(path) ?? otherLanguageOf(path)) || isConfigFile(path) || isManifest(path);
  const stepsTo = (path: string): string[] => [...path.matchAll(/\/|$/g)].map(({ index }) => path.slice(0, index + 1));
  return new Set(sparse.filter(isWanted).flatMap((path) => stepsTo(path).find(isMissing) ?? []));
}

function listFolder(path: string): Entry[] {
  const entries: Entry[] = readdirSync(path, { withFileTypes: true });
  const neverSaved = unsavedNamesIn(resolve(path)).filter((name) => !entries.some((entry) => entry.name === name));
  const asFile = { isFile: () => true, isDirectory: () => false, isSymbolicLink: () => false };
  return [...entries, ...neverSaved.map((name) => ({ name, ...asFile }))];
}

/** Python takes a folder for a virtual environment only if this file names its `home`. */
function isVirtualEnv(root: string, path: string): boolean {
  return /^\s*home\s*=/im.test(decodeSource(readInside(root, `${path}pyvenv.cfg`) ?? new Uint8Array()));
}

function openFolder(
  root: string,
  path: string,
  scope: Scope,
  context: Omit<FolderContext, 'children'>,
): Entry[] | Reason {
  const verdict = scope.verdict(path);
  if (verdict !== null && verdict !== 'forced') return reason(verdict);
  try {
    const entries = listFolder(join(root, path));
    if (verdict === 'forced' || (scope.isOwnCode(path) && !isSkippedByName(context.name))) return entries;
    const children = new Set(entries.map(({ name }) => name));
    const kind = folderKind({
      ...context,
      children,
      isVirtualEnv: children.has('pyvenv.cfg') && isVirtualEnv(root, path),
    });
    return kind ? reason(kind) : entries;
  } catch (error) {
    return unreadable(codeOf(error));
  }
}

function isManifest(path: string): boolean {
  return mayDescribeApi(path) || languages.some(({ manifests }) => manifests?.test(path));
}

function isLinkToCode(root: string, path: string): boolean {
  try {
    return statSync(join(root, path)).isDirectory();
  } catch {
    return extname(path) === '';
  }
}

/** A name or a comment is enough to pass for a bundle, so a change must not bring in a script that way. */
function isSmallBundle(root: string, path: string): boolean {
  const text = decodeSource(readInside(root, path) ?? new Uint8Array());
  return text.length <= LIBRARY_LENGTH && bundleKind(path, text) !== null;
}

function sortFile(found: Discovery, root: string, path: string, entry: Entry, scope: Scope): void {
  const head = entry.isFile() ? headOf(root, path) : '';
  const supported = languageOf(path, head) !== undefined;
  const otherLanguage = supported ? undefined : otherLanguageOf(path, head);
  const holdsCode = supported || otherLanguage !== undefined || (entry.isSymbolicLink() && isLinkToCode(root, path));
  const manifest = entry.isFile() && isManifest(path);
  const config = entry.isFile() && isConfigFile(path);
  const repoFile = isRepoFile(path);
  if (!holdsCode && !manifest && !config && !repoFile) return;
  const verdict = scope.verdict(path);
  if (verdict !== null && verdict !== 'forced') {
    if (holdsCode || config || repoFile || mayDescribeApi(path))
      found.skipped.push(skippedFile(path, reason(verdict), head));
    return;
  }
  if (manifest) found.manifests.push(path);
  if (config) found.configs.push(path);
  if (repoFile) found.repoFiles.push(path);
  if (!holdsCode) return;
  if (entry.isSymbolicLink()) found.skipped.push(skippedFile(path, reason('symlink')));
  else if (otherLanguage) found.skipped.push(skippedFile(path, unsupported(otherLanguage), head));
  else {
    const isOwn = scope.wasReadAtBase(path) || (scope.isOwnCode(path) && isSmallBundle(root, path));
    found.sources.push({ path, forced: verdict === 'forced' || isOwn });
  }
}
