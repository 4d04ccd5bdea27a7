// Each ecosystem's order of versions.
import pep440 from '@renovatebot/pep440';
import semver from 'semver';
import type { Ecosystem } from '../ecosystems.ts';
import { compareComposer, isComposerRelease } from './composer.ts';
import { compareMaven } from './maven.ts';

export interface VersionOrder {
  /** False for what has no place in the order, such as a branch or a URL. */
  has(version: string): boolean;
  compare(left: string, right: string): number;
}

/** Advisories also write `2.0` for `2.0.0`. */
const toSemver = (version: string): semver.SemVer | null =>
  semver.parse(version, { loose: true }) ?? (/^v?\d+(\.\d+)?$/.test(version) ? semver.coerce(version) : null);

const semantic: VersionOrder = {
  has: (version) => toSemver(version) !== null,
  compare: (left, right) => semver.compare(toSemver(left) ?? '0.0.0', toSemver(right) ?? '0.0.0', { loose: true }),
};

export const versionOrders: Record<Ecosystem, VersionOrder> = {
  npm: semantic,
  Go: semantic,
  PyPI: { has: (version) => pep440.valid(version) !== null, compare: pep440.compare },
  Packagist: { has: isComposerRelease, compare: compareComposer },
  Maven: { has: (version) => /^[\w.+-]{1,200}$/.test(version), compare: compareMaven },
};
