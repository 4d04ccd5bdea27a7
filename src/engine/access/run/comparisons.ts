// Tests of equality, order and membership: of the caller, of the route's path, and of constants.
import { isPattern } from '../../ir/fold.ts';
import { NONE, Op, type Value } from '../../ir/instructions.ts';
import { isOwnerId, isPrivilege, isStanding } from '../fields.ts';
import { matchesAntPattern, matchesRegex } from '../path-patterns.ts';
import type { Frame } from './frame.ts';
import { holds, negated, sessionEntry } from './identity.ts';
import { decided, has, Is, idsOf, isAbsent, madeOf, rolesIn, textIn, type Val, varies } from './values.ts';

/** `holds`: the left has the right among its elements or its text. */
export type Relation = 'equals' | 'holds' | 'starts' | 'ends' | 'matches' | 'above' | 'below';

const ERROR_TEST = /^\w*[eE]rr(?:or)?\w{0,2} *[!=]= *nil/;

const optionsOf = (val: Val): readonly Val[] => val.items ?? [val];

function ofPath({ runner }: Frame, relation: Relation, path: Val, other: Val): boolean | undefined {
  const own = textIn(path) ?? '';
  const answers = optionsOf(other).map(({ known }) => {
    if (known !== undefined && isPattern(known)) return matchesRegex(known.pattern, known.flags, own);
    if (typeof known !== 'string') return undefined;
    if (path.name === 'endpoint') return relation === 'equals' ? known.split('.').at(-1) === own : undefined;
    if (relation === 'matches')
      return /^\/[\w/*.{}-]*$/.test(known) ? matchesAntPattern(known, own) : matchesRegex(known, '', own);
    if (relation === 'holds') return own.includes(known);
    if (relation === 'ends') return own.endsWith(known);
    // Middleware under a prefix may see only the rest of the path.
    const isRelative = known.length > 1 && !runner.context.routes.some((route) => route.path.startsWith(known));
    if (relation === 'starts') return isRelative ? own.includes(known) : own.startsWith(known);
    return own === known || `${own}/` === known || (isRelative && own.endsWith(known));
  });
  return answers.includes(true) ? true : answers.includes(undefined) ? undefined : false;
}

function ofAbsent(relation: Relation, absent: Val, other: Val, isLeft: boolean): Val {
  const isSame = relation === 'equals' && other.truth === false;
  const isLess = relation === (isLeft ? 'below' : 'above') && other.known !== 0;
  return decided(isSame || isLess, absent.need, Is.caller);
}

function ofCaller(frame: Frame, relation: Relation, caller: Val, other: Val, isLeft: boolean): Val | undefined {
  if (varies(other) || other.truth === false || has(caller, Is.absent)) return undefined;
  const role = rolesIn([other]);
  const name = caller.name ?? '';
  // Middleware that wants one value of any attribute admits only some accounts.
  const isSingledOut =
    frame.runner.inMiddleware &&
    relation === 'equals' &&
    textIn(other) !== undefined &&
    caller.ids.length === 0 &&
    !has(caller, Is.credential) &&
    !isStanding(name);
  if (!isPrivilege(name) && !isPrivilege(role ?? '') && !isSingledOut) return undefined;
  const isAtMost = relation === (isLeft ? 'below' : 'above');
  return isAtMost ? negated(holds(frame, role)) : holds(frame, role);
}

function ofConstants(relation: Relation, a: Val, b: Val): boolean | undefined {
  if (relation === 'holds' && a.items) {
    if (a.items.length === 0) return false;
    return b.known === undefined || a.items.some(({ known }) => known === undefined)
      ? undefined
      : a.items.some(({ known }) => known === b.known);
  }
  if (relation === 'above' || relation === 'below') {
    if (typeof a.known !== 'number' || typeof b.known !== 'number') return undefined;
    return relation === 'above' ? a.known > b.known : a.known < b.known;
  }
  if (relation !== 'equals') return undefined;
  if (a.known !== undefined && b.known !== undefined) return a.known === b.known;
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const) {
    if (one.truth === true && other.truth === false && other.known !== undefined) return false;
    // A preflight is no request for the route.
    if (one.name === 'method' && /^options$/i.test(textIn(other) ?? '')) return false;
  }
  return undefined;
}

/** A record that is kept in memory is no query's result and carries no id, so its field must say what is compared. */
function comparesOwner({ fn: { body } }: Frame, at: Value, a: Val, b: Val): boolean {
  if (body.op(at) !== Op.Operator || has(a, Is.caller) === has(b, Is.caller)) return false;
  const other = has(a, Is.caller) ? body.b(at) : body.a(at);
  return other !== NONE && body.op(other) === Op.Load && isOwnerId(body.text(other));
}

export function compare(frame: Frame, at: Value, relation: Relation, a: Val, b: Val): Val {
  if (relation === 'holds' && has(a, Is.session)) return negated(negated(sessionEntry(frame, textIn(b) ?? '')));
  if (relation === 'holds' && a.part && /^(?:header|cookie)$/.test(a.part)) return madeOf([a]);
  if (isAbsent(a)) return ofAbsent(relation, a, b, true);
  if (isAbsent(b)) return ofAbsent(relation, b, a, false);
  const ids = idsOf([a, b]);
  if ((ids.length > 0 && varies(a) && varies(b)) || comparesOwner(frame, at, a, b))
    frame.note({ kind: 'test', ids, isByCaller: has(a, Is.caller) || has(b, Is.caller), ...frame.placeOf(at) });

  const [path, other] = has(a, Is.route) && a.name ? [a, b] : [b, a];
  const isPath = has(path, Is.route) && path.name !== undefined && path.known !== undefined && other.known !== null;
  const asked = path === b && relation === 'holds' ? 'equals' : relation;
  const truth = isPath ? ofPath(frame, asked, path, other) : ofConstants(relation, a, b);
  if (truth !== undefined) return decided(truth, a.need ?? b.need, (a.flags | b.flags) & (Is.caller | Is.route));
  const ofEither =
    (has(a, Is.caller) && ofCaller(frame, relation, a, b, true)) ||
    (has(b, Is.caller) && ofCaller(frame, relation, b, a, false));
  if (ofEither) return ofEither;
  // Calls are taken to succeed unless who calls makes them fail.
  const isErrorTest =
    frame.vocabulary.returnsErrors &&
    b.known === null &&
    at !== NONE &&
    ERROR_TEST.test(frame.source(frame.fn.body.span(at), 40));
  return isErrorTest ? decided(true, undefined) : madeOf([a, b]);
}
