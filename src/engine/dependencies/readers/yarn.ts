// yarn.lock, of Yarn 1 and later. It does not say what is direct or for development; the package.json files do.
import { posix } from 'node:path';
import { parseSyml } from '@yarnpkg/parsers';
import ignore from 'ignore';
import { z } from 'zod';
import { Unreadable } from '../../report/part.ts';
import type { Entry, Listing, Source } from '../listing.ts';
import { checked, Ranges } from './documents.ts';
import { declarationsOf, IS_LOCAL, manifestAt, unaliased } from './package-json.ts';

const Lock = z.record(
  z.string(),
  z.object({
    version: z.string(),
    resolution: z.string().optional(),
    dependencies: Ranges,
    optionalDependencies: Ranges,
  }),
);

function parse(text: string): unknown {
  try {
    return parseSyml(text);
  } catch (error) {
    const { mark, location } = error as { mark?: { line: number }; location?: { start: { line: number } } };
    throw new Unreadable(`it is not a valid Yarn lockfile, from line ${location?.start.line ?? (mark?.line ?? 0) + 1}`);
  }
}

function split(descriptor: string): [name: string, range: string] {
  const at = descriptor.indexOf('@', 1);
  return at < 0 ? [descriptor, ''] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

function descriptorLines(text: string): Map<string, number> {
  const descriptorsOn = (line: string): string[] =>
    /^[^\s#]/.test(line) ? line.replace(/"|:$/g, '').split(/, */) : [];
  return new Map(text.split('\n').flatMap((line, index) => descriptorsOn(line).map((one) => [one, index + 1])));
}

/** The folders of the workspaces, from the lockfile's. */
function workspacesOf(source: Source): string[] {
  const { workspaces } = manifestAt(source, `${source.folder}package.json`);
  const globs = (Array.isArray(workspaces) ? workspaces : workspaces.packages).map((glob) =>
    glob.replace(/^(!?)(?:\.\/)?(.*?)\/?$/, '$1/$2/package.json'),
  );
  const matcher = ignore({ ignorecase: false }).add(globs);
  const below = source.paths
    .filter((path) => path.startsWith(source.folder))
    .map((path) => path.slice(source.folder.length));
  return [...new Set(['.', ...below.filter((path) => matcher.ignores(path)).map(posix.dirname)])];
}

export function readYarnLock(source: Source): Listing {
  const { __metadata, ...lock } = checked(Lock, parse(source.text));
  const lineOf = descriptorLines(source.text);
  const keys = new Map<string, string>();
  const byName = new Map<string, string | null>();
  for (const key of Object.keys(lock)) {
    for (const descriptor of key.split(/, */)) keys.set(descriptor, key);
    const [name] = split(key);
    if (!key.includes('@patch:')) byName.set(name, byName.has(name) ? null : key);
  }
  // Under `resolutions`, the range that was asked for is not in the lockfile.
  const keyOf = (name: string, range: string): string | [] =>
    keys.get(`${name}@${range}`) ?? keys.get(`${name}@npm:${range}`) ?? byName.get(name) ?? [];

  const entries = new Map<string, Entry>();
  for (const [key, { version, resolution, dependencies, optionalDependencies }] of Object.entries(lock)) {
    const [first = ''] = key.split(/, */);
    const [name, range] = unaliased(...split(resolution ?? first));
    if (range.startsWith('workspace:')) continue;
    const needs = Object.entries({ ...dependencies, ...optionalDependencies }).flatMap((need) => keyOf(...need));
    entries.set(key, { name, version: IS_LOCAL.test(range) ? null : version, line: lineOf.get(first) ?? 1, needs });
  }
  const manifests = workspacesOf(source).map((workspace) => ({
    workspace,
    path: posix.join(source.folder, workspace, 'package.json'),
  }));
  const roots = manifests.flatMap(({ workspace, path }) =>
    declarationsOf(manifestAt(source, path)).flatMap(({ name, range, development }) =>
      [keyOf(name, range)].flat().map((key) => ({ key, development, workspace })),
    ),
  );
  return { entries, roots, covers: manifests.map(({ path }) => path) };
}
