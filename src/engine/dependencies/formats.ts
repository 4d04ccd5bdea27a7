// The files that list dependencies. Discovery loads this, so a reader is loaded only when its file is read.
import type { Ecosystem } from '../../advisories/ecosystems.ts';
import type { Reader } from './listing.ts';

export interface Format {
  pattern: RegExp;
  /** These two are absent for a format that is known and not read. */
  ecosystem?: Ecosystem;
  load?: () => Promise<Reader>;
}

const named = (name: RegExp): RegExp => new RegExp(`(?:^|/)(?:${name.source})$`);
const format = (ecosystem: Ecosystem, name: RegExp, load: Format['load']): Format => ({
  ecosystem,
  pattern: named(name),
  load,
});

/** Each comes before the files that it may speak for. */
export const FORMATS: Format[] = [
  format('npm', /package-lock\.json|npm-shrinkwrap\.json/, async () => (await import('./readers/npm.ts')).readNpmLock),
  format('npm', /pnpm-lock\.yaml/, async () => (await import('./readers/pnpm.ts')).readPnpmLock),
  format('npm', /yarn\.lock/, async () => (await import('./readers/yarn.ts')).readYarnLock),
  format('npm', /package\.json/, async () => (await import('./readers/package-json.ts')).readPackageJson),
  format('PyPI', /poetry\.lock/, async () => (await import('./readers/python-locks.ts')).readPoetryLock),
  format('PyPI', /uv\.lock/, async () => (await import('./readers/python-locks.ts')).readUvLock),
  format('PyPI', /Pipfile\.lock/, async () => (await import('./readers/python-locks.ts')).readPipfileLock),
  format(
    'PyPI',
    /[^/]{0,80}requirements[^/]{0,80}\.txt|requirements\/[^/]+\.txt/,
    async () => (await import('./readers/python-manifests.ts')).readRequirements,
  ),
  format('PyPI', /pyproject\.toml/, async () => (await import('./readers/python-manifests.ts')).readPyproject),
  format('Go', /go\.mod/, async () => (await import('./readers/go.ts')).readGoMod),
  format('Packagist', /composer\.lock/, async () => (await import('./readers/composer.ts')).readComposerLock),
  format('Packagist', /composer\.json/, async () => (await import('./readers/composer.ts')).readComposerJson),
  format('Maven', /pom\.xml/, async () => (await import('./readers/maven.ts')).readPom),
  format('Maven', /gradle\.lockfile/, async () => (await import('./readers/gradle.ts')).readGradleLock),
  format('Maven', /[^/]+\.versions\.toml/, async () => (await import('./readers/gradle.ts')).readVersionCatalog),
  format('Maven', /build\.gradle(?:\.kts)?/, async () => (await import('./readers/gradle.ts')).readGradleScript),
  {
    pattern: named(
      /(?:bun|deno|pdm|Cargo|Gemfile|mix|pubspec)\.lock|bun\.lockb|pylock\.toml|packages\.lock\.json|Pipfile|setup\.py/,
    ),
  },
];

const ANY_FORMAT = new RegExp(FORMATS.map(({ pattern }) => pattern.source).join('|'));

export const listsDependencies = (path: string): boolean => ANY_FORMAT.test(path);
