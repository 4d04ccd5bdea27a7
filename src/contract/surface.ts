// What is known of a running app, as `candidates` hands it to `verify`. Plain JSON: proofs are stored in this form.
import type { FindingDetail, ParameterLocation } from './finding.ts';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export type SourceKind =
  | 'StaticFlow'
  | 'SourceRoute'
  | 'OpenApi'
  | 'JavaScriptBundle'
  | 'Form'
  | 'Crawl'
  | 'Recording'
  | 'Import'
  | 'BusinessLogicTemplate'
  | 'AiPlanning'
  | 'ResearchMode';

export interface Attribution {
  source: SourceKind;
  id: string;
}

/** The name of the input that stands for a whole XML body. */
export const WHOLE_BODY = '(body)';

/** The name of the input that stands for any parameter. Its value is sent as both name and value. */
export const ANY_PARAMETER = '(any parameter)';

/** The name of the input that stands for the part of an address after `#`. */
export const FRAGMENT = '(fragment)';

/** The format of an input whose examples are all the values that it may take. */
export const CHOICE = 'enum';

/** The format of an input whose value no other record may have. */
export const UNIQUE = 'unique';

export interface InputLimits {
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  pattern?: string;
}

export interface Input {
  /** Dotted for nested JSON, with `0` for an array's element, as in `items.0.quantity`. */
  name: string;
  location: ParameterLocation;
  type?: 'string' | 'integer' | 'number' | 'boolean' | 'object';
  format?: string;
  limits?: InputLimits;
  /** Unknown when absent. */
  required?: boolean;
  /** From schemas, forms, links and handler code, the likeliest first. */
  examples: Json[];
  /** A model's value, which verify/requests/suggestions.ts has admitted. */
  suggested?: string | number | boolean;
}

/** What a handler's own code and its guards show. */
export type Trait =
  'checks_owner' | 'checks_login' | 'checks_admin' | 'sets_cors' | 'reads_xml' | 'only_inserts' | 'counts_votes';

/** A static finding whose flow starts at a route. */
export interface Flow {
  findingId: string;
  cap: string;
  /** Null when the whole input flows, or stored data does. */
  input: string | null;
  /** Null for stored data. */
  location: ParameterLocation | null;
  /** Set when another tool's report, and not the scan, says so. */
  source?: 'Import';
}

export interface Endpoint {
  origin: string;
  method: string;
  /** A template such as `/orders/:id`. */
  path: string;
  /** The source or a description ends it with a slash, which some frameworks need and others ignore. */
  mayEndInSlash?: boolean;
  inputs: Input[];
  encoding?: 'json' | 'form' | 'multipart' | 'xml';
  /** It is the POST of a collection whose items another route deletes by id, so it adds one, whatever its name. */
  addsItem?: boolean;
  /** The document of a GraphQL operation, whose variables are the inputs. Its path ends in `#name`. */
  graphql?: string;
  /** The handler can change stored data. */
  writes: boolean;
  /** The source shows that it changes nothing. Where neither holds, its effect is unknown. */
  onlyReads?: boolean;
  /** The call that writes, or that could not be judged, and where it stands. */
  effectCause?: string;
  /** That call is middleware's, and the handler does no more. */
  byMiddleware?: boolean;
  /** Each link or form that leads to it is labelled as deleting. */
  destroys?: boolean;
  /** An API description says that it needs a login. */
  secured?: boolean;
  /** It answered the crawl with HTML. */
  page?: boolean;
  /** The parts of the address that its scripts read, if they also write markup: query names and `FRAGMENT`. */
  domInputs?: string[];
  /** The path of the page whose form posts here, which holds the CSRF token. */
  formPage?: string;
  handler?: { repo: string; path: string; line: number };
  traits: Trait[];
  flows: Flow[];
  sources: Attribution[];
}

/** Only a script spells the address, which may be no more than the base of others. */
export function isHearsay({ sources }: Pick<Endpoint, 'sources'>): boolean {
  return sources.length > 0 && sources.every(({ source }) => source === 'JavaScriptBundle');
}

/** A page of a single-page app that writes markup. Its path, such as `/#/search`, is the router's and not the server's. */
export interface View extends Endpoint {
  /** The fields of records that it writes as markup. */
  markupFields: string[];
  /** The last words of the app's routes that its source also holds, which say whose records it shows. */
  words: string[];
}

/** A reply's status, and digests of its words. */
export interface ControlOutline {
  status: number;
  words: number[];
}

/** One thing to prove or refute. */
export interface Hypothesis {
  /** The id of a check or business-logic template. */
  check: string;
  endpoint: Endpoint;
  input: Input | null;
  sources: Attribution[];
  /** The static findings that a proof would verify. */
  findingIds: string[];
  /** Its cause was proved before, on these routes, and has a finding under this key. */
  sameCause?: { key: string; routes: FindingDetail['routes'] };
  /** The invariant that research mode saw broken. */
  invariant?: string;
  /** It was proved in a way that takes exploit mode, though its check as a whole does not. */
  needsExploit?: boolean;
  /** How the control was answered when it was proved. */
  control?: ControlOutline;
}

/** A harmless file of a repo, and a line by which to know it. */
export interface WitnessFile {
  name: string;
  line: string;
}

export interface Surface {
  endpoints: Endpoint[];
  views?: View[];
  witnessFiles: WitnessFile[];
  /** URLs that the source lists as allowed, for a redirect that only checks that it contains one. */
  allowedUrls: string[];
  /** The public keys that the repos hold, as their files spell them. */
  publicKeys?: string[];
}
