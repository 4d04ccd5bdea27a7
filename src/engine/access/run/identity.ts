// The caller's attributes, the request's parts, and what middleware leaves on the request.
import { isPasswordName } from '../../checks/words.ts';
import type { Value } from '../../ir/instructions.ts';
import type { AccessMeaning } from '../../models/access-schema.ts';
import type { SourceSpec } from '../../models/schema.ts';
import {
  isAdministrative,
  isAnonymous,
  isCredential,
  isDenying,
  isId,
  isOrdinary,
  isPrivilege,
  isQuestion,
  isVisitorsEntry,
} from '../fields.ts';
import { libraryName } from '../vocabulary.ts';
import type { Frame } from './frame.ts';
import { constant, decided, flagged, GIVEN, has, Is, isAbsent, LOGIN, madeOf, UNKNOWN, type Val } from './values.ts';

const REQUEST_TYPE = /(?:Request|Context|Ctx|IncomingMessage|Exchange)$/;
const PRESENCE =
  /^(?:is_?(?:authenticated|logged_?in|signed_?in|present)|authenticated|logged_?in|check|id|user|user_?id)$/i;

export function isRequest(frame: Frame, value: Value): boolean {
  if (has(frame.get(value), Is.request)) return true;
  const held = frame.runner.context.resolution.program.graph.at(frame.fn.base + value);
  return held.some((one) => one.kind === 'library' && REQUEST_TYPE.test(one.state.path));
}

/** What the models say of the member `key`, which instruction `at` takes from `owner`. */
export function meaningOfMember(frame: Frame, owner: Value, key: string, at: Value): AccessMeaning | undefined {
  const { vocabulary, fn, runner } = frame;
  if (!vocabulary.knows(key)) return undefined;
  const ofRequest = vocabulary.meaningOf(`request.${key}`);
  if (ofRequest && isRequest(frame, owner)) return ofRequest;
  const ofSelf = has(frame.get(owner), Is.self) ? vocabulary.meaningOf(`this.${key}`) : undefined;
  if (ofSelf) return ofSelf;
  const name = libraryName(runner.context.resolution, fn, at);
  return name ? vocabulary.meaningOf(name) : undefined;
}

/** The value that a name with this meaning has, if it is one that has a value. */
export function valueMeant(frame: Frame, meaning: AccessMeaning | undefined): Val | undefined {
  const { runner } = frame;
  const { route } = runner;
  switch (meaning) {
    case undefined:
      return undefined;
    case 'caller':
    case 'credential':
      frame.usesCaller = true;
      return runner.identity(meaning === 'credential' ? Is.credential : 0);
    case 'session':
      return { ...flagged(Is.session), truth: true };
    case 'request':
      return { ...GIVEN, flags: Is.request };
    case 'path':
    case 'endpoint':
    case 'method': {
      // A handler's own tests of the path choose among its routes, and guard none.
      if (!route || (meaning !== 'method' && !runner.inMiddleware)) return undefined;
      frame.usesRoute = true;
      if (meaning === 'method')
        return route.method === 'ANY' ? { ...flagged(Is.input), name: 'method' } : constant(route.method);
      return {
        ...constant(meaning === 'path' ? route.path : route.handler.body.info.name),
        flags: Is.route,
        name: meaning,
      };
    }
    default:
      return { ...UNKNOWN, truth: true, rule: { meaning, args: [] } };
  }
}

export function input(frame: Frame, part: SourceSpec['in'] | string, name: string | undefined): Val {
  const { runner } = frame;
  if (name === undefined) return { ...flagged(Is.input), part: part ?? 'query' };
  const isSent = part === 'header' || part === 'cookie';
  // A handler's `token` parameter is as often an invitation's or a reset link's.
  if ((isSent || (runner.inMiddleware && part !== 'path')) && (isCredential(name) || (isSent && name === ''))) {
    frame.usesCaller = true;
    return runner.identity(Is.credential);
  }
  frame.signsIn ||= isCredential(name) || isPasswordName(name);
  const isChosen = name !== '' && !isSent && (part === 'path' || isId(name));
  return { flags: Is.input, ids: isChosen ? [name] : [], part: part === 'path' || isSent ? undefined : part };
}

/** The answer to "has the caller this role or permission?". */
export function holds({ runner: { persona } }: Pick<Frame, 'runner'>, role: string | undefined): Val {
  if (persona === 'visitor') return decided(false, LOGIN, Is.caller);
  const isHeld = role?.split(', ').some(isOrdinary) || (persona === 'holder' && !isAdministrative(role ?? ''));
  return isHeld ? decided(true, undefined, Is.caller) : decided(false, { level: 'privileged', role }, Is.caller);
}

export const negated = (val: Val): Val =>
  val.truth === undefined ? madeOf([val]) : decided(!val.truth, val.need, val.flags & (Is.caller | Is.route));

export function attributeOf(frame: Frame, caller: Val, key: string): Val {
  if (isAbsent(caller)) return isAnonymous(key) || /^is(?:Empty|Blank|Nil|Zero)$/i.test(key) ? negated(caller) : caller;
  if (isAnonymous(key)) return decided(false, undefined, Is.caller);
  // What the caller can do with one record is no privilege.
  const isOfRecord = has(caller, Is.input) && /^can/i.test(key);
  if (isPrivilege(key) && isQuestion(key) && !isOfRecord && frame.runner.persona !== 'visitor')
    return isDenying(key) ? negated(holds(frame, key)) : holds(frame, key);
  // `role.name` is still the role.
  const name = caller.name && isPrivilege(caller.name) && !isId(key) ? caller.name : key;
  const isPresent = PRESENCE.test(key) && caller.ids.length === 0 && !has(caller, Is.absent);
  return { ...madeOf([caller]), name, truth: isPresent ? true : undefined };
}

export function sessionEntry(frame: Frame, key: string): Val {
  if (isVisitorsEntry(key)) return flagged(Is.input);
  frame.usesCaller = true;
  return attributeOf(frame, frame.runner.identity(), key);
}

export function carried(frame: Frame, key: string): Val | undefined {
  const val = frame.runner.shared.carried.get(key);
  frame.misses ||= !val;
  if (!val || !has(val, Is.caller)) return val;
  frame.usesCaller = true;
  return attributeOf(frame, frame.runner.identity(), key);
}

/** Notes what middleware leaves under a key. */
export function carry({ runner }: Frame, key: string, val: Val): void {
  if (!runner.inMiddleware || runner.persona !== 'user' || key === '' || runner.shared.carried.has(key)) return;
  if (has(val, Is.caller) && val.ids.length === 0) runner.shared.carried.set(key, flagged(Is.caller));
  else if (has(val, Is.input) && !has(val, Is.stored) && val.ids.length === 0)
    runner.shared.carried.set(key, { ...flagged(Is.input), part: val.part ?? 'body' });
}

export function signIn(frame: Frame): void {
  frame.signsIn = true;
  if (frame.runner.persona === 'visitor' && !frame.runner.inMiddleware)
    frame.steps.push({ end: 'onward', value: UNKNOWN, at: frame.block });
}
