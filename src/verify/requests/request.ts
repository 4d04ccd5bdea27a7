// Turns an endpoint and the values of its inputs into bytes.
import { ANY_PARAMETER, type Endpoint, type Input, type Json, WHOLE_BODY } from '../../contract/surface.ts';
import { GRAPHQL_HEADERS } from '../../platform/graphql-http.ts';
import { isReadMethod, servedPath } from '../../platform/route-names.ts';
import type { TargetRequest } from '../../target/transport.ts';
import { newMarker } from '../probes/marker.ts';
import type { JsonRecord } from './json.ts';

export const UPLOAD_NAME = 'assayer.txt';

/** An input with the value to send. A file's value is its content, or `{ filename, content }`. */
export type Assignment = [input: Pick<Input, 'name' | 'location'>, value: Json];

/** The assignments, with each of `changes` replacing the one for its input, or added. */
export function withValues(assignments: Assignment[], ...changes: Assignment[]): Assignment[] {
  const slot = ([{ name, location }]: Assignment): string => `${location === 'form' ? 'body' : location} ${name}`;
  return [...new Map([...assignments, ...changes].map((assignment) => [slot(assignment), assignment])).values()];
}

/** The values for the first inputs of an endpoint's path, by position: each route may name them otherwise. */
export function inPathOf({ inputs }: Endpoint, values: Json[]): Assignment[] {
  const inPath = inputs.filter(({ location }) => location === 'path').slice(0, values.length);
  return inPath.map((input, index) => [input, values[index] ?? '']);
}

export function textOfValue(value: Json): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Objects become `name[key]`, as the common query parsers read them. */
function pairsOf(name: string, value: Json): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[name, textOfValue(value)]];
  return Object.entries(value).flatMap(([key, item]) => pairsOf(`${name}[${key}]`, item));
}

function urlEncoded(assignments: Assignment[]): string {
  return new URLSearchParams(assignments.flatMap(([{ name }, value]) => pairsOf(name, value))).toString();
}

function nested(assignments: Assignment[]): Json {
  const root: JsonRecord = Object.create(null);
  for (const [{ name }, value] of assignments) {
    const keys = ['body', ...name.split('.').map((key) => (/^(\*|\[\])$/.test(key) ? '0' : key))];
    let parent = root;
    for (const [index, key] of keys.entries()) {
      const next = keys[index + 1];
      if (key === '__proto__' || (Array.isArray(parent) && !/^\d$/.test(key))) break;
      if (next === undefined) parent[key] = value;
      else if (typeof parent[key] !== 'object' || parent[key] === null)
        parent[key] = /^(\d)$/.test(next) ? [] : Object.create(null);
      parent = parent[key] as JsonRecord;
    }
  }
  return root.body ?? {};
}

/** Stands for the content of a file that must be a picture. */
export const PICTURE = '(picture)';
const ONE_PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

function multipart(assignments: Assignment[]): { type: string; body: string | Uint8Array } {
  const boundary = newMarker();
  const quoted = (text: string): string => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = assignments.map(([{ name, location }, value]) => {
    const head = `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
    if (location !== 'file') return `${head}\r\n\r\n${textOfValue(value)}\r\n`;
    if (value === PICTURE)
      return Buffer.concat([
        Buffer.from(`${head}; filename="assayer.png"\r\nContent-Type: image/png\r\n\r\n`),
        ONE_PIXEL,
        Buffer.from('\r\n'),
      ]);
    const { filename = UPLOAD_NAME, content = value } = (typeof value === 'object' ? value : {}) as JsonRecord;
    const type = String(filename).endsWith('.xml') ? 'application/xml' : 'text/plain';
    return `${head}; filename=${quoted(String(filename))}\r\nContent-Type: ${type}\r\n\r\n${textOfValue(content)}\r\n`;
  });
  const all = [...parts, `--${boundary}--\r\n`];
  const body = all.every((part) => typeof part === 'string')
    ? all.join('')
    : Buffer.concat(all.map((part) => Buffer.from(part)));
  return { type: `multipart/form-data; boundary=${boundary}`, body };
}

function bodyOf({ encoding }: Endpoint, assignments: Assignment[]): { type: string; body: string | Uint8Array } {
  const whole = assignments.find(([{ name }]) => name === WHOLE_BODY);
  if (whole) return { type: 'application/xml', body: textOfValue(whole[1]) };
  if (encoding === 'multipart' || assignments.some(([{ location }]) => location === 'file'))
    return multipart(assignments);
  if (encoding === 'form' || (!encoding && assignments.some(([{ location }]) => location === 'form'))) {
    return { type: 'application/x-www-form-urlencoded', body: urlEncoded(assignments) };
  }
  return { type: 'application/json', body: JSON.stringify(nested(assignments)) };
}

function graphqlRequest({ method, origin, path }: Endpoint, query: string, assignments: Assignment[]): TargetRequest {
  const [url, variables] = [origin + servedPath(path), nested(assignments)];
  if (method === 'GET')
    return {
      method,
      url: `${url}?${new URLSearchParams({ query, variables: JSON.stringify(variables) })}`,
      headers: GRAPHQL_HEADERS,
    };
  return {
    method,
    url,
    headers: { ...GRAPHQL_HEADERS, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  };
}

export function buildRequest(endpoint: Endpoint, given: Assignment[]): TargetRequest {
  const assignments = given.map(
    ([input, value]): Assignment => [
      input.name === ANY_PARAMETER ? { ...input, name: textOfValue(value) } : input,
      value,
    ],
  );
  if (endpoint.graphql) return graphqlRequest(endpoint, endpoint.graphql, assignments);
  const at = (...locations: string[]): Assignment[] =>
    assignments.filter(([{ location }]) => locations.includes(location));
  const path = endpoint.path.replace(/\/:([^/]+)|\/\*$/g, (_, name: string | undefined) => {
    const [, value = ''] = at('path').find(([input]) => input.name === name || name === undefined) ?? [];
    return `/${encodeURIComponent(textOfValue(value))}`;
  });
  const headers: Record<string, string> = {};
  for (const [{ name }, value] of at('header')) {
    headers[name.toLowerCase()] = textOfValue(value).replace(/[^ -~]+/g, encodeURIComponent);
  }
  // Only what a cookie cannot hold is escaped, since many servers do not unescape.
  const cookies = at('cookie').map(
    ([{ name }, value]) => `${name}=${textOfValue(value).replace(/[^ -~]+|[;"\\%]/g, encodeURIComponent)}`,
  );
  if (cookies.length > 0) headers.cookie = cookies.join('; ');
  const query = urlEncoded(at('query'));
  const url = `${endpoint.origin}${path}${query ? `?${query}` : ''}`;
  if (isReadMethod(endpoint.method)) return { method: endpoint.method, url, headers };
  const { type, body } = bodyOf(endpoint, at('body', 'form', 'file'));
  return { method: endpoint.method, url, headers: { ...headers, 'content-type': type }, body };
}
