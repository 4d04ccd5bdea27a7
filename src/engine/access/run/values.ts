// What a run of a route knows of one value.
import type { Constant } from '../../ir/instructions.ts';
import type { AccessMeaning } from '../../models/access-schema.ts';
import type { Cls, Fn, Node } from '../../resolve/entities.ts';

/** A route is run as each of these. A `holder` has every permission, but is no administrator. */
export type Persona = 'visitor' | 'user' | 'holder';

export enum Is {
  /** It comes from the caller's identity. */
  caller = 1,
  /** It is, or holds, an identity that a visitor does not have. */
  absent = 2,
  input = 4,
  stored = 8,
  /** It comes from the request's path, or from what is declared on its handler. */
  route = 16,
  credential = 32,
  /** A status, error or text that says "not you". */
  denial = 64,
  request = 128,
  session = 256,
  /** The object whose method handles the request. */
  self = 512,
  /** What a framework gives to middleware: the request, or the next step. */
  given = 1024,
  error = 2048,
  /** Any one of `items`. */
  element = 4096,
}

/** The flags that pass to whatever is made from a value. */
const INHERITED = Is.caller | Is.absent | Is.input | Is.stored | Is.route | Is.credential;
const MAX_LABELS = 6;
const MAX_KEY_DEPTH = 3;

/** What a persona lacks. */
export interface Need {
  level: 'signed_in' | 'privileged';
  role?: string | undefined;
}

/** The variables that a closure can see. */
export interface Scope {
  id: number;
  owner: Fn;
  cells: Map<string, Val>;
  outer: Scope | undefined;
}

export interface Val {
  flags: number;
  /** The ids in the request that chose it. */
  ids: readonly string[];
  known?: Constant | undefined;
  truth?: boolean | undefined;
  /** Set when who the persona is decided it. */
  need?: Need | undefined;
  /** The attribute of the caller that it is, or else the name of a constant. */
  name?: string | undefined;
  /** The part of the request whose fields it holds. */
  part?: string | undefined;
  fields?: ReadonlyMap<string, Val> | undefined;
  /** What gives the keys that `fields` lacks. */
  rest?: Val | undefined;
  items?: readonly Val[] | undefined;
  code?: Fn | undefined;
  scope?: Scope | undefined;
  cls?: Cls | undefined;
  /** Where value resolution knows more of it. */
  node?: Node | undefined;
  /** A library's guard or marker, with what it was given. */
  rule?: { meaning: AccessMeaning; args: readonly Val[] } | undefined;
}

const NO_IDS: readonly string[] = [];
export const flagged = (flags: number): Val => ({ flags, ids: NO_IDS });
export const UNKNOWN = flagged(0);
export const LOGIN: Need = { level: 'signed_in' };
export const GIVEN: Val = { flags: Is.request | Is.given, ids: NO_IDS, truth: true };
export const ABSENT: Val = { flags: Is.caller | Is.absent, ids: NO_IDS, known: null, truth: false, need: LOGIN };

export const constant = (known: Constant): Val => ({ flags: 0, ids: NO_IDS, known, truth: Boolean(known) });
export const NOTHING = constant(null);
export const decided = (truth: boolean, need: Need | undefined, flags = 0): Val => ({
  ...constant(truth),
  flags,
  need,
});

export const has = (val: Val, flags: number): boolean => (val.flags & flags) !== 0;
export const isAbsent = (val: Val): boolean => val.known === null && has(val, Is.absent);
export const textIn = (val: Val | undefined): string | undefined =>
  typeof val?.known === 'string' ? val.known : undefined;
/** It may differ from one request to the next, as a setting does not. */
export const varies = (val: Val): boolean => val.ids.length > 0 || has(val, Is.input | Is.caller);

export function idsOf(vals: readonly Val[]): readonly string[] {
  let all = NO_IDS;
  for (const { ids } of vals) {
    if (ids.length > 0 && ids !== all)
      all = all.length === 0 ? ids : [...new Set([...all, ...ids])].sort().slice(0, MAX_LABELS);
  }
  return all;
}

/** Something that is computed from these. */
export function madeOf(vals: readonly Val[]): Val {
  let flags = 0;
  for (const val of vals) flags |= val.flags & INHERITED;
  const ids = idsOf(vals);
  return flags === 0 && ids.length === 0 ? UNKNOWN : { flags, ids };
}

export function join(a: Val, b: Val, depth = 0): Val {
  if (a === b) return a;
  const same = <Key extends keyof Val>(key: Key): Val[Key] | undefined => (a[key] === b[key] ? a[key] : undefined);
  // A default or a null beside a value says nothing of what that value holds.
  const either = <Key extends keyof Val>(key: Key): Val[Key] | undefined =>
    a[key] === undefined || b[key] === undefined ? (a[key] ?? b[key]) : same(key);
  const truth = same('truth');
  const shared = a.flags & b.flags & (Is.denial | Is.error | Is.given | Is.element);
  const joined: Val = {
    flags: ((a.flags | b.flags) & (INHERITED | Is.request | Is.session | Is.self)) | shared,
    ids: idsOf([a, b]),
    known: same('known'),
    truth,
    need: truth === undefined ? undefined : (a.need ?? b.need),
    name: either('name'),
    part: either('part'),
    code: either('code'),
    scope: either('scope'),
    rule: a.rule ?? b.rule,
  };
  if (!a.fields && !b.fields) return joined;
  if (a.known === null || b.known === null) return { ...joined, fields: a.fields ?? b.fields, rest: a.rest ?? b.rest };
  if (!a.fields || !b.fields || depth > MAX_KEY_DEPTH) return joined;
  const fields = new Map<string, Val>();
  for (const key of [...a.fields.keys(), ...b.fields.keys()]) {
    const [left = a.rest ?? NOTHING, right = b.rest ?? NOTHING] = [a.fields.get(key), b.fields.get(key)];
    fields.set(key, join(left, right, depth + 1));
  }
  return { ...joined, fields, rest: a.rest ?? b.rest };
}

export const joinAll = (vals: readonly Val[]): Val => (vals.length === 0 ? UNKNOWN : vals.reduce((a, b) => join(a, b)));

/** Two values with one key make a function do the same. */
export function keyOf(val: Val, depth = 0): string {
  if (val === UNKNOWN) return '';
  const { flags, ids, known, truth, name, part, fields, items, code, scope, cls, rule } = val;
  const own = `${flags} ${ids} ${known === undefined ? truth : JSON.stringify(known)} ${name ?? part ?? ''}`;
  const callable = `${code?.id ?? ''} ${scope?.id ?? ''} ${cls?.info.name ?? ''} ${rule?.meaning ?? ''}`;
  if (depth >= MAX_KEY_DEPTH || !(fields || items)) return `${own} ${callable}`;
  const inside = [...(fields ?? (items as Val[]).entries())].map(([key, each]) => `${key}:${keyOf(each, depth + 1)}`);
  return `${own} ${callable}{${inside}}`;
}

/** The roles or permissions that constants name. */
export function rolesIn(vals: readonly Val[]): string | undefined {
  const names = vals.flatMap((val): string[] => {
    if (varies(val)) return [];
    const inner = val.items ?? (val.fields && [...val.fields.values()]);
    return [inner ? rolesIn(inner) : (textIn(val) ?? val.name)].filter((name) => name !== undefined);
  });
  return [...new Set(names.filter((name) => name && name !== 'true'))].join(', ') || undefined;
}
