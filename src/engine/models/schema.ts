// The YAML form of a library model. Parsing gives plain JSON, so built-in models are parsed once, at build time.
import { z } from 'zod';
import { accessSchema } from './access-schema.ts';
import { checkKindNames } from './check-kinds.ts';
import { flowKindNames, maskNames, maskOf, NEEDS_TEXT, sourceKindNames } from './kinds.ts';
import { parseFlow, parsePlace } from './place.ts';

function parsed<T>(parse: (text: string) => T) {
  return z.string().transform((text, context) => {
    try {
      return parse(text);
    } catch (error) {
      context.addIssue({ code: 'custom', message: (error as Error).message });
      return z.NEVER;
    }
  });
}

/** A list, or its only item. */
function many<T extends z.ZodType>(item: T) {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));
}

const place = parsed(parsePlace);
const pattern = parsed((text) => new RegExp(text).source);
const mask = many(z.enum(['all', ...maskNames])).transform((names) =>
  names.reduce((bits, name) => bits | (name === 'all' ? NEEDS_TEXT : maskOf(name)), 0),
);
const level = z.enum(['Low', 'Medium', 'High']);
const severity = z.enum(['Low', 'Medium', 'High', 'Critical']);

const condition = z.strictObject({
  at: place.optional(),
  /** A constant, or the last name of a library constant, such as `SafeLoader`. */
  is: many(z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
  /** Case is ignored. A part of the text that is not constant reads as the character U+0000. */
  matches: pattern.optional(),
  below: z.number().optional(),
  type: many(z.string()).optional(),
  annotated: many(z.string()).optional(),
  marked: z.string().optional(),
  constant: z.literal(true).optional(),
  arguments: many(z.number().int()).optional(),
  /** The value is read straight from a request. */
  input: z.literal(true).optional(),
  /** The value, or the annotated parameter, is an object of one of the repo's classes. */
  ofClass: z.literal(true).optional(),
  /** Some call of the program leaves this mark. */
  anywhere: z.string().optional(),
  /** The manifest nearest to the call asks for this major version of a package, or a later one. */
  uses: z.strictObject({ package: z.string(), from: z.number().int() }).optional(),
});

const screen = z.strictObject({
  kinds: mask,
  /** The marks that turn it on, and off. */
  by: z.string().default('firewall'),
  unless: z.string().default('lax_firewall'),
  /** Kinds that it stops only if the app cuts nothing out of the value. */
  whole: mask.prefault('ssrf'),
});

const source = z.strictObject({
  kind: z.enum(sourceKindNames).default('remote'),
  in: z.enum(['path', 'query', 'header', 'cookie', 'body', 'form', 'file']).optional(),
  /** Holds the name of the parameter. */
  name: place.optional(),
  /** Never an object or list, so it cannot carry a query operator. */
  text: z.boolean().optional(),
  /** It is the request's whole path, so it starts as its route does. */
  whole_path: z.boolean().optional(),
  /** Flaws that this input cannot cause. */
  clears: mask.optional(),
  /** Flaws that the framework keeps it from causing. They rank one step lower in an app that turns this on. */
  screened: z
    .preprocess((given) => (typeof given === 'string' || Array.isArray(given) ? { kinds: given } : given), screen)
    .optional(),
  into: place.optional(),
});

/** How a sink reads its text, where that differs from most of its kind. */
const sinkContext = z.enum(['mysql', 'standard_sql', 'link', 'script', 'encoded_url']);

const sink = z.strictObject({
  kind: z.enum(flowKindNames),
  at: place,
  /** `own`: only the value itself counts, and not what its fields hold. */
  depth: z.enum(['deep', 'own']).default('deep'),
  /** A published library's parameters count too: nobody would expect the function to trust them here. */
  exported: z.literal(true).optional(),
  /** The danger is that a program reads it as an option. */
  option: z.literal(true).optional(),
  context: sinkContext.optional(),
  /** Only input that may be an object counts. */
  structured: z.boolean().optional(),
  /** It counts only if the regular expression here can take exponential time. `whole` ones must match all the text. */
  slow: z.strictObject({ at: place, whole: z.literal(true).optional() }).optional(),
  /** Input from this part of the request does not count. */
  except: source.shape.in,
  /** The built text must match. */
  text: pattern.optional(),
  confidence: level.default('High'),
  severity: severity.optional(),
});

const check = z.strictObject({
  kind: z.enum(checkKindNames),
  /** Completes a sentence that starts with the member's or setting's name. */
  says: z.string().default('is unsafe'),
  /** It is no flaw, but what prevents one of this kind. */
  defends: z.literal(true).optional(),
  /** The value that the kind's own test looks at. */
  at: place.optional(),
  confidence: level.default('High'),
  severity: severity.optional(),
});

const setting = z.strictObject({
  /** Of a variable, field, keyword argument or config key. */
  names: many(z.string()),
  files: pattern.optional(),
  /** The value, or one of its elements. */
  matches: pattern.optional(),
  check,
});

const guard = z.strictObject({
  test: z.enum([
    'equals',
    'member',
    'contains',
    'prefix',
    'within',
    'suffix',
    'regex',
    'whole_regex',
    'valid',
    'truthy',
    'every',
    'rules',
  ]),
  of: place.prefault('this'),
  with: place.optional(),
  /** For `valid`: the flaws that a valid value cannot cause. */
  clears: mask.optional(),
  /** How the call says that the test passed. `index`: by a result other than -1; `equal`: by one that compares equal. */
  passes: z.enum(['truthy', 'falsy', 'index', 'equal', 'returns']).default('truthy'),
  /** The fields of the result that say so, if not the result itself. */
  by: many(z.string()).optional(),
});

export const operationNames = [
  'concat',
  'join_path',
  'append',
  'format',
  'replace_first',
  'replace_all',
  'replace_regex',
  'take_first',
  'take_last',
  'take_at',
  'reorder',
  'clear',
  'shape',
  'regex',
  'delimited_regex',
  'char_at',
  'substring',
  'length',
  'lower',
  'upper',
  'trim',
] as const;

const operation = z.strictObject({
  name: z.enum(operationNames),
  of: place.prefault('this'),
  with: many(place).default([]),
  /** For `shape`: holds each field's rules as text; the rules that leave a field no text; names the one field read. */
  rules: z.strictObject({ at: place, scalar: pattern, field: place.optional() }).optional(),
});

const route = z.strictObject({
  /** Holds the HTTP method. Without it, or when it is absent from the call: `defaultMethod`. */
  method: place.optional(),
  /** A method, `ANY`, or `name` for the one that the called member or the handler is named after. */
  defaultMethod: z.string().default('name'),
  path: place.optional(),
  /** `name`: without a path, the handler's name is the path. */
  defaultPath: z.literal('name').optional(),
  /** Stands between the router's prefix and the path. */
  under: z.string().optional(),
  /** Parts a path such as `albums.songs` into resources, each within one record of the last. */
  nestsAt: z.string().optional(),
  /** For a class: the HTTP method of each of its methods that answers, then any path below the route's. */
  actions: z.record(z.string(), z.string()).optional(),
  /** Middleware first, the handler last. A class stands for its methods that are named after HTTP methods. */
  handlers: place.prefault('target'),
  /** The library answers, so the call names no handler. */
  byLibrary: z.boolean().optional(),
  /** The handler is given every request, so the paths and methods that it tests for are routes too. */
  dispatches: z.boolean().optional(),
  /** JSON Schemas that the framework enforces, by the part of the request. */
  schemas: z.partialRecord(source.shape.in.unwrap(), place).optional(),
  /** Holds an option that keeps it from enforcing them. */
  skipsSchemas: place.optional(),
  router: place.prefault('this'),
  /** Makes input of the handler's parameters that nothing else explains, after the first `skip`. */
  parameters: source
    .extend({
      skip: z.number().int().default(0),
      /** Where a parameter of one of the repo's classes comes from, if elsewhere. */
      objectsIn: source.shape.in,
      /** The framework converts each value to its parameter's declared type. */
      converts: z.boolean().optional(),
    })
    .optional(),
});

const mount = z.strictObject({
  /** Middleware given by name, for what is mounted or else for the route that is the receiver. */
  named: place.optional(),
  prefix: place.optional(),
  /** Routers here are mounted under the prefix; functions here are middleware. */
  routers: place.optional(),
  /** Functions here, or files named here, are groups: routes that they register on no router of their own lie under the prefix. */
  encloses: place.optional(),
  /** Each file in the folder at `path` is a group, under its subfolder unless `nested` is false or it exports a prefix. */
  folder: z.strictObject({ path: place, nested: place.optional(), prefixExport: z.string().optional() }).optional(),
  /** The prefix, when given, is used instead of the router's own. */
  replaces: z.boolean().optional(),
  on: place.prefault('this'),
});

/** Makes an app, or says what stands before all the routes that its model gives the files nearest to it. */
const base = z.strictObject({
  path: place.optional(),
  /** Routes that do not lie under `path`. */
  except: place.optional(),
  /** For routes that state none. */
  version: place.optional(),
  /** Stands before a version, instead of `v`. */
  versionPrefix: place.optional(),
  /** Versions are no part of paths. */
  unversioned: z.boolean().optional(),
});

const callback = z.strictObject({
  at: place,
  /** A type for each parameter; `_` for none. */
  params: z.array(z.string()).default([]),
  this: z.string().optional(),
  /** Only for functions with exactly, or with other than, this many parameters. */
  arity: z.number().int().optional(),
  notArity: z.number().int().optional(),
});

const tag = z.enum([
  'normalised',
  'canonical',
  'from_folder',
  'from_root',
  'relative',
  'rooted',
  'segment',
  'host',
  'url_joined',
  'safe_scheme',
  'partial',
  'unpacked',
  'sql_escaped',
  'sql_quoted',
  'quoted',
  'json',
  'no_end_tag',
  'html_escaped',
  'shell_quoted',
  'no_single_quote',
  'no_double_quote',
  'slashed',
]);

/** What a call does to text. Where the text is put decides whether that is enough. */
const sanitiser = z.strictObject({
  /** The only characters that it leaves, as the inside of a pattern's `[…]`. */
  keeps: parsed((text) => new RegExp(`[${text}]`).source.slice(1, -1)).optional(),
  /** It encodes or removes each of these characters. */
  escapes: z.string().optional(),
  /** It puts a backslash before each of these characters. */
  slashes: z.string().optional(),
  /** It removes tags, or leaves only harmless ones. */
  markup: z.literal(true).optional(),
  neverStarts: z.string().optional(),
});

const effect = z.strictObject({
  when: many(condition).optional(),
  unless: many(condition).optional(),

  /** A type name, or `this`. */
  returns: z.string().optional(),
  elements: z.string().optional(),
  /** Holds the class that the result is an instance of. */
  instanceOf: place.optional(),
  callbacks: many(callback).optional(),
  /** Leaves a mark on the receiver, and on objects made from it, for `marked` to find. */
  marks: z.string().optional(),
  /** A step in a chain of calls that makes middleware for one field of the request. */
  rule: z
    .strictObject({
      field: place.optional(),
      in: many(z.string()).optional(),
      does: z.enum(['tests', 'converts', 'loosens', 'reports']).optional(),
    })
    .optional(),

  source: source.optional(),
  sink: many(sink).optional(),
  check: check.optional(),
  flows: many(parsed(parseFlow)).optional(),
  clears: mask.optional(),
  encodes: mask.optional(),
  decodes: mask.optional(),
  sanitises: sanitiser.optional(),
  tags: many(tag).optional(),
  operation: operation.optional(),
  guard: many(guard).optional(),
  exits: z.literal(true).optional(),
  truthy: z.literal(true).optional(),

  route: route.optional(),
  mount: mount.optional(),
  /** Holds a prefix for the routes of an annotated class or handler, or of the router that is made or called. */
  prefix: place.optional(),
  /** Holds the only HTTP methods that the annotated handler, or the route object that is called, answers. */
  accepts: place.optional(),
  /** Hold the only actions, and the actions left out, of the route object that is called. */
  keeps: place.optional(),
  drops: place.optional(),
  /** The route object that is called matches no request. */
  unserved: z.literal(true).optional(),
  /** Holds a table from HTTP methods to the actions of the class that the call returns. */
  binds: place.optional(),
  base: base.optional(),
  /** On an annotation: holds the API versions of its class or handler. */
  version: place.optional(),
  /** On the annotation of a method that is no route: the class that it returns lies under its prefix. */
  locates: z.literal(true).optional(),
  /** On a parameter annotation: the framework supplies the value, and it is not input. */
  injected: z.literal(true).optional(),
  /** Changes stored data. */
  writes: z.literal(true).optional(),
  outbound: z
    .strictObject({
      method: place.optional(),
      defaultMethod: z.string().default('name'),
      url: place,
      /** On a declared client's interface: its service's address or name. */
      service: place.optional(),
      /** The values for the URL's `{name}` slots, in order. */
      variables: place.optional(),
      data: place.optional(),
    })
    .optional(),
  render: z
    .strictObject({
      template: place,
      /** A field of the target's class that names the template, where `template` does not. */
      templateField: z.string().optional(),
      data: place.optional(),
      /** `false`: this engine escapes nothing. The effect's own sink then counts only if the template is not found. */
      escapes: z.boolean().optional(),
      /** The data is filled in afterwards, and is what the function returns. */
      onReturn: z.boolean().optional(),
    })
    .optional(),
  /** Holds a map of functions that templates call by name. */
  helpers: place.optional(),
});

/** Keys are names, several to a key with commas between; `*` is any other name. */
const members = z.record(z.string(), many(effect)).optional();

const type = z.strictObject({
  extends: many(z.string()).optional(),
  /** Each creation is a separate object, as routers and configurable parsers must be. */
  distinct: z.boolean().optional(),
  /** A number, boolean, date or the like: a value declared so carries no text. */
  scalar: z.boolean().optional(),
  /** A string, list or map, which a framework may fill from a request. */
  data: z.boolean().optional(),
  /** Stands for its type argument, as a promise does. */
  transparent: z.boolean().optional(),
  /** The actions of a route that this base class answers itself. */
  answers: z.array(z.string()).optional(),
  /** A handler's or callback's parameter of this type is input. */
  source: source.optional(),
  /** Calling the value, constructing the type, or using it as an annotation. */
  call: many(effect).optional(),
  methods: members,
  properties: members,
  /** Assignments; the value is `arg0`. */
  setters: members,
  /** Methods of the repo's subclasses; the method is `target`. */
  overrides: members,
});

const fileConvention = z.strictObject({
  /** Matches a file's path. Its group `route` is the route's path. */
  files: pattern,
  /** The package that reads such files. They are no routes where only other parts of the repo depend on it. */
  package: z.string().optional(),
  /** By exported name; the function is `target`. */
  exports: z.record(z.string(), many(effect)),
});

export const modelSchema = z.strictObject({
  library: z.string(),
  language: many(z.string()),
  /** The versions whose source or types it was written beside. */
  checked: many(z.string()).optional(),
  /** Its sinks write into a live page, so a server's reply counts as input to them. */
  inBrowser: z.boolean().optional(),
  advice: z.partialRecord(z.enum([...flowKindNames, ...checkKindNames]), z.string()).default({}),
  access: accessSchema.optional(),
  settings: z.array(setting).default([]),
  types: z.record(z.string(), type).default({}),
  /** Code that a tool writes into the repo, by a pattern for its import, and the library that it stands for. */
  generated: z.record(pattern, z.string()).default({}),
  conventions: z.array(fileConvention).default([]),
  /** Types for a function that no library is seen to call, when its parameters have these names. */
  signatures: z.array(z.strictObject({ names: z.array(pattern), types: z.array(z.string()) })).default([]),
  /** Parameters that are input by convention, known by their own name and their function's. */
  parameters: z
    .array(
      z.strictObject({
        function: pattern.optional(),
        name: pattern,
        beside: pattern.optional(),
        source: source.prefault({}),
      }),
    )
    .default([]),
});

export type Model = z.output<typeof modelSchema>;
export type TypeSpec = z.output<typeof type>;
export type EffectSpec = z.output<typeof effect>;
export type Condition = z.output<typeof condition>;
export type SourceSpec = z.output<typeof source>;
export type SinkSpec = z.output<typeof sink>;
export type SinkContext = z.output<typeof sinkContext> | 'option';
export type Tag = z.output<typeof tag>;
export type CheckSpec = z.output<typeof check>;
export type SettingSpec = z.output<typeof setting>;
export type GuardSpec = z.output<typeof guard>;
export type OperationSpec = z.output<typeof operation>;
export type RouteSpec = z.output<typeof route>;
export type MountSpec = z.output<typeof mount>;
export type CallbackSpec = z.output<typeof callback>;
