// Reads config files into keys and values. Nothing in them is expanded or run.
import type { Span } from '../ir/file.ts';
import { limits } from '../ir/limits.ts';
import { mentionsSecret } from './words.ts';

export interface ConfigEntry {
  /** Dotted, outermost first. */
  key: string;
  value: string;
  /** Of the value, inside any quotes. */
  span: Span;
}

export interface ConfigFile {
  path: string;
  entries: ConfigEntry[];
  /** Why no routes or framework settings can be read from it. */
  aliasFault?: string;
}

/** A key is judged by its end. */
const MAX_KEY_LENGTH = 200;
const below = (parent: string, name: string): string => (parent ? `${parent}.${name}` : name).slice(-MAX_KEY_LENGTH);

function entry(key: string, value: string, text: string, start: number, end: number): ConfigEntry {
  const quote = Number(/["']/.test(text.charAt(start)) && end - start > 1);
  return { key, value, span: { start: start + quote, end: end - quote } };
}

/** .env, .properties, INI and TOML. */
export function readLines(path: string, text: string): ConfigEntry[] {
  const lines = /^[ \t]*(?:export +)?([\w./@:-]{1,200}?)[ \t]*(?:=|: )[ \t]*("[^"\n]*"|'[^'\n]*'|[^\n]*)/dgm;
  return [...text.matchAll(lines)].map(({ 1: key = '', 2: written = '', indices }) => {
    const start = indices?.[2]?.[0] ?? 0;
    const isQuoted = /^(["']).*\1$/.test(written);
    const comment = isQuoted || path.endsWith('.properties') ? -1 : written.search(/\s[#;]/);
    const bare = written.slice(0, comment === -1 ? undefined : comment).trimEnd();
    return entry(key, isQuoted ? bare.slice(1, -1) : bare, text, start, start + bare.length);
  });
}

/** Leaf elements, and elements with a `name` or `key` and a `value`. */
function readXml(text: string): ConfigEntry[] {
  const leaves = /<([\w.-]+)>([^<\n]+)<\/|\b(?:name|key)="([\w.-]+)"\s+value="([^"\n]*)"/dg;
  return [...text.matchAll(leaves)].map((match) => {
    const group = match[1] === undefined ? 3 : 1;
    const [start = 0, end = 0] = match.indices?.[group + 1] ?? [];
    return { key: match[group] ?? '', value: match[group + 1] ?? '', span: { start, end } };
  });
}

/** The stack differs between threads, so it cannot be the limit. */
function checkDepth(depth: number): void {
  if (depth > limits.nestingDepth) throw new RangeError('too deep');
}

async function readJson(text: string): Promise<ConfigEntry[]> {
  const { visit } = await import('jsonc-parser');
  const entries: ConfigEntry[] = [];
  const parents: string[] = [];
  let key = '';
  let lists = 0;
  visit(text, {
    onArrayBegin: () => checkDepth(++lists + parents.length),
    onArrayEnd: () => void lists--,
    onObjectBegin: () => checkDepth(lists + parents.push(key)),
    onObjectProperty: (name) => {
      key = below(parents.at(-1) ?? '', name);
    },
    onObjectEnd: () => {
      key = parents.pop() ?? '';
    },
    onLiteralValue: (value, offset, length) =>
      void entries.push(entry(key, String(value), text, offset, offset + length)),
  });
  return entries;
}

async function readYaml(text: string): Promise<Omit<ConfigFile, 'path'>> {
  const { isMap, isScalar, isSeq, parseAllDocuments } = (await import('yaml')).default;
  const entries: ConfigEntry[] = [];
  const documents = parseAllDocuments(text, { uniqueKeys: false, schema: 'failsafe', prettyErrors: false });
  const pending: [string, unknown, number][] = documents.map(({ contents }) => ['', contents, 0]);
  for (const [key, node, depth] of pending) {
    checkDepth(depth);
    if (isSeq(node)) for (const item of node.items) pending.push([key, item, depth + 1]);
    else if (isMap(node)) {
      // Kubernetes writes a variable as `name` and `value`; Compose as the item `NAME=value`.
      const named = node.get('name');
      for (const pair of node.items) {
        const name = String(pair.key);
        pending.push([below(key, name === 'value' && typeof named === 'string' ? named : name), pair.value, depth + 1]);
      }
    } else if (isScalar(node) && node.range && !node.tag) {
      const whole = entry(key, String(node.value), text, node.range[0], node.range[1]);
      const [assigned = '', name] = /^([A-Z][A-Z\d_]*)=/.exec(whole.value) ?? [];
      const span = { start: whole.span.start + assigned.length, end: whole.span.end };
      entries.push(name ? { key: name, value: whole.value.slice(assigned.length), span } : whole);
    }
  }
  const { AliasError, expandAliases } = await import('../../platform/yaml.ts');
  try {
    for (const document of documents) expandAliases(document, 'cut');
    return { entries };
  } catch (error) {
    if (error instanceof AliasError) return { entries, aliasFault: error.message };
    throw error;
  }
}

const ANCHOR = /[\s[{,]&[^\s&]/;
/** Parsing YAML is slow, and most such files say nothing that a check reads. */
const isTelling = (text: string): boolean =>
  mentionsSecret(text) ||
  /auth|access_control|debug|ssl|tls|secure|cors|expos|stacktrace|console|algorithm/i.test(text);
/** Comments and quoted values, other than those that stand for a key: the value of `name`, and `NAME=value`. */
const NO_KEY = /^[ \t]*#.*|(?<!name["']?): (?!["'][A-Z][A-Z\d_]*=)(?:'[^'\n]*'|"[^"\n]*")/gm;
/** Code may look up any key in these. */
export const PROPERTY_FILE = /\.properties$|(^|\/)application[^/]*\.ya?ml$/;

const isWorthParsing = (path: string, yaml: string): boolean =>
  PROPERTY_FILE.test(path) || ANCHOR.test(yaml) || isTelling(yaml.replace(NO_KEY, ''));

/** Undefined when the file is nested too deeply to read. */
export async function readConfig(path: string, text: string): Promise<ConfigFile | undefined> {
  try {
    if (/\.ya?ml$/i.test(path)) {
      return { path, ...(isWorthParsing(path, text) ? await readYaml(text) : { entries: [] }) };
    }
    if (/\.json$/i.test(path)) return { path, entries: isTelling(text) ? await readJson(text) : [] };
    return { path, entries: /\.xml$/i.test(path) ? readXml(text) : readLines(path, text) };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
