// Functions and files that a framework runs inside a group of routes.
import { HOLE } from '../ir/fold.ts';
import { sharedFolders } from '../ir/linking.ts';
import type { Place } from '../models/place.ts';
import type { MountSpec } from '../models/schema.ts';
import type { CallSite, Fn, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { exportsOf } from '../resolve/wrapped-exports.ts';
import { pathsOfNode } from './placement.ts';

export interface Group {
  fn: Fn;
  /** Its path below the mount's prefix. */
  under: string;
}

/** What is known of a path on disk: its end, after whatever only the running app knows. A call joins its parts. */
function endsAt(resolution: Resolution, site: CallSite, place: Place | undefined): string[] {
  const { places, program } = resolution;
  const joined = (node: Node): string[] => {
    const fn = program.functionOf(node);
    const parts = fn.sites.get(node - fn.base)?.args.map((part) => pathsOfNode(resolution, part.node)[0] ?? HOLE);
    return parts ? [parts.join('/')] : [];
  };
  const isPath = (node: Node): boolean => program.graph.at(node).every(({ kind }) => kind !== 'function');
  return (place ? places.items(site, place).filter(isPath) : [])
    .flatMap((node) => (pathsOfNode(resolution, node).length > 0 ? pathsOfNode(resolution, node) : joined(node)))
    .map((path) => path.slice(path.lastIndexOf(HOLE) + 1).replace(/^(.*\.\.\/|\.?\/)|\/$/g, ''))
    .filter(Boolean);
}

function nearestTo({ fn }: CallSite, paths: string[]): string | undefined {
  const closeness = (path: string): number => sharedFolders(path, fn.file.path);
  return paths.toSorted((a, b) => closeness(b) - closeness(a) || a.length - b.length)[0];
}

function fileGroups(resolution: Resolution, site: CallSite, place: Place | undefined): Group[] {
  const { modules } = resolution.program;
  return endsAt(resolution, site, place).flatMap((end) => {
    // Folders above the file's own may be those of the running app, not the repo's.
    const last = `/${end.split('/').slice(-2).join('/')}`;
    const named = [...modules.keys()].filter((path) => `/${path}`.endsWith(last));
    const fn = modules.get(nearestTo(site, named) ?? '');
    return fn ? [{ fn, under: '' }] : [];
  });
}

/** Each file lies under the names of its folders, where `_id` is a parameter, unless it exports its own prefix. */
function folderGroups(resolution: Resolution, site: CallSite, { folder }: MountSpec): Group[] {
  const { program, members, constants } = resolution;
  const isFlat = folder?.nested && constants.at(site, folder.nested).includes(false);
  const exported = (module: Fn): string | undefined =>
    program.graph
      .at(exportsOf(program, module))
      .flatMap((exports) => members.slotsOf(exports, folder?.prefixExport ?? ''))
      .flatMap(({ stores }) => stores.flatMap((node) => constants.of(node)))
      .find((known) => typeof known === 'string');
  return endsAt(resolution, site, folder?.path).flatMap((end) => {
    const roots = [...program.modules.keys()].flatMap((path) => {
      const at = `/${path}`.indexOf(`/${end}/`);
      return at === -1 ? [] : [path.slice(0, at + end.length + 1)];
    });
    const root = nearestTo(site, roots);
    if (root === undefined) return [];
    return [...program.modules]
      .filter(([path]) => path.startsWith(root))
      .map(([path, fn]) => {
        const folders = path.slice(root.length - 1).replace(/\/[^/]*$/, '');
        return { fn, under: exported(fn) ?? (isFlat ? '' : folders.replaceAll('/_', '/:')) };
      });
  });
}

export function groupsAt(resolution: Resolution, site: CallSite, mount: MountSpec): Group[] {
  const identities = mount.encloses ? resolution.places.identities(site, mount.encloses) : [];
  return [
    ...identities.flatMap((fn) => (fn.kind === 'function' ? [{ fn, under: '' }] : [])),
    ...fileGroups(resolution, site, mount.encloses),
    ...folderGroups(resolution, site, mount),
  ];
}
