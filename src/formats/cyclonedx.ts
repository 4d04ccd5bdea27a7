// A software bill of materials, as CycloneDX 1.6.
import { randomUUID } from 'node:crypto';
import { PackageURL } from 'packageurl-js';
import type { Dependency, Ecosystem } from '../contract/dependency.ts';
import { groupBy } from '../platform/batches.ts';
import { version as toolVersion } from '../platform/package-files.ts';

type Listed = Omit<Dependency, 'repo'>;
type Identity = Pick<Listed, 'ecosystem' | 'name' | 'version'>;

const PURL_TYPES: Record<Ecosystem, string> = {
  npm: 'npm',
  PyPI: 'pypi',
  Go: 'golang',
  Packagist: 'composer',
  Maven: 'maven',
};

function partsOf({ ecosystem, name }: Identity): { group?: string; name: string } {
  const at = name.lastIndexOf(ecosystem === 'Maven' ? ':' : '/');
  return at > 0 ? { group: name.slice(0, at), name: name.slice(at + 1) } : { name };
}

/** Undefined for a name or version that the package's own registry would refuse. */
function purlOf(one: Identity): string | undefined {
  const { group, name } = partsOf(one);
  try {
    const purl = new PackageURL(PURL_TYPES[one.ecosystem], group, name, one.version, undefined, undefined);
    // The library folds npm's names to lower case, but `JSONStream` and `jsonstream` are two packages.
    return (one.ecosystem === 'npm' ? Object.assign(purl, { name }) : purl).toString();
  } catch {
    return undefined;
  }
}

const referenceOf = ({ ecosystem, name, version }: Identity): string => `${ecosystem}:${name}@${version}`;

function componentOf(copies: Listed[]): object {
  const first = copies[0] as Listed;
  return {
    type: 'library',
    'bom-ref': referenceOf(first),
    ...(first.ecosystem === 'Go' ? { name: first.name } : partsOf(first)),
    version: first.version,
    scope: copies.every(({ development }) => development) ? 'excluded' : 'required',
    purl: purlOf(first),
    evidence: { occurrences: copies.map(({ path, line }) => ({ location: path, line })) },
  };
}

/** `gaps` are sentences on what the list of packages lacks. */
export function toCycloneDx(name: string, packages: Listed[], gaps: string[]): object {
  const byReference = groupBy(packages, referenceOf);
  const references = [...byReference.keys()].sort();
  const direct = new Set(packages.filter(({ workspaces }) => workspaces.length > 0).map(referenceOf));
  const needsOf = (copies: Listed[]): string[] =>
    [...new Set(copies.flatMap(({ ecosystem, depends_on }) => depends_on.map((label) => `${ecosystem}:${label}`)))]
      .filter((reference) => byReference.has(reference))
      .sort();
  const graph = references.map((ref) => ({ ref, dependsOn: needsOf(byReference.get(ref) ?? []) }));
  return {
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: `urn:uuid:${randomUUID()}`,
    version: 1,
    metadata: {
      timestamp: new Date().toISOString(),
      tools: { components: [{ type: 'application', name: 'assayer', version: toolVersion }] },
      component: { type: 'application', 'bom-ref': 'root', name },
      properties: gaps.map((value) => ({ name: 'assayer:gap', value })),
    },
    components: references.map((reference) => componentOf(byReference.get(reference) ?? [])),
    // An empty list would claim that a package needs nothing, which not every lockfile tells.
    dependencies: [{ ref: 'root', dependsOn: [...direct].sort() }, ...graph].filter(
      ({ dependsOn }) => dependsOn.length > 0,
    ),
    compositions: [{ aggregate: gaps.length > 0 ? 'incomplete' : 'unknown', assemblies: ['root'] }],
  };
}
