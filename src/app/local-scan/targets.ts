// Turns the paths on a command line into repos to scan.
import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, normalize, relative, sep } from 'node:path';
import { codeOf } from '../../platform/errors.ts';

export interface Target {
  name: string;
  /** Absolute, without links. */
  root: string;
  /** As the user would type it. */
  shownRoot: string;
  /** Set when files were named rather than a folder. */
  files?: string[];
}

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch (error) {
    throw new Error(`Cannot scan ${path}: ${codeOf(error) === 'ENOENT' ? 'no such file or folder' : codeOf(error)}.`);
  }
}

/** Each folder is a repo. Files named one by one are one more, rooted at the folder that holds them all. */
export function resolveTargets(paths: string[]): Target[] {
  const typedByReal = new Map(paths.map((path) => [realPathOf(path), path]));
  const folders = [...typedByReal].filter(([real]) => statSync(real).isDirectory());
  const files = [...typedByReal.keys()].filter((real) => !statSync(real).isDirectory());
  const targets: Omit<Target, 'name'>[] = folders.map(([root, typed]) => ({
    root,
    shownRoot: withSlashes(normalize(typed)).replace(/(?<=.)\/$/, ''),
  }));
  if (files[0] !== undefined) {
    let root = dirname(files[0]);
    while (files.some((file) => !isInside(root, file)) && root !== dirname(root)) root = dirname(root);
    const shownRoot = withSlashes(isInside(process.cwd(), root) ? relative(process.cwd(), root) || '.' : root);
    targets.push({ root, shownRoot, files: files.map((file) => withSlashes(relative(root, file))) });
  }
  const names = new Set<string>();
  return targets.map((target) => {
    const base = basename(target.root) || 'root';
    let name = base;
    for (let copy = 2; names.has(name); copy++) name = `${base}-${copy}`;
    names.add(name);
    return { ...target, name };
  });
}
