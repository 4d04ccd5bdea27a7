// Walks the scanned root. Every source file and every folder not entered ends up in one of the lists.

import { type Dirent, readdirSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { codeOf } from '../../platform/errors.ts';
import { installedPackages } from '../languages/php/composer.ts';
import { languageOf, languages } from '../languages/registry.ts';
import type { FileReport } from '../report/result.ts';
import { type FolderContext, folderKind, isConfigFile, mayDescribeApi, otherLanguageOf } from './file-kinds.ts';
import { extendIgnoreRules, type IgnoreRules, ignoreVerdict, noIgnoreRules } from './ignore-rules.ts';
import { isRepoFile } from './repo-file-kinds.ts';
import { type Reason, reason, unreadable, unsupported } from './skip-reasons.ts';
import { decodeSource, readHead, readInside } from './source-tree.ts';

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

interface Folder {
  /** '' or ending in `/`. */
  path: string;
  entries: Dirent[];
  rules: IgnoreRules;
}

const VERSION_CONTROL = new Set(['.git', '.hg', '.svn', '.jj']);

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

export function discover(root: string): Discovery {
  const found: Discovery = { sources: [], manifests: [], configs: [], repoFiles: [], skipped: [] };
  const read = (path: string): string => decodeSource(readInside(root, path) ?? new Uint8Array());
  const submodules = new Set(
    [...read('.gitmodules').matchAll(/^[ \t]*path *= *"?([^"\n]+)/gm)].map(([, path]) => `${path?.trim()}/`),
  );
  const excluded = extendIgnoreRules(noIgnoreRules(), '', read('.git/info/exclude'), '');
  let index: Buffer | null | undefined;
  const isTracked = (path: string): boolean => {
    if (index === undefined) index = readInside(root, '.git/index');
    return isInIndex(index, path);
  };
  const packages = new Set<string>();
  const pending: Folder[] = [{ path: '', entries: listFolder(root), rules: excluded }];

  for (let folder = pending.pop(); folder; folder = pending.pop()) {
    const siblings = new Set(folder.entries.map(({ name }) => name));
    const [gitText = '', ownText = ''] = ['.gitignore', '.assayerignore'].map((name) =>
      siblings.has(name) ? read(folder.path + name) : '',
    );
    const rules = extendIgnoreRules(folder.rules, folder.path, gitText, ownText);
    if (siblings.has('composer.json'))
      for (const path of installedPackages(folder.path, read(`${folder.path}composer.json`))) packages.add(path);
    for (const entry of folder.entries) {
      if (VERSION_CONTROL.has(entry.name)) continue;
      if (!entry.isDirectory()) {
        sortFile(found, root, folder.path + entry.name, entry, rules, isTracked);
        continue;
      }
      const path = `${folder.path}${entry.name}/`;
      const context = { name: entry.name, parentName: basename(folder.path), siblings, isPackage: packages.has(path) };
      const entries = openFolder(root, path, rules, context);
      if (!Array.isArray(entries)) found.skipped.push(skippedFile(path, entries));
      else if (entries.length === 0 && submodules.has(path)) found.skipped.push(skippedFile(path, reason('submodule')));
      else pending.push({ path, entries, rules });
    }
  }
  return found;
}

function listFolder(path: string): Dirent[] {
  return readdirSync(path, { withFileTypes: true });
}

function openFolder(
  root: string,
  path: string,
  rules: IgnoreRules,
  context: Omit<FolderContext, 'children'>,
): Dirent[] | Reason {
  const verdict = ignoreVerdict(rules, path);
  if (verdict !== null && verdict !== 'forced') return reason(verdict);
  try {
    const entries = listFolder(join(root, path));
    const kind =
      verdict === 'forced' ? null : folderKind({ ...context, children: new Set(entries.map(({ name }) => name)) });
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

/** An entry of git's index, in versions 2 and 3, ends in its path's length, the path and a zero. */
function isInIndex(index: Buffer | null, path: string): boolean {
  const name = Buffer.from(path);
  return index?.includes(Buffer.concat([Buffer.of(name.length % 256), name, Buffer.of(0)])) ?? false;
}

function sortFile(
  found: Discovery,
  root: string,
  path: string,
  entry: Dirent,
  rules: IgnoreRules,
  isTracked: (path: string) => boolean,
): void {
  const head = entry.isFile() ? headOf(root, path) : '';
  const supported = languageOf(path, head) !== undefined;
  const otherLanguage = supported ? undefined : otherLanguageOf(path, head);
  const holdsCode = supported || otherLanguage !== undefined || (entry.isSymbolicLink() && isLinkToCode(root, path));
  const manifest = entry.isFile() && isManifest(path);
  const config = entry.isFile() && isConfigFile(path);
  const repoFile = isRepoFile(path);
  if (!holdsCode && !manifest && !config && !repoFile) return;
  const verdict = ignoreVerdict(rules, path);
  const ignored = verdict !== null && verdict !== 'forced';
  if (manifest && !ignored) found.manifests.push(path);
  // A secret that was committed before its file was ignored is still in the repo.
  const isInRepo = (config || repoFile) && (!ignored || (verdict === 'gitignored' && isTracked(path)));
  if (config && isInRepo) found.configs.push(path);
  if (repoFile && isInRepo) found.repoFiles.push(path);
  else if (repoFile && !holdsCode && verdict === 'assayerignored')
    found.skipped.push(skippedFile(path, reason(verdict)));
  if (!holdsCode) return;
  if (ignored) found.skipped.push(skippedFile(path, reason(verdict), head));
  else if (entry.isSymbolicLink()) found.skipped.push(skippedFile(path, reason('symlink')));
  else if (otherLanguage) found.skipped.push(skippedFile(path, unsupported(otherLanguage), head));
  else found.sources.push({ path, forced: verdict === 'forced' });
}
