// What a scan of one repo gives. Plain JSON, so it crosses process boundaries and enters the cache as it is.
// Paths are relative to the scanned root, with `/`. Lines and columns start at 1; columns count UTF-16 units.

export type Severity = 'Low' | 'Medium' | 'High' | 'Critical';
export type Confidence = 'Low' | 'Medium' | 'High';
export type ParameterLocation = 'path' | 'query' | 'header' | 'cookie' | 'body' | 'form' | 'file';

export interface ConfidenceReason {
  /** Such as `unknown_call`; docs/rules.md lists them. */
  code: string;
  message: string;
}

export interface Region {
  path: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

export interface FlowStep extends Region {
  kind: 'source' | 'step' | 'call' | 'return' | 'sink';
  message: string;
  /** The step's first line of source, untrimmed, cut to a bounded length, with secrets masked. */
  code: string;
}

/** One way in to a finding. `method` is upper case or `ANY`; `path` is a template such as `/orders/:id`. */
export interface FindingRoute {
  method: string;
  path: string;
  /** Dotted for nested JSON, such as `user.name`. Null when the whole input flows. */
  parameter: string | null;
  location: ParameterLocation | null;
}

export type Ecosystem = 'npm' | 'PyPI' | 'Go' | 'Packagist' | 'Maven';

/** A package at one version, on its line in a lockfile or manifest. */
export interface ScanPackage {
  ecosystem: Ecosystem;
  name: string;
  version: string;
  path: string;
  line: number;
  /** Only development needs it. */
  development: boolean;
  /** The packages that bring it in, as `name@version`, from a direct dependency down. */
  via: string[];
  /** The folders, from the lockfile's, whose manifests name it. Empty unless it is known to be a direct dependency. */
  workspaces: string[];
  /** As `name@version`. */
  depends_on: string[];
  /** What code imports it as, where the file says so and it is not its name. */
  modules?: string[];
}

/** How near the repo's code comes to a flaw in a package: request input reaches it, down to no sign of use.
 * It is `unknown` when no code of the package's language was analysed. */
export type Reach = 'input' | 'called' | 'imported' | 'unknown' | 'unseen';

export interface FindingAdvisory {
  id: string;
  aliases: string[];
  summary: string;
  /** Null when no record rates it. */
  severity: Severity | null;
  fixed_in: string | null;
  reach: Reach;
  /** Whether it says which functions have the flaw. */
  names_symbols: boolean;
}

export interface FindingDependency extends Omit<ScanPackage, 'path' | 'line' | 'depends_on' | 'modules'> {
  reach: Reach;
  /** The lowest version that mends every advisory that has a fix. */
  fixed_in: string | null;
  /** The most pressing first. */
  advisories: FindingAdvisory[];
}

/** An import of, or a call into, a module that the check of dependencies asked about. */
export interface LibraryUse {
  language: string;
  /** The watched module that it was found under. */
  module: string;
  kind: 'imported' | 'called' | 'input';
  /** What is imported; or the paths that the callee goes by, such as `yaml.NewDecoder().Decode`. */
  names: string[];
  /** The import or call is last. */
  steps: FlowStep[];
  routes: FindingRoute[];
}

/** Findings that a scan could not have seen, so that its silence does not close them. */
export interface Unjudged {
  cap: string;
  /** Narrows it to one ecosystem, or to one package of it. */
  ecosystem?: Ecosystem;
  name?: string;
  /** Narrows it to what this manifest leaves open: its `unknown` packages, and those of a lockfile that is gone. */
  manifest?: string;
  unknown?: string[];
}

/** One way by which input reaches a finding. */
export interface Way {
  /** Such as `GET /orders/:id`; null when no known route leads there. */
  route: string | null;
  /** A hash of the handler's name or, if it has none, of its code. It follows a route whose path is changed. */
  handler: string;
  /** How many of the route's middleware are named as checks of the caller. */
  guards: number;
  /** Such as `query id`. Empty for a finding that needs no flow. */
  source: string;
  /** A hash of the fixed text that the input is joined with, such as the rest of a query. */
  text: string;
}

/** A fact that a decision on the finding covers. One that was not there before reopens it, and fails the gate. */
export interface Judged {
  /** What to say when it is new, such as `The secret has changed.` */
  news: string;
  /** Tells it from the finding's other facts. It enters reports, so nothing secret may be guessable from it. */
  value: string;
  /** Tells apart facts with one `value`. It is in no report, and is stored only as a keyed hash. */
  private_value?: string;
}

/** What scans are compared by. The hashes leave out layout, comments and secrets. */
export interface Basis {
  /** A hash of the kind and the sink's own code. */
  sink: string;
  /** The functions and classes around it, dotted. */
  symbol: string;
  /** A hash of the function around it, without its name. Empty in top-level code. */
  body: string;
  /** A hash of the code just before it. */
  context: string;
  /** All of them, where `routes` has only the first few. */
  ways: Way[];
  judged?: Judged[];
  /** Of a vulnerable dependency. */
  package?: { ecosystem: string; name: string };
  /** The files of its flows and routes. It is gone only if each was analysed or deleted. */
  files: string[];
  /** What those import. It is not gone if one of these can no longer be analysed. */
  imports?: string[];
}

/** Located at its sink. */
export interface ScanFinding extends Region {
  /** `find-` and 16 hex digits. Stable under reformatting and moved lines. */
  id: string;
  /** The same hash without the path, for following a renamed file. */
  rename_key: string;
  /** The kind of flaw, such as `sql_injection`. */
  cap: string;
  cwe: number;
  /** Names a row of `ScanResult.rules`. */
  rule: string;
  title: string;
  message: string;
  remediation: string;
  severity: Severity;
  confidence: Confidence;
  /** Why it is not High. */
  confidence_reasons?: ConfidenceReason[];
  routes: FindingRoute[];
  /** Source first, sink last. A finding that needs no flow has the sink alone. */
  flow: FlowStep[];
  /** Set when an ignore comment covers the sink, or the repo's settings turn its rule off. */
  suppression: { reason: string; by_settings?: true } | null;
  /** Of a vulnerable dependency. */
  dependency?: FindingDependency;
  /** Of a secret in history: the commit that added it, in which its path and line hold. */
  commit?: string;
  /** Without it, a finding is compared by its ids and by what it shows. */
  basis?: Basis;
}

/** Input that an outbound call carries. */
export interface ForwardedInput {
  /** How it entered this repo; null when no known route leads there. */
  from: FindingRoute | null;
  /** A segment of the URL's path, counted from 0; or a field, dotted, and without a name when it is all of them. */
  into: { location: 'path'; segment: number } | { location: 'query' | 'body'; name: string | null };
  /** The kinds of flaw that it can no longer cause. */
  stops: string[];
}

/** A call that sends input to another service. It is a finding only as a member of a chain. */
export interface ForwardingHop extends ScanFinding {
  /** `*` is an unknown part of the path. With `has_base`, configuration may put more before it. */
  target: { method: string; host: string | null; path: string; has_base: boolean };
  inputs: ForwardedInput[];
}

export interface Rule {
  id: string;
  cap: string;
  cwe: number;
  title: string;
  description: string;
  remediation: string;
  severity: Severity;
}

export type RouteTrait =
  'checks_owner' | 'checks_login' | 'checks_admin' | 'sets_cors' | 'reads_xml' | 'only_inserts' | 'counts_votes';

export interface RouteParameter {
  /** Dotted for a nested field, with `0` for a list's element. */
  name: string;
  location: ParameterLocation;
  /** From its declared type, or from the conversion that the code applies. */
  type?: 'string' | 'integer' | 'number' | 'boolean';
  /** Such as `uuid` or `date`; `enum` when `values` are all that it may be. */
  format?: string;
  /** Literals that the code compares it with or falls back on. None are kept of one that may be a secret. */
  values?: (string | number | boolean)[];
  /** It is read by a function that the handler calls, and not by the handler itself. */
  indirect?: true;
}

/** What a route does to stored data, its middleware included. */
export interface RouteEffect {
  kind: 'reads' | 'writes' | 'unknown';
  /** The call that writes or could not be judged. Absent where a library answers the route. */
  cause?: { call: string; path: string; line: number; in_middleware: boolean };
}

/** A route's row of the access map. */
export interface RouteAccess {
  level: 'public' | 'signed_in' | 'privileged' | 'unknown';
  /** What turns a visitor away, and then what turns an ordinary user away. */
  guards: { name: string; needs: 'signed_in' | 'privileged'; role: string | null; path: string; line: number }[];
  records: {
    name: string;
    action: 'reads' | 'writes';
    /** The request's parameters that choose it. */
    picked_by: string[];
    /** What ties it to the caller. */
    tied_by: 'query' | 'test' | null;
    path: string;
    line: number;
  }[];
  /** The parameters whose record is compared with the caller, or given to a permission call. `*` is any. */
  tested: string[];
  unknown_cause?: 'unseen' | 'may_apply' | 'elsewhere' | 'limit' | undefined;
  unknown_because?: string | undefined;
  /** The reason that the repo's settings give for its being public. */
  public_because?: string | undefined;
}

export interface ScanRoute {
  method: string;
  path: string;
  framework: string;
  handler: { path: string; line: number; symbol: string };
  /** Names of the middleware, guards and decorators that run before the handler, in order. */
  middleware: string[];
  parameters: RouteParameter[];
  traits?: RouteTrait[];
  /** Absent in results from before the access map. */
  access?: RouteAccess | undefined;
  /** The code ends the path with a slash that `path` leaves out, since many frameworks ignore it. */
  trailing_slash?: true;
  /** Its effect is `writes`. False does not mean that it only reads. */
  writes: boolean;
  effect: RouteEffect;
  /** Of a route that takes any method, where a GET does less. */
  effect_of_get?: RouteEffect;
}

export interface FileReport {
  path: string;
  language: string | null;
  /** `partial`: parts were not analysed. A finding may be taken as gone only from an `analysed` file. */
  status: 'analysed' | 'partial' | 'skipped';
  /** Test code is scanned for secrets alone. */
  role?: 'test';
  /** Why the file is partial or skipped, as a short code such as `too_large` and a sentence. */
  reason: { code: string; message: string } | null;
  /** Of the bytes on disk; null when they were not read. */
  sha256: string | null;
  lines: number;
}

export type Lines = Pick<Region, 'path' | 'line' | 'end_line'>;

export interface RouteCode {
  method: string;
  path: string;
  /** The handler first; then where its middleware is named, that middleware, and what they call, nearest first. */
  code: Lines[];
}

/** The first place where a route's code calls this member of a library that has no model. */
export interface UnknownCall extends Lines {
  language: string;
  library: string;
  /** Its path from the import, such as `acme-db.connect().run`. */
  callee: string;
}

/** What the analysis cost. It counts steps and not time, so it is the same on every machine. */
export interface Work {
  /** By phase. */
  steps: Record<string, number>;
  /** For each limit, the number of functions that it cut short. */
  truncations: Record<string, number>;
}

export interface ScanResult {
  /** Sorted by path, line, column and rule. Suppressed and low-confidence findings are included. */
  findings: ScanFinding[];
  hops?: ForwardingHop[];
  rules: Rule[];
  routes: ScanRoute[];
  /** An ignored folder is one row, its path ending in `/`. */
  files: FileReport[];
  /** Whole sentences on checks that could not run. With any, the scan is not called clean. */
  unchecked?: string[];
  /** Skipped pages, which are too many to list among `files`. */
  unlisted?: FileReport[];
  /** Paths of the manifests that linking read, such as package.json and tsconfig.json, and of the repo's settings. */
  manifests: string[];
  /** The level of the gate in the repo's settings. */
  fail_on?: Lowercase<Severity> | 'none';
  /** Where the hard-coded secrets stand, for masking a copy of a file. */
  secrets?: Region[];
  work?: Work;
  unjudged?: Unjudged[];
  /** Only on the way to the check of dependencies. */
  library_uses?: LibraryUse[];
  /** These two are given only when `ScanOptions.packages` asks. The second says what the first lacks. */
  packages?: ScanPackage[];
  package_gaps?: string[];
  /** These two are given only when `ScanOptions.outline` asks. */
  route_code?: RouteCode[];
  unknown_calls?: UnknownCall[];
}
