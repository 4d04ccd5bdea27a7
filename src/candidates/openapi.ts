// Endpoints from an OpenAPI 2 or 3 description.
import { CHOICE, type Endpoint, type Input, type InputLimits, type Json, WHOLE_BODY } from '../contract/surface.ts';
import { type DescribedOperation, Description, listOf, type Node, nodeOf } from '../platform/openapi.ts';
import { parseYaml } from '../platform/yaml.ts';
import type { EndpointDraft } from './endpoint-set.ts';

const METHODS = /^(GET|POST|PUT|PATCH|DELETE)$/;
const MAX_SPELLED_OUT = 4;
const MAX_DEPTH = 4;
const MAX_INPUTS = 60;
const ENCODINGS: [RegExp, Endpoint['encoding']][] = [
  [/json|^\*/, 'json'],
  [/urlencoded/, 'form'],
  [/multipart/, 'multipart'],
  [/xml/, 'xml'],
];

function limitsOf(schema: Node): InputLimits | undefined {
  const number = (value: unknown, step = 0): number | undefined =>
    typeof value === 'number' ? value + step : undefined;
  // Before version 3.1, an exclusive bound is a flag beside the bound.
  const limits = Object.entries({
    minLength: number(schema.minLength),
    maxLength: number(schema.maxLength),
    minimum: number(schema.exclusiveMinimum, 1) ?? number(schema.minimum, schema.exclusiveMinimum ? 1 : 0),
    maximum: number(schema.exclusiveMaximum, -1) ?? number(schema.maximum, schema.exclusiveMaximum ? -1 : 0),
    pattern: typeof schema.pattern === 'string' ? schema.pattern : undefined,
  }).filter(([, limit]) => limit !== undefined);
  return limits.length > 0 ? Object.fromEntries(limits) : undefined;
}

function leafOf(schema: Node, at: Omit<Input, 'examples'>, sample: unknown): Input {
  const types = [schema.type].flat();
  const examples = [sample, ...listOf(schema.examples), schema.const, schema.default, ...listOf(schema.enum)];
  return {
    ...at,
    location: schema.format === 'binary' || schema.type === 'file' ? 'file' : at.location,
    type: (['string', 'integer', 'number', 'boolean', 'object'] as const).find((type) => types.includes(type)),
    format: schema.enum ? CHOICE : typeof schema.format === 'string' ? schema.format : undefined,
    limits: limitsOf(schema),
    examples: examples.filter((item): item is Json => item !== undefined && typeof item !== 'object'),
  };
}

function requestOf(description: Description, operation: DescribedOperation): Pick<Endpoint, 'inputs' | 'encoding'> {
  const inputs: Input[] = [];
  /** Appends a schema's leaves. `above` holds the schemas on the way here, which ends one that refers to itself. */
  const collect = (value: unknown, at: Omit<Input, 'examples'>, example: unknown, above: Node[] = []): void => {
    const schema = description.resolve(value);
    if (above.includes(schema) || schema.readOnly || at.name.split('.').length > MAX_DEPTH) return;
    if (inputs.length >= MAX_INPUTS || above.length > MAX_DEPTH * 2) return;
    const path = [...above, schema];
    const sample = example ?? schema.example;
    const below = (key: string): string => (at.name ? `${at.name}.${key}` : key);
    const choices = listOf(schema.oneOf ?? schema.anyOf).filter((choice) => nodeOf(choice).type !== 'null');
    const parts = [...listOf(schema.allOf), ...choices.slice(0, 1)];
    for (const part of parts) collect(part, at, sample, path);
    for (const [key, property] of Object.entries(nodeOf(schema.properties))) {
      const required = schema.required === undefined ? undefined : listOf(schema.required).includes(key);
      const child = { ...at, name: below(key), required: at.required === false ? false : required };
      collect(property, child, nodeOf(sample)[key], path);
    }
    if (schema.items)
      collect(schema.items, { ...at, name: at.location === 'body' ? below('0') : at.name }, listOf(sample)[0], path);
    const isLeaf = parts.length === 0 && !schema.properties && !schema.items && at.name !== '';
    if (isLeaf && (schema.type !== 'object' || at.required)) inputs.push(leafOf(schema, at, sample));
  };
  for (const { name, location, required, schema, example } of operation.parameters)
    if (!/^(authorization|content-type|accept)$/i.test(name)) collect(schema, { name, location, required }, example);
  if (inputs.some(({ location }) => location === 'file')) return { inputs, encoding: 'multipart' };
  if (inputs.some(({ location }) => location === 'form')) return { inputs, encoding: 'form' };
  for (const [kind, encoding] of ENCODINGS) {
    const body = operation.bodies.find(({ type }) => kind.test(type));
    if (!body) continue;
    const { schema, example } = body;
    if (encoding !== 'xml') collect(schema, { name: '', location: encoding === 'json' ? 'body' : 'form' }, example);
    else inputs.push({ name: WHOLE_BODY, location: 'body', examples: typeof example === 'string' ? [example] : [] });
    return { inputs, encoding };
  }
  return { inputs };
}

/** The description's own origin if it is one of ours, and the path below which it is served. */
function baseOf({ servers }: Description, base: URL, origins: string[]): { origin: string; prefix: string } {
  const urls = servers.filter((url) => URL.canParse(url, base.href)).map((url) => new URL(url, base));
  const ours = urls.find((url) => origins.includes(url.origin));
  const prefix = (ours ?? urls[0] ?? base).pathname.replace(/\/$/, '');
  return { origin: (ours ?? base).origin, prefix: prefix || base.pathname.replace(/\/$/, '') };
}

/** A path segment with a few fixed choices commonly picks the code that runs, so each choice is a route of its own. */
export function spelledOut(draft: EndpointDraft): EndpointDraft[] {
  const input = draft.inputs?.find(({ location, format }) => location === 'path' && format === CHOICE);
  const choices = [...new Set(input?.examples.map(String))];
  if (!input || choices.length === 0 || choices.length > MAX_SPELLED_OUT) return [draft];
  return choices.map((choice) => ({
    ...draft,
    path: draft.path
      .split('/')
      .map((segment) => (segment === `:${input.name}` ? encodeURIComponent(choice) : segment))
      .join('/'),
    inputs: draft.inputs?.filter((each) => each !== input),
  }));
}

/** Throws if the text is no API description. JSON is read as the YAML that it is. */
export function readDescription(text: string): Description {
  const description = new Description(parseYaml(text, { lenient: true }));
  if (!(description.root.openapi ?? description.root.swagger))
    throw new Error('it has no "openapi" or "swagger" field');
  return description;
}

export function openApiEndpoints(text: string, name: string, base: URL, origins: string[]): EndpointDraft[] {
  const description = readDescription(text);
  const { origin, prefix } = baseOf(description, base, origins);
  return description
    .operations()
    .filter(({ method, path }) => METHODS.test(method) && path.startsWith('/'))
    .map((operation): EndpointDraft => {
      const { method, path, security } = operation;
      return {
        origin,
        method,
        path: prefix + path.replace(/\/\{([^/}]+)\}(?=\/|$)/g, '/:$1'),
        ...requestOf(description, operation),
        secured: security.length > 0 && security.every((schemes) => schemes.length > 0),
        sources: [{ source: 'OpenApi', id: `openapi:${name}:${method} ${path}` }],
      };
    });
}
