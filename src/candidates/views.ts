// The views of a single-page app that write markup. The server knows none of their addresses, so they are read from the
// router's table in the source. This reads spellings, which only ever propose.
import { posix } from 'node:path';
import type { Endpoint, Flow, Input, View } from '../contract/surface.ts';
import { findRepoFiles, readRepoFile } from '../platform/repo-file.ts';
import { isParameter, segmentsOf, wordsOf } from '../platform/route-names.ts';
import type { ScannedRepo } from './repo-files.ts';
import { MARKUP_SINK } from './scripts.ts';

const CLIENT_FILE = /^(?!.*\.(spec|test|d|min)\.).*\.([jt]sx?|vue)$/;
const ROUTER_IMPORT = /from\s*["'](@angular\/(router|common)|vue-router|react-router[\w/-]*)["']/;
const HASH_ROUTING = /useHash:\s*true|HashLocation|HashHistory|HashRouter|mode:\s*["']hash["']/;
const ROUTE_PATH = /\bpath\s*[:=]\s*["']([^"'\n]{0,200})["']/g;
const LAZY_COMPONENT = /\bimport\(\s*["']([^"'\n]{1,200})["']/;
const NAMED_COMPONENT = /\b(?:[cC]omponent|element)\s*[:=][\s{(<]{0,40}([A-Z]\w*)/;
const QUERY_READ =
  /(?:queryParams|route\.query)\??(?:\.|\[["'])(?!subscribe|pipe)(\w{1,30})|(?:queryParamMap|[sS]earchParams)\.get\(\s*["'](\w{1,30})/g;
const SINK_ARGUMENT = new RegExp(`(?:${MARKUP_SINK.source})\\w*[\\s(={]{0,40}([^;\\n]{0,200})`, 'g');
const LAST_MEMBER = /\.([A-Za-z]\w*)(?![\w.([])/g;
const MAX_ROUTE_CHARS = 400;
const MAX_FILES = 3000;
const MAX_VIEWS = 20;
const MAX_INPUTS = 4;

interface ClientRoute {
  path: string;
  /** The component's module, as the table's file imports it. */
  module: string;
}

function moduleOf(entry: string, code: string): string | undefined {
  const name = NAMED_COMPONENT.exec(entry)?.[1];
  if (!name) return LAZY_COMPONENT.exec(entry)?.[1];
  const imported = new RegExp(`\\b${name}\\b[^;"']{0,200}?(?:\\bfrom|\\bimport\\()\\s*["']([^"'\\n]{1,200})["']`);
  return imported.exec(code)?.[1];
}

/** A child's path is joined to its parent's, where the table nests objects. */
export function clientRoutesOf(code: string): ClientRoute[] {
  const matches = [...code.matchAll(ROUTE_PATH)];
  let parents: { path: string; depth: number }[] = [];
  let depth = 0;
  return matches.flatMap(({ 1: own = '', index }, position) => {
    for (const character of code.slice(matches[position - 1]?.index ?? 0, index))
      depth += Number(character === '{') - Number(character === '}');
    parents = parents.filter((parent) => parent.depth < depth);
    const path = posix.join(own.startsWith('/') ? '/' : (parents.at(-1)?.path ?? '/'), own);
    const entry = code.slice(index, matches[position + 1]?.index).slice(0, MAX_ROUTE_CHARS);
    if (/\bchildren\b/.test(entry)) parents.push({ path, depth });
    const module = moduleOf(entry, code);
    return module && /^[\w/:-]+$/.test(path) ? [{ path, module }] : [];
  });
}

function fileOf(module: string, importer: string, files: string[]): string | undefined {
  const stemOf = (path: string): string => `/${path}`.replace(/(\/index)?(\.([jt]sx?|vue))?$/, '');
  if (module.startsWith('.')) {
    const stem = stemOf(posix.join(posix.dirname(importer), module));
    return files.find((file) => stemOf(file) === stem);
  }
  return files.find((file) => stemOf(file).endsWith(stemOf(module.replace(/^[@~]\//, ''))));
}

function queryNamesIn(code: string): string[] {
  return [...new Set([...code.matchAll(QUERY_READ)].map(([, member, key]) => member ?? key ?? ''))];
}

function viewOf(
  repo: ScannedRepo,
  file: string,
  code: string,
  place: Pick<View, 'origin' | 'path'>,
  topics: Set<string>,
): View {
  const inputs: Input[] = [
    ...segmentsOf(place.path)
      .filter(isParameter)
      .map((segment): Input => ({ name: segment.slice(1), location: 'path', required: true, examples: [] })),
    ...queryNamesIn(code)
      .slice(0, MAX_INPUTS)
      .map((name): Input => ({ name, location: 'query', examples: [] })),
  ];
  const lines = code.split('\n');
  const flows = repo.result.findings
    .filter(({ cap, path }) => cap === 'xss' && path === file)
    .flatMap(({ id, flow: [source] }) =>
      queryNamesIn(source?.path === file ? (lines[source.line - 1] ?? '') : '').map(
        (input): Flow => ({ findingId: id, cap: 'xss', input, location: 'query' }),
      ),
    );
  const written = [...code.matchAll(SINK_ARGUMENT)].flatMap((sink) => [...(sink.at(-1) ?? '').matchAll(LAST_MEMBER)]);
  const line = code.slice(0, code.search(MARKUP_SINK)).split('\n').length;
  return {
    ...{ ...place, method: 'GET', inputs, writes: false, traits: [], flows },
    handler: { repo: repo.name, path: file, line },
    sources: [{ source: 'SourceRoute', id: `view:${repo.name}:${file}` }],
    markupFields: [...new Set(written.map(([, field = '']) => field))],
    words: [...new Set(wordsOf(code))].filter((word) => topics.has(word) || topics.has(`${word}s`)),
  };
}

/** One view for each component that writes markup, at the first address that shows it. `base` serves the app's page. */
export async function viewsOf(repo: ScannedRepo, base: URL, endpoints: Endpoint[]): Promise<View[]> {
  const files = (await findRepoFiles(repo.root, CLIENT_FILE)).slice(0, MAX_FILES);
  const routers: [file: string, code: string][] = [];
  for (const file of files) {
    const code = (await readRepoFile(repo.root, file)) ?? '';
    if (ROUTER_IMPORT.test(code)) routers.push([file, code]);
  }
  const hash = routers.some(([, code]) => HASH_ROUTING.test(code)) ? '/#' : '';
  const prefix = base.pathname.replace(/\/$/, '') + hash;
  const topics = new Set(endpoints.flatMap(({ path }) => wordsOf(path).slice(-1)));
  const views = new Map<string, View>();
  for (const [router, table] of routers) {
    for (const { path, module } of clientRoutesOf(table)) {
      const file = fileOf(module, router, files);
      if (!file || views.has(file) || views.size >= MAX_VIEWS) continue;
      const code = (await readRepoFile(repo.root, file)) ?? '';
      if (MARKUP_SINK.test(code))
        views.set(file, viewOf(repo, file, code, { origin: base.origin, path: prefix + path }, topics));
    }
  }
  return [...views.values()];
}
