// The launch profile: a project's `env_config`, or the file of `assayer pentest --profile`.
// Any text in a login, `headers` or `launch.env` may be `env:NAME`, which is read when the run starts.
import { z } from 'zod';

const Text = z.string().min(1);
const Commands = z.union([Text.transform((command) => [command]), z.array(Text)]).default([]);
/** YAML reads `PORT: 4000` as a number. */
const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const HttpUrl = z.url({
  protocol: /^https?$/,
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be a URL that starts with http:// or https://'),
});
const Path = z.string().regex(/^(\/|https?:\/\/)/, 'must be a path that starts with "/", or a full URL');
const Pattern = z.string().trim().min(1);
const Patterns = z.union([Pattern.transform((pattern) => [pattern]), z.array(Pattern)]).default([]);

const Launch = z
  .strictObject({
    mode: z.enum(['running', 'commands', 'compose']).default('running'),
    /** Commands run in a copy of this repo. May be left out when there is only one. */
    repo: Text.optional(),
    build: Commands,
    start: Text.optional(),
    compose_file: Text.optional(),
    health: Path.optional(),
    seed: Commands,
    reset: Commands,
    env: z.record(z.string(), Scalar).default({}),
    ready_timeout_ms: z.number().int().positive().default(120_000),
  })
  .refine((launch) => launch.mode !== 'commands' || launch.start !== undefined, {
    path: ['start'],
    error: 'is missing, and mode "commands" needs it',
  });

const BrowserStep = z.union([z.strictObject({ fill: Text, value: Scalar }), z.strictObject({ click: Text })], {
  error: 'must be { fill: SELECTOR, value: TEXT } or { click: SELECTOR }',
});

/** Sent as HTTP Basic authentication. */
const Basic = z.strictObject({ username: Scalar, password: Scalar });

const Login = z.discriminatedUnion('kind', [
  z
    .strictObject({
      kind: z.literal('headers'),
      headers: z.record(z.string(), Scalar).optional(),
      basic: Basic.optional(),
    })
    .refine(({ headers, basic }) => headers ?? basic, { path: ['headers'], error: 'is missing' }),
  z
    .strictObject({
      kind: z.literal('request'),
      path: Path,
      json: z.record(z.string(), z.json()).optional(),
      form: z.record(z.string(), Scalar).optional(),
      basic: Basic.optional(),
      /** The page that shows the form, when it is not `path`. */
      page: Path.optional(),
      /** The dotted name of a bearer token in the reply, or `auto` to take one by its name if there is one. */
      token: Text.optional(),
      /** The header that carries it, when that is not `Authorization: Bearer {token}`. */
      token_header: z
        .string()
        .regex(/^[\w-]+: *.*\{token\}/, 'must be like "X-Api-Key: {token}"')
        .optional(),
      /** A cookie that must carry the token too. */
      token_cookie: Text.optional(),
    })
    .refine(({ json, form, basic }) => (json && form ? false : (json ?? form ?? basic)), {
      path: ['json'],
      error: 'or "form" is needed, and only one of them',
    }),
  z.strictObject({
    kind: z.literal('browser'),
    path: Path,
    steps: z.array(BrowserStep).min(1),
    /** The key of a bearer token in local or session storage. */
    token: Text.optional(),
  }),
  /** The command prints a bearer token, `Name: value` header lines, or a JSON object of headers. */
  z.strictObject({ kind: z.literal('command'), command: Text }),
]);
export type Login = z.infer<typeof Login>;
export type RequestLogin = Extract<Login, { kind: 'request' }>;

/** The part of a login that holds its user name and password. */
export function credentialsKey({ basic, form }: RequestLogin): 'basic' | 'form' | 'json' {
  return basic ? 'basic' : form ? 'form' : 'json';
}

const Role = z.strictObject({
  name: Text.refine((name) => name !== 'anonymous', '"anonymous" is the name of the role that has no login'),
  tenant: Scalar.optional(),
  admin: z.boolean().default(false),
  /** Its email and password may be changed. */
  disposable: z.boolean().default(false),
  login: Login,
  /** A route that answers this role otherwise than a visitor. One is looked for when it is left out. */
  check: Path.optional(),
  owns: z.array(z.strictObject({ url: Path, marker: Scalar })).default([]),
});
export type Role = z.infer<typeof Role>;

const RouteName = z
  .string()
  .trim()
  .regex(/^[A-Za-z]+\s+\/\S*$/, 'must be a method and a path, such as "POST /orders/:id/pay"');

/** Says which routes a business-logic template is about, where their names do not. */
const Binding = z.strictObject({
  template: z.enum([
    'coupon_reuse',
    'refund_replay',
    'workflow_step_skip',
    'price_quantity_tampering',
    'concurrent_redemption',
  ]),
  route: RouteName,
  /** Makes the object that `route` acts on, or issues the code that it redeems. */
  create: RouteName.optional(),
  /** The ids of objects that are there already, and that the run may change. */
  objects: z.array(Scalar).default([]),
  /** The step that pays for the object or approves it. */
  before: RouteName.optional(),
  /** Shows the effect, in `field`. */
  read: RouteName.regex(/^GET\s/i, 'must be a GET').optional(),
  field: Text.optional(),
  /** What the route calls these inputs. */
  inputs: z.strictObject({ price: Text, quantity: Text, amount: Text, code: Text }).partial().default({}),
});
export type Binding = z.infer<typeof Binding>;

const Limits = z.strictObject({
  max_requests: z.number().int().positive().default(5000),
  requests_per_second: z.number().positive().default(50),
  max_requests_per_candidate: z.number().int().positive().default(80),
  max_response_bytes: z.number().int().positive().default(5_000_000),
  timeout_ms: z.number().int().positive().default(10_000),
});
export type Limits = z.infer<typeof Limits>;

export const Profile = z.strictObject({
  target_base_url: HttpUrl,
  launch: Launch.prefault({}),
  targets: z.array(HttpUrl).default([]),
  /** Sent with every request of every role, for an app behind a gateway. Their values are secrets. */
  headers: z.record(z.string().regex(/^[\w-]+$/), Scalar).optional(),
  exclude: Patterns,
  /** The operator vouches that a GET of these routes changes nothing. */
  read_only: Patterns,
  /** Each is `repo:path`, a path in the only repo, or a URL path on the target. */
  openapi: z.array(Text).default([]),
  /** HAR files and Postman collections with valid requests. Each is `repo:path`, or a path in the only repo. */
  seeds: z.union([Text.transform((file) => [file]), z.array(Text)]).default([]),
  roles: z
    .array(Role)
    .refine((roles) => new Set(roles.map((role) => role.name)).size === roles.length, 'has two roles of one name')
    .default([]),
  /** Valid values that no reply shows, by parameter name, such as a coupon code. */
  values: z.record(z.string(), z.union([Scalar.transform((value) => [value]), z.array(Scalar)])).default({}),
  bindings: z.array(Binding).default([]),
  limits: Limits.prefault({}),
});
export type Profile = z.infer<typeof Profile>;

/** A starting point for the operator to edit and save. Nothing in it is run until then. */
export const ProfileSuggestion = z
  .object({
    target_base_url: z.string().nullable(),
    env_config: z.record(z.string(), z.unknown()),
    /** Which manifest each part came from, and what is left to fill in. */
    notes: z.array(z.string()),
  })
  .meta({ id: 'ProfileSuggestion' });
export type ProfileSuggestion = z.infer<typeof ProfileSuggestion>;

export const PlannedCommand = z
  .object({
    step: z.enum(['build', 'start', 'seed', 'login', 'reset', 'stop']),
    command: z.string(),
    /** It runs only when state changes are on. */
    only_with_writes: z.boolean(),
  })
  .meta({ id: 'PlannedCommand' });
export type PlannedCommand = z.infer<typeof PlannedCommand>;

/** `problem` is the refusal that a pentest would get now, or null when it would be accepted. */
export const Readiness = z.object({ ready: z.boolean(), problem: z.string().nullable() }).meta({ id: 'Readiness' });
export type Readiness = z.infer<typeof Readiness>;

export const LaunchReadiness = Readiness.extend({ commands: z.array(PlannedCommand) }).meta({ id: 'LaunchReadiness' });
export type LaunchReadiness = z.infer<typeof LaunchReadiness>;

/** What came of starting or contacting the app, and of logging each role in. */
export const ReadinessCheck = z
  .object({
    ready: z.boolean(),
    /** The app first, with `role` null. Roles are tried only once it answers. */
    steps: z.array(z.object({ role: z.string().nullable(), passed: z.boolean(), detail: z.string() })),
  })
  .meta({ id: 'ReadinessCheck' });
export type ReadinessCheck = z.infer<typeof ReadinessCheck>;
