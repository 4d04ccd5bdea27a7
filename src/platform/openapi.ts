// Reads an OpenAPI 2 or 3 description into one shape. References are followed inside the document only: one that
// names a URL would be traffic outside the gate.

export type Node = Record<string, unknown>;

export interface DescribedParameter {
  name: string;
  location: 'path' | 'query' | 'header' | 'cookie' | 'form';
  required: boolean;
  schema: unknown;
  example: unknown;
}

export interface DescribedBody {
  /** The media type. */
  type: string;
  /** As it is written, which may be a reference. */
  schema: Node;
  example: unknown;
  /** The request body or, in version 2, the parameter. */
  declared: Node;
}

export interface DescribedOperation {
  method: string;
  /** As it is written, such as `/pets/{id}`, below the server's own path. */
  path: string;
  /** The operation and its path item, for their other fields. */
  own: Node;
  item: Node;
  parameters: DescribedParameter[];
  bodies: DescribedBody[];
  /** Each way to be let in, as the security schemes that it takes. */
  security: Node[][];
}

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
const LOCATIONS = new Map<unknown, DescribedParameter['location']>([
  ['path', 'path'],
  ['query', 'query'],
  ['header', 'header'],
  ['cookie', 'cookie'],
  ['formData', 'form'],
]);
const MAX_REFERENCE_HOPS = 20;

export const nodeOf = (value: unknown): Node => (typeof value === 'object' && value !== null ? (value as Node) : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export class Description {
  readonly root: Node;

  constructor(document: unknown) {
    this.root = nodeOf(document);
  }

  resolve(value: unknown): Node {
    let node = nodeOf(value);
    for (let hops = 0; typeof node.$ref === 'string' && hops < MAX_REFERENCE_HOPS; hops++) {
      const [file, ...keys] = node.$ref.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
      node = file === '#' ? keys.reduce((parent, key) => nodeOf(parent[key]), this.root) : {};
    }
    return node;
  }

  /** Where it says that the API is served. Each may be a path alone. */
  get servers(): string[] {
    if (typeof this.root.basePath === 'string') return [this.root.basePath];
    return listOf(this.root.servers).flatMap((server) => {
      const { url, variables } = nodeOf(server);
      const defaultOf = (_: string, name: string): string => String(nodeOf(nodeOf(variables)[name]).default ?? '');
      return typeof url === 'string' ? url.replace(/\{(\w+)\}/g, defaultOf) : [];
    });
  }

  /** By name. */
  get securitySchemes(): Node {
    return nodeOf(nodeOf(this.root.components).securitySchemes ?? this.root.securityDefinitions);
  }

  operations(): DescribedOperation[] {
    return Object.entries(nodeOf(this.root.paths)).flatMap(([path, value]) => {
      const item = this.resolve(value);
      return METHODS.filter((method) => item[method]).map((method) => this.#operation(method, path, item));
    });
  }

  #exampleOf(holder: Node): unknown {
    return holder.example ?? holder['x-example'] ?? this.resolve(Object.values(nodeOf(holder.examples))[0]).value;
  }

  #bodies(own: Node, parameter: Node | undefined): DescribedBody[] {
    const declared = parameter ?? this.resolve(own.requestBody);
    const types = listOf(own.consumes ?? this.root.consumes).map(String);
    const given: [string, unknown][] = parameter
      ? types.map((type) => [type, parameter])
      : Object.entries(nodeOf(declared.content));
    const contents =
      given.length === 0 && (parameter || own.requestBody) ? [['application/json', declared] as const] : given;
    return contents.map(([type, content]) => ({
      type,
      schema: nodeOf(nodeOf(content).schema),
      example: this.#exampleOf(nodeOf(content)),
      declared,
    }));
  }

  #operation(method: string, path: string, item: Node): DescribedOperation {
    const own = nodeOf(item[method]);
    const declared = [...listOf(item.parameters), ...listOf(own.parameters)].map((one) => this.resolve(one));
    const parameters = declared.flatMap((one): DescribedParameter[] => {
      const { name, required, schema = one } = one;
      const location = LOCATIONS.get(one.in);
      return location && typeof name === 'string'
        ? [{ name, location, required: required === true, schema, example: this.#exampleOf(one) }]
        : [];
    });
    const security = listOf(own.security ?? this.root.security).map((choice) =>
      Object.keys(nodeOf(choice)).map((name) => this.resolve(this.securitySchemes[name])),
    );
    const bodies = this.#bodies(
      own,
      declared.find((one) => one.in === 'body'),
    );
    return { method: method.toUpperCase(), path, own, item, parameters, bodies, security };
  }
}
