// Gradle's lockfile and version catalog, and the coordinates that a build script spells out. The script is not run.
import { z } from 'zod';
import { Unreadable } from '../../report/part.ts';
import { directListing, type Entry, type Listing, type Source } from '../listing.ts';
import { lineFinder, mapOf, readToml } from './documents.ts';

const IS_FOR_TESTS = /^test|[a-z]Test|^(?:checkstyle|pmd|jacoco|spotbugs|developmentOnly)/;
const exact = (version = ''): string | null => (/^(?!latest\.)[\w.-]+$/.test(version) ? version : null);

export function readGradleLock({ text, folder }: Source): Listing {
  const entries = new Map<string, Entry>();
  for (const [index, written] of text.split('\n').entries()) {
    const line = written.trim();
    if (/^(?:$|#|empty=)/.test(line)) continue;
    const [, name, version = '', configurations = ''] = /^([^:\s]+:[^:\s]+):([^=\s]+)=(.*)$/.exec(line) ?? [];
    if (name === undefined) throw new Unreadable(`line ${index + 1} is not as Gradle writes it`);
    const development = configurations.split(',').every((one) => IS_FOR_TESTS.test(one));
    entries.set(`${index}`, { name, version, line: index + 1, development });
  }
  const covers = ['build.gradle', 'build.gradle.kts', 'gradle/libs.versions.toml'].map((name) => folder + name);
  return { entries, roots: [], covers };
}

const Version = z.union([z.string(), z.record(z.string(), z.unknown())]);
const Catalog = z.object({
  versions: mapOf(Version),
  libraries: mapOf(
    z.union([
      z.string(),
      z.object({
        module: z.string().optional(),
        group: z.string().optional(),
        name: z.string().optional(),
        version: Version.optional(),
      }),
    ]),
  ),
});

export function readVersionCatalog({ text }: Source): Listing {
  const { versions, libraries } = readToml(Catalog, text);
  const lineOf = lineFinder(
    text.replace(/^\[versions\][^[]*/m, (part) => part.replace(/.+/g, '')),
    /^\s*"?([\w.-]+)"?\s*=/,
  );
  const versionOf = (written: z.infer<typeof Version> | undefined): string | null => {
    const stated = typeof written === 'object' && typeof written.ref === 'string' ? versions[written.ref] : written;
    return exact(typeof stated === 'object' ? String(stated.strictly ?? stated.require ?? '') : stated);
  };
  return directListing(
    Object.entries(libraries).map(([alias, library]) => {
      if (typeof library === 'string') {
        const [group, artifact, version] = library.split(':');
        return { name: `${group}:${artifact}`, version: exact(version), line: lineOf(alias) };
      }
      const name = library.module ?? `${library.group}:${library.name}`;
      return { name, version: versionOf(library.version), line: lineOf(alias) };
    }),
  );
}

const CONFIGURATION = String.raw`\b(\w{0,40}(?:[iI]mplementation|[aA]pi|[cC]ompile(?:Only)?|[rR]untime(?:Only)?|[aA]nnotationProcessor)|developmentOnly|kapt)[ \t(]+`;
const COORDINATES = new RegExp(`${CONFIGURATION}["']([\\w.-]+):([\\w.-]+)(?::([^"':@]+))?`);
const NAMED = new RegExp(
  `${CONFIGURATION}group ?[:=] ?["']([\\w.-]+)["'], *name ?[:=] ?["']([\\w.-]+)["'](?:, *version ?[:=] ?["']([^"']+))?`,
);
const ASSIGNMENT = /^[ \t]*(?:(?:def|val|var|String) +|ext\.)?(\w+) *= *["']?([\w.-]+)["']?[ \t]*$/gm;

export function readGradleScript({ text, folder, read }: Source): Listing {
  const code = text.replace(/^[ \t]*(?:\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S])))/gm, (comment) =>
    comment.replace(/.+/g, ''),
  );
  const settings = [read('gradle.properties'), read(`${folder}gradle.properties`), code].join('\n');
  const variables = new Map([...settings.matchAll(ASSIGNMENT)].map(([, name, value]) => [name, value]));
  const declared = code.split('\n').flatMap((line, index) => {
    const [, configuration, group, artifact, written = ''] = COORDINATES.exec(line) ?? NAMED.exec(line) ?? [];
    if (configuration === undefined) return [];
    const version = exact(written.replace(/\$\{?(\w+)\}?/g, (whole, name) => variables.get(name) ?? whole));
    return { name: `${group}:${artifact}`, version, line: index + 1, development: IS_FOR_TESTS.test(configuration) };
  });
  // A script may name dependencies in ways that only running it would show.
  return { ...directListing(declared), isDirectOnly: /\bdependencies\s*\{/.test(code) };
}
