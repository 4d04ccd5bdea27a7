// An app's `application.properties` or `application.yml`, as flat keys.
import { parseAllDocuments } from 'yaml';
import { expandAliases } from '../../../platform/yaml.ts';
import { HOLE } from '../../ir/fold.ts';
import { limits } from '../../ir/limits.ts';
import { PROPERTIES_FILE } from './manifests.ts';

export type Properties = Map<string, string>;

/** `context-path`, `contextPath` and `context_path` are one key. */
export const relaxed = (key: string): string => key.replace(/[-_]/g, '').toLowerCase();

function flatten(value: unknown, key: string, depth = 0): [string, string][] {
  if (value === null || depth > limits.nestingDepth) return [];
  if (typeof value !== 'object') return [[key, String(value)]];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, key ? `${key}.${name}` : name, depth + 1));
}

function yamlEntries(text: string): [string, string][] {
  try {
    // Later documents belong to profiles. Build tools fill `@name@` before the app reads the file.
    const [document] = parseAllDocuments(text.replace(/: @[\w.-]+@/g, ':'), { uniqueKeys: false, logLevel: 'error' });
    if (!document) return [];
    expandAliases(document, 'cut');
    return flatten(document.toJS(), '');
  } catch {
    return [];
  }
}

function propertyEntries(text: string): [string, string][] {
  return [...text.matchAll(/^[ \t]*([^\s#!=:]+)[ \t]*[=:](.*)$/gm)].map(([, key = '', value = '']) => [
    key,
    value.trim(),
  ]);
}

/** By the folder of each module that has any, with the active profiles applied. */
export function readProperties(manifests: ReadonlyMap<string, string>): Map<string, Properties> {
  const files = [...manifests].flatMap(([path, text]) => {
    const [, root, profile] = PROPERTIES_FILE.exec(path) ?? [];
    return root === undefined || root.includes('src/test/') ? [] : [{ root, profile, path, text }];
  });
  const modules = new Map<string, Properties>();
  for (const { root, profile, path, text } of files.toSorted((a, b) => Number(!b.profile) - Number(!a.profile))) {
    const properties = modules.get(root) ?? new Map<string, string>();
    const active = fillPlaceholders(properties.get('spring.profiles.active') ?? '', properties).split(',');
    if (profile && !active.some((name) => name.trim() === profile)) continue;
    const entries = path.endsWith('.properties') ? propertyEntries(text) : yamlEntries(text);
    for (const [key, value] of entries) properties.set(relaxed(key), value);
    modules.set(root, properties);
  }
  return modules;
}

/** Past either, the text is unknown. Placeholders may refer to each other without end. */
const MAX_ROUNDS = 8;
const MAX_FILLED_LENGTH = 2000;

/** Fills `${key}` and `${key:default}`, from the inside out. */
export function fillPlaceholders(text: string, properties: Properties | undefined): string {
  let filled = text;
  for (let round = 0; /\$\{[^${}]*\}/.test(filled); round++) {
    if (round === MAX_ROUNDS || filled.length > MAX_FILLED_LENGTH) return HOLE;
    filled = filled.replace(
      /\$\{([^${}:]*)(?::([^${}]*))?\}/g,
      (_, key: string, fallback: string | undefined) => properties?.get(relaxed(key)) ?? fallback ?? HOLE,
    );
  }
  return filled;
}
