// The kinds of flaw that a flow can show, each a file in kinds/flows, and the kinds of input that a flow can start from.
import { codeInjection } from './kinds/flows/code-injection.ts';
import { commandInjection } from './kinds/flows/command-injection.ts';
import { headerInjection } from './kinds/flows/header-injection.ts';
import { ldapInjection } from './kinds/flows/ldap-injection.ts';
import { massAssignment } from './kinds/flows/mass-assignment.ts';
import { nosqlInjection } from './kinds/flows/nosql-injection.ts';
import { openRedirect } from './kinds/flows/open-redirect.ts';
import { pathTraversal } from './kinds/flows/path-traversal.ts';
import { prototypePollution } from './kinds/flows/prototype-pollution.ts';
import { regexInjection } from './kinds/flows/regex-injection.ts';
import { sqlInjection } from './kinds/flows/sql-injection.ts';
import { ssrf } from './kinds/flows/ssrf.ts';
import { templateInjection } from './kinds/flows/template-injection.ts';
import { trustBoundary } from './kinds/flows/trust-boundary.ts';
import { unrestrictedUpload } from './kinds/flows/unrestricted-upload.ts';
import { unsafeDeserialization } from './kinds/flows/unsafe-deserialization.ts';
import { untrustedValue } from './kinds/flows/untrusted-value.ts';
import { xpathInjection } from './kinds/flows/xpath-injection.ts';
import { xss } from './kinds/flows/xss.ts';
import { xxe } from './kinds/flows/xxe.ts';
import type { SourceKind } from './kinds/kind.ts';

export type { Severity, SourceKind } from './kinds/kind.ts';

export const flowKinds = {
  sql_injection: sqlInjection,
  nosql_injection: nosqlInjection,
  command_injection: commandInjection,
  code_injection: codeInjection,
  template_injection: templateInjection,
  xss,
  path_traversal: pathTraversal,
  ssrf,
  open_redirect: openRedirect,
  unsafe_deserialization: unsafeDeserialization,
  xxe,
  ldap_injection: ldapInjection,
  xpath_injection: xpathInjection,
  header_injection: headerInjection,
  prototype_pollution: prototypePollution,
  regex_injection: regexInjection,
  mass_assignment: massAssignment,
  unrestricted_upload: unrestrictedUpload,
  trust_boundary: trustBoundary,
  untrusted_value: untrustedValue,
};

export type FlowKind = keyof typeof flowKinds;
export const flowKindNames = Object.keys(flowKinds) as FlowKind[];

/** `structure` is no flaw: it stands for "may be an object or list rather than text", which some sinks need. */
export type MaskName = FlowKind | 'structure';
export const maskNames: MaskName[] = [...flowKindNames, 'structure'];
export const EVERY_KIND = 2 ** maskNames.length - 1;

export function maskOf(...names: MaskName[]): number {
  return names.reduce((mask, name) => mask | (1 << maskNames.indexOf(name)), 0);
}

/** What a number cannot cause. Its sender still chose it, which is all that the other kinds need. */
export const NEEDS_TEXT = EVERY_KIND & ~maskOf('untrusted_value');

export interface SourceKindInfo {
  /** Names the input in a message. */
  noun: string;
  /** The flaws that such input can cause. */
  reaches: number;
  /** Steps down from the flaw's own severity. */
  demotion: number;
}

const reachedBy = (source: SourceKind): number =>
  maskOf(...flowKindNames.filter((name) => flowKinds[name].inputs.includes(source)));

export const BY_WRITTEN_COLUMN = maskOf(...flowKindNames.filter((name) => 'byWrittenColumn' in flowKinds[name]));

/** In order of rank. */
export const sourceKinds = {
  remote: { noun: 'request input', reaches: reachedBy('remote') | maskOf('structure'), demotion: 0 },
  archive: { noun: 'the name of an archive entry', reaches: reachedBy('archive'), demotion: 0 },
  browser: { noun: 'browser input', reaches: reachedBy('browser'), demotion: 0 },
  message: { noun: 'a message from a queue', reaches: reachedBy('message'), demotion: 0 },
  stored: {
    noun: 'stored data',
    reaches: reachedBy('stored') | BY_WRITTEN_COLUMN,
    demotion: 0,
  },
  reply: { noun: "a field of the server's reply", reaches: reachedBy('reply'), demotion: 0 },
  library: {
    noun: 'a parameter of an exported function',
    reaches: reachedBy('library'),
    demotion: 2,
  },
} as const satisfies Record<SourceKind, SourceKindInfo>;

export const sourceKindNames = Object.keys(sourceKinds) as SourceKind[];

/** Data that the app itself hands back: it is input only if someone could put it there earlier. */
export const isSecondHand = (kind: SourceKind | undefined): boolean => kind === 'stored' || kind === 'reply';
