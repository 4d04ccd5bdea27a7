// The operations in an OpenAPI 2 or 3 description, with the names that it gives their handlers.
import { type DescribedOperation, Description, listOf, type Node, nodeOf } from '../../platform/openapi.ts';
import type { SourceSpec } from '../models/schema.ts';
import { joinPaths } from './paths.ts';

export interface OperationParameter {
  name: string;
  in: NonNullable<SourceSpec['in']>;
  /** A number or a truth value, which the framework converts. */
  isScalar: boolean;
}

export interface Operation {
  /** The description's own path. */
  file: string;
  method: string;
  path: string;
  /** The handler's name, and the module or class that holds it where the description says so. */
  name: string;
  container: string | undefined;
  tags: string[];
  parameters: OperationParameter[];
  /** The names under which a handler may be given the whole body. Empty when there is none. */
  bodyNames: string[];
}

const IS_DESCRIPTION = /^\s*\{?\s*["']?(openapi|swagger)["']?\s*:\s*["']?[23]|"(openapi|swagger)"\s*:\s*"[23]/;
const NAME_KEYS = ['x-eov-operation-id', 'x-exegesis-operationId', 'operationId'];
const CONTAINER_KEYS = [
  'x-openapi-router-controller',
  'x-swagger-router-controller',
  'x-router-controller',
  'x-eov-operation-handler',
  'x-exegesis-controller',
  'x-controller',
];

function firstText(nodes: Node[], keys: string[]): string | undefined {
  return nodes.flatMap((node) => keys.map((key) => node[key])).find((value) => typeof value === 'string');
}

function namedOperation(file: string, description: Description, operation: DescribedOperation): Operation[] {
  const { method, own, item, bodies } = operation;
  const container = firstText([own, item, description.root], CONTAINER_KEYS);
  const id = firstText([own], NAME_KEYS) ?? (container && method.toLowerCase());
  if (!id) return [];
  const steps = id.split(/::|[.:@#]/);
  const name = steps.pop() ?? '';
  const isScalar = (schema: unknown): boolean =>
    /^(integer|number|boolean)$/.test(`${description.resolve(schema).type}`);
  const [body] = bodies;
  const parameters = [
    ...operation.parameters,
    ...Object.entries(nodeOf(description.resolve(body?.schema).properties)).map(([name, schema]) => ({
      name,
      schema,
      location: body?.type.includes('form') ? ('form' as const) : ('body' as const),
    })),
  ];
  const given =
    body && firstText([body.declared, body.schema, own], ['x-body-name', 'x-codegen-request-body-name', 'name']);
  const base = description.servers[0]?.replace(/^([^/]*\/\/)?[^/]*/, '') ?? '';
  return [
    {
      file,
      method,
      path: joinPaths(base, operation.path),
      name,
      container: [...(container ? [container] : []), ...steps].join('.') || undefined,
      tags: listOf(own.tags).filter((tag) => typeof tag === 'string'),
      parameters: parameters.map(({ name, location, schema }) => ({ name, in: location, isScalar: isScalar(schema) })),
      bodyNames: body
        ? ['body', given ?? '', firstText([body.schema], ['$ref'])?.split('/').at(-1) ?? ''].filter(Boolean)
        : [],
    },
  ];
}

const looksLikeDescription = (path: string, text: string): boolean =>
  /\.(json|ya?ml)$/i.test(path) &&
  /operationId|controller/.test(text) &&
  text.split('\n').some((line) => IS_DESCRIPTION.test(line.trim()));

/** None for any other file. Null for a description that is malformed. */
export async function operationsIn(path: string, text: string): Promise<Operation[] | null> {
  if (!looksLikeDescription(path, text)) return [];
  // The YAML library is slow to load, and few repos need it here.
  const { parseYaml } = await import('../../platform/yaml.ts');
  let root: unknown;
  try {
    root = /\.json$/i.test(path) ? JSON.parse(text) : parseYaml(text, { lenient: true });
  } catch {
    return null;
  }
  const description = new Description(root);
  return description.operations().flatMap((operation) => namedOperation(path, description, operation));
}
