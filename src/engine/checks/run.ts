// Runs every check that needs no flow. See docs/rules.md.

import type { FunctionInfo, Span } from '../ir/file.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isAside } from '../resolve/test-paths.ts';
import type { Route } from '../routes/route.ts';
import type { Binding } from './bindings.ts';
import { findClientDecidedAccess } from './client-decided-access.ts';
import type { Context, Hit, Scanned } from './context.ts';
import { findEchoedOrigins } from './echoed-origin.ts';
import { judge } from './judge.ts';
import { findMatches } from './modelled.ts';
import { findPlainPasswords } from './plain-passwords.ts';
import { PLACEHOLDER } from './secret-text.ts';
import { findSecrets, type Secret } from './secrets.ts';
import { findSentErrors } from './sent-errors.ts';
import { findSentRecords } from './sent-records.ts';
import { findMissingCsrfDefence, findSessionFixation } from './sessions.ts';
import { checkConfigSettings, checkSettings, settingsInCode } from './settings.ts';
import { Surroundings } from './surroundings.ts';
import { CERTAIN, low } from './verdict.ts';

export interface CheckResult {
  hits: Hit[];
  /** By path: all text that must be masked, repeats of a reported secret included. */
  secrets: Map<string, Span[]>;
}

function firstOfEach<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** Several draws for one token are one finding. */
const causeOf = ({ kind, path, span, fn, message }: Hit): string =>
  kind === 'weak_random' ? `${path} ${fn?.body.index} ${message.split('`').at(-2)}` : `${path} ${span.start} ${kind}`;

/** A secret that a file repeats is one finding. */
function distinctSecrets({ textOf }: Context, secrets: Secret[]): Secret[] {
  const kept = new Map<string, Secret[]>();
  const starts = [
    ...firstOfEach(
      secrets.filter(({ isDistant }) => !isDistant),
      ({ path, span }) => `${path} ${span.start}`,
    ),
    ...secrets.filter(({ isDistant }) => isDistant),
  ];
  for (const secret of starts.toSorted((a, b) => a.span.start - b.span.start)) {
    // A key's shape lies inside the literal that holds it.
    const last = kept.get(secret.path)?.at(-1);
    if (!last || last.span.end <= secret.span.start) append(kept, secret.path, secret);
    else if (secret.confidence === 'High') Object.assign(last, CERTAIN);
  }
  const once = [...kept.values()].flat();
  const ranked = once.toSorted(
    (a, b) => Number(a.confidence === 'Low') - Number(b.confidence === 'Low') || a.span.start - b.span.start,
  );
  return firstOfEach(ranked, ({ path, span }) => {
    const text = textOf(path).slice(span.start, span.end);
    return `${path} ${text === PLACEHOLDER ? span.start : text}`;
  });
}

type ReadText = (path: string) => string;

/** Tests make up passwords and switch protections off on purpose. A real token's shape counts anywhere. */
function ranked(hit: Hit): Hit {
  const isShipped = !isAside(hit.path, hit.fn) || hit.routes?.some(({ isTestOnly }) => !isTestOnly);
  const isIssued = hit.kind === 'hardcoded_secret' && hit.confidence === 'High' && /^an? (?!private)/.test(hit.api);
  return isShipped || isIssued ? hit : { ...hit, ...low('test_code', 'It stands in test or example code.') };
}

export function contextOf(
  resolution: Resolution,
  routes: Route[],
  { configs, shaped }: Scanned,
  readText: ReadText,
): Context {
  const texts = new Map<string, string>();
  const textOf = (path: string): string => texts.get(path) ?? (texts.set(path, readText(path)).get(path) as string);
  const seen = new Set<FunctionInfo>();
  const functions = resolution.program.functions.filter(({ body: { info } }) => !seen.has(info) && seen.add(info));
  return { resolution, functions, routes, configs, shaped, textOf };
}

function spansOf(found: Secret[]): CheckResult['secrets'] {
  const secrets = new Map<string, Span[]>();
  for (const { path, span, rest = [] } of found) for (const part of [span, ...rest]) append(secrets, path, part);
  return secrets;
}

/** All that test code is searched for. */
export function findSecretsAlone(resolution: Resolution, { shaped }: Scanned, readText: ReadText): CheckResult {
  const context = contextOf(resolution, [], { configs: [], shaped }, readText);
  const found = findSecrets(context, findMatches(context), keysAmong([...settingsInCode(context)]));
  return { hits: distinctSecrets(context, found).map(ranked), secrets: spansOf(found) };
}

const keysAmong = (settings: [Binding, { check: { kind: string } }][]): Binding[] =>
  settings.flatMap(([binding, { check }]) => (check.kind === 'hardcoded_secret' ? [binding] : []));

/** `others` are the access map's, which are ranked as these are. */
export function runChecks(context: Context, others: Hit[]): CheckResult {
  const { functions } = context;
  const matches = findMatches(context);
  const settings = [...settingsInCode(context)];
  const found = findSecrets(context, matches, keysAmong(settings));
  const hits = [
    ...distinctSecrets(context, found),
    ...firstOfEach(
      matches.flatMap((match) => judge(context, match)),
      causeOf,
    ),
    ...checkSettings(context, settings),
    ...findPlainPasswords(context),
    ...findSentErrors(context),
    ...findSentRecords(context),
    ...findSessionFixation(context, matches),
    ...findMissingCsrfDefence(context, matches),
    ...findEchoedOrigins(context),
    ...others,
    ...findClientDecidedAccess(context),
    ...checkConfigSettings(context, [...new Set(functions.map(({ language }) => language.library))]),
  ];
  const surroundings = new Surroundings(context);
  // In a chain of calls, each starts where the first does.
  return {
    hits: firstOfEach(hits, ({ path, span, kind }) => `${path} ${span.start} ${kind}`)
      .map(ranked)
      .map((hit) => ({ ...hit, ...surroundings.doubtOf(hit) })),
    secrets: spansOf(found),
  };
}
