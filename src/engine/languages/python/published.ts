// What a distributable package offers its users: the public names of its top-level `__init__.py`.
import type { LinkContext, LinkTarget } from '../../ir/linking.ts';
import { folderOf } from './module-index.ts';

export const PROJECT_FILE = /(^|\/)pyproject\.toml$/;

export function publishedNames({ files, manifests }: LinkContext): LinkTarget[] {
  const paths = new Set(files.map(({ path }) => path));
  const isDistributed = (folder: string): boolean => {
    const beside = (name: string): string => (folder ? `${folder}/${name}` : name);
    const project = manifests.get(beside('pyproject.toml')) ?? '';
    const isApplication = paths.has(beside('manage.py')) || /Private ::|^package-mode\s*=\s*false/m.test(project);
    return !isApplication && (paths.has(beside('setup.py')) || /^\[build-system\]/m.test(project));
  };
  return files.flatMap(({ path, link }) => {
    if (!/\/__init__\.py$/.test(path) || /(^|\/)tests?\//.test(path)) return [];
    if (!isDistributed(folderOf(folderOf(path)).replace(/(^|\/)src$/, ''))) return [];
    return link.shared.filter((key) => !key.startsWith('_')).map((key) => ({ kind: 'module', path, key }) as const);
  });
}
