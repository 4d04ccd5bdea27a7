// The requests in a Postman collection, format 2.0 or 2.1. Its scripts are never run.
import { parse } from 'jsonc-parser';
import { listOf, type Node, nodeOf } from '../../platform/openapi.ts';
import { jsonInputs, type Pair, pairInputs, type SeedRequest, schemeIn } from './seed.ts';

const VARIABLE = /\{\{([^{}]{1,100})\}\}/g;
const MAX_FOLDER_DEPTH = 20;
const ADDRESS = /^(?<host>https?:\/\/[^/?#]*|[^/?#]*)(?<path>[^?#]*)\??(?<query>[^#]*)/;

type Fill = (text: unknown) => string;

function pairsOf(list: unknown[], fill: Fill): Pair[] {
  return list
    .map(nodeOf)
    .filter(({ disabled }) => disabled !== true)
    .map(({ key, value }) => [fill(key), fill(value)]);
}

function bodyOf(body: Node, fill: Fill): Pick<SeedRequest, 'inputs' | 'encoding'> {
  const given = listOf(body[`${body.mode}`]).map(nodeOf);
  if (body.mode === 'urlencoded') return { encoding: 'form', inputs: pairInputs(pairsOf(given, fill), 'form') };
  if (body.mode === 'formdata') {
    const inputs = given.flatMap((part) => pairInputs(pairsOf([part], fill), part.type === 'file' ? 'file' : 'form'));
    return { encoding: 'multipart', inputs };
  }
  // Postman lets a body hold comments, and a variable stand without quotes.
  const quoted = fill(body.raw).replace(/"(?:[^"\\]|\\.)*"|(\{\{[^{}]{1,100}\}\})/g, (all, bare) =>
    bare ? `"${bare}"` : all,
  );
  const inputs = body.mode === 'raw' && /^\s*[[{/]/.test(quoted) ? jsonInputs(parse(quoted)) : [];
  return inputs.length > 0 ? { encoding: 'json', inputs } : { inputs };
}

function addressOf(url: unknown, fill: Fill): Pick<SeedRequest, 'origin' | 'path' | 'inputs'> {
  const { raw, host: labels, path: segments, query: listed, variable } = nodeOf(url);
  const spelled =
    typeof url === 'string' ? url : (raw ?? `${[labels].flat().join('.')}/${[segments].flat().join('/')}`);
  const { host = '', path = '', query = '' } = ADDRESS.exec(fill(spelled).trim())?.groups ?? {};
  const origin = /^https?:/.test(host) ? host : `http://${host}`;
  const values = new Map(pairsOf(listOf(variable), fill));
  const filled = path.split('/').map((segment) => {
    const value = segment.startsWith(':') ? values.get(segment.slice(1)) || segment : segment;
    return value.includes('{{') ? `:${value.replace(/\W+/g, '')}` : value;
  });
  return {
    origin: !host.includes('{{') && URL.canParse(origin) ? new URL(origin).origin : null,
    path: filled.join('/').replace(/\/{2,}/g, '/') || '/',
    inputs: pairInputs(listed ? pairsOf(listOf(listed), fill) : [...new URLSearchParams(query)], 'query'),
  };
}

export function postmanRequests(collection: Node): SeedRequest[] {
  const variables = new Map(pairsOf(listOf(collection.variable), (text) => `${text ?? ''}`));
  const once = (text: unknown): string => `${text ?? ''}`.replace(VARIABLE, (all, name) => variables.get(name) || all);
  // A variable's value may name another.
  const fill: Fill = (text) => once(once(text));
  const requestsIn = (item: Node, depth: number): SeedRequest[] => {
    if (!item.request)
      return depth < MAX_FOLDER_DEPTH ? listOf(item.item).flatMap((each) => requestsIn(nodeOf(each), depth + 1)) : [];
    const request = typeof item.request === 'string' ? { url: item.request } : nodeOf(item.request);
    const address = addressOf(request.url, fill);
    const headers = pairsOf(listOf(request.header), fill);
    const { inputs, encoding } = bodyOf(nodeOf(request.body), fill);
    return [
      {
        ...address,
        method: `${request.method ?? 'GET'}`.toUpperCase(),
        inputs: [...address.inputs, ...pairInputs(headers, 'header'), ...inputs],
        encoding,
        scheme: schemeIn(headers),
      },
    ];
  };
  return requestsIn(collection, 0);
}
