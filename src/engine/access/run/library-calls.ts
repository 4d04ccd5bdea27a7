// Calls of code that is out of sight: what they read, what they say, and what their result is made of.
import { variableOf } from '../../checks/origins.ts';
import { NONE, type Value } from '../../ir/instructions.ts';
import type { SourceSpec } from '../../models/schema.ts';
import { isPrivilege, isVisitorsEntry } from '../fields.ts';
import { spelling } from '../vocabulary.ts';
import { compare, type Relation } from './comparisons.ts';
import type { Frame } from './frame.ts';
import { attributeOf, carried, carry, input, isRequest, negated, sessionEntry, signIn } from './identity.ts';
import { asked, bind, type Invocation, plain, take } from './invocation.ts';
import { refused } from './modelled-calls.ts';
import { elementOf, enrich, fieldOf } from './objects.ts';
import { actionOf, recordOf } from './queries.ts';
import { refusalBy } from './replies.ts';
import {
  constant,
  decided,
  has,
  Is,
  isAbsent,
  LOGIN,
  madeOf,
  NOTHING,
  textIn,
  UNKNOWN,
  type Val,
  varies,
} from './values.ts';

const RELATIONS: [RegExp, Relation][] = [
  [/^(?:equals?|equalsIgnoreCase|EqualFold|is|isEqual|hash_equals|compare_digest|timingSafeEqual)$/i, 'equals'],
  [/^(?:includes|contains|containsKey|has|in_array|issubset|intersection)$/i, 'holds'],
  [/^(?:starts_?with|HasPrefix|str_starts_with)$/i, 'starts'],
  [/^(?:ends_?with|HasSuffix|str_ends_with)$/i, 'ends'],
  [/^(?:match|matches|test|MatchString)$/, 'matches'],
];
const READS_KEY =
  /^(?:(?:Must)?Get(?:String|Int|Int64|Uint|Bool|Attribute|Session)?|get|getAttribute|Value|Locals|has|getStore|getattr|hasattr)$/;
const WRITES_KEY = /^(?:set|put|setAttribute|SetSession|WithValue|Locals|run|enterWith)$/i;
const VERIFIES = /verif|decode|parse|valid|authenticate|unsign|^loads$|decrypt/i;
const TESTS_EMPTY = /^(?:is_?(?:empty|blank|null|nil|null_?or_?empty)|empty)$/i;
const KEEPS =
  /^(?:str|string|int|bool|boolean|len|count|size|trim|strip|tostring|valueof|tolowercase|lower|list|set|frozenset|tuple|freeze|compile|mustcompile|stream|values|resolve|ofnullable|just|collect|wraps|handlerfunc|any)$/i;
const BUILDS = /^(?:(?:and|or)?(?:where|filter)|set[A-Z]|bind|eq$|and[A-Z]|add|append|push|put|assign)/i;
const ANY_OF = /^(?:some|any|anyMatch|every|allMatch|find|ContainsFunc)$/;

const keyIn = (frame: Frame, { site }: Invocation, args: readonly Val[], index: number): string =>
  textIn(args[index]) ?? spelling(frame.fn, (site.args[index]?.node ?? NONE) - (site.args[index] ? frame.fn.base : 0));

function fill(frame: Frame, { site }: Invocation, { into }: SourceSpec, val: Val): boolean {
  const root = into?.[0]?.root;
  const node = root?.kind === 'argument' ? site.args[root.index]?.node : undefined;
  if (node === undefined || node === NONE) return false;
  frame.set(node - frame.fn.base, val);
  return true;
}

/** Entries of a session, of the request, and of a thread's or a task's own storage. */
function keyed(frame: Frame, invocation: Invocation, owner: Value): Val | undefined {
  const { name, receiver, args } = invocation;
  const isRead = READS_KEY.test(name) && (name !== 'Locals' || args.length === 1);
  if (/^(?:get|has)attr$/.test(name) && args[0]) {
    const key = textIn(args[1]) ?? '';
    const isCaller = has(args[0], Is.request) && frame.vocabulary.meaningOf(`request.${key}`) === 'caller';
    return isCaller
      ? frame.runner.identity()
      : (has(args[0], Is.request) && carried(frame, key)) || fieldOf(frame, args[0], key);
  }
  if (has(receiver, Is.session)) {
    if (isRead || /^(?:has|contains|exists)/.test(name)) return sessionEntry(frame, keyIn(frame, invocation, args, 0));
    if (WRITES_KEY.test(name) && !isVisitorsEntry(keyIn(frame, invocation, args, 0))) signIn(frame);
    return UNKNOWN;
  }
  if (!isRead && !WRITES_KEY.test(name)) return undefined;
  // As in `context.Get(request, key)`.
  const takesRequest = args.length > 1 && has(args[0] as Val, Is.request);
  const isOnRequest = name === 'WithValue' || takesRequest || isRequest(frame, owner);
  const isOwnStorage =
    receiver.node !== undefined && (isRead ? args.length === 0 : args.length === 1 || name === 'run');
  if (!isOnRequest && !isOwnStorage) return undefined;
  const keyAt = isRead ? Number(takesRequest) : args.length - 2;
  const key = isOnRequest ? keyIn(frame, invocation, args, keyAt) : `#${spelling(frame.fn, owner)}`;
  if (!isRead) {
    carry(frame, key, (isOnRequest ? args.at(-1) : args[0]) ?? UNKNOWN);
    return name === 'WithValue' ? args[0] : undefined;
  }
  // A library's middleware leaves the caller under a customary key.
  const isCustomary = isOnRequest && frame.vocabulary.meaningOf(`request.${key}`) === 'caller';
  frame.usesCaller ||= isCustomary;
  return carried(frame, key) ?? (isCustomary ? frame.runner.identity() : undefined);
}

function related(frame: Frame, { name, receiver, args, value }: Invocation): Val | undefined {
  const [, relation] = RELATIONS.find(([pattern]) => pattern.test(name)) ?? [];
  const [first, second] = args;
  if (!relation || !first) return undefined;
  const isFunction = second !== undefined && !varies(receiver) && !receiver.items && receiver.known === undefined;
  if (!isFunction) return compare(frame, value, relation, receiver, first);
  return name === 'in_array'
    ? compare(frame, value, relation, second, first)
    : compare(frame, value, relation, first, second);
}

/** Runs the functions that a call is given. The last one's result is the call's, as with `then` and `some`. */
function callBack(frame: Frame, { name, receiver, args }: Invocation, result: Val): Val | undefined {
  if (!frame.scope || /^(?:catch|finally|on|once|onError\w*)$/.test(name)) return undefined;
  if (/^orElse/.test(name) && !isAbsent(receiver)) return receiver;
  let answer: Val | undefined;
  for (const { code, scope } of args.filter((arg) => arg.code).slice(0, name === 'then' ? 1 : 2)) {
    if (!code) continue;
    const { parameters } = code.body.info;
    const takesError = /^(?:err|error|e)$/.test(parameters[0]?.name ?? '');
    const error = isAbsent(result) ? { ...decided(true, LOGIN, Is.error), known: undefined } : NOTHING;
    const source = args.find((arg) => !arg.code && (arg.items || has(arg, Is.caller))) ?? receiver;
    const item = name === 'then' ? receiver : elementOf(varies(receiver) || receiver.items ? receiver : source);
    const given = takesError ? [error, result] : parameters.map((_, index) => (index === 0 ? item : UNKNOWN));
    const summary = frame.runner.run(code, { args: bind(code, plain(given)), scope, self: frame.self });
    frame.absorb(summary);
    answer = take(frame, summary.outcome);
    if (summary.outcome.end !== 'returns') break;
  }
  return answer && (ANY_OF.test(name) || name === 'then' ? answer : madeOf([answer, result]));
}

function query(frame: Frame, invocation: Invocation, all: Val): Val | undefined {
  const { site, name } = invocation;
  const { resolution } = frame.runner.context;
  const action = frame.scope && actionOf(resolution, site, name);
  if (!action) return undefined;
  const isByCaller = has(all, Is.caller);
  frame.note({ kind: 'query', action, record: recordOf(resolution, site), ids: all.ids, isByCaller, site, call: site });
  take(frame, { end: 'returns', value: UNKNOWN, at: frame.block, works: true, writes: action !== 'reads' });
  if (action === 'adds') return { ...UNKNOWN, flags: Is.stored | Is.input };
  const isUnmatched = has(all, Is.absent) && action === 'reads';
  const found = isUnmatched
    ? frame.runner.identity()
    : { flags: (all.flags & ~Is.credential) | Is.stored, ids: all.ids };
  const source = site.effects.find((effect) => effect.source?.into)?.source;
  if (source) fill(frame, invocation, source, found);
  return found;
}

/** What a call gives that was handed a credential which the visitor did not send. */
function ofAbsent(frame: Frame, { name, value, args }: Invocation, absent: Val): Val {
  const { fn, vocabulary, runner } = frame;
  if (TESTS_EMPTY.test(name)) return negated(absent);
  if (vocabulary.returnsErrors) {
    const isError =
      /^err/.test(variableOf(runner.context, { fn, value }) ?? '') &&
      !/, *err\w* *:?= *$/.test(
        frame.source({ start: Math.max(0, fn.body.span(value).start - 16), end: fn.body.span(value).start }, 16),
      );
    return isError ? { ...decided(true, LOGIN, Is.error), known: undefined } : absent;
  }
  const throws =
    /^orElseThrow$/.test(name) || (has(absent, Is.credential) && VERIFIES.test(name) && !args.some(({ code }) => code));
  return throws ? take(frame, refused(LOGIN, frame.placeOf(value))) : absent;
}

function computed(frame: Frame, invocation: Invocation, all: Val): Val {
  const { name, receiver, args } = invocation;
  const operands = [receiver, ...args];
  const absent = operands.find(isAbsent);
  if (absent && /^orElse(?:Get)?$/.test(name)) return absent;
  if (absent) return ofAbsent(frame, invocation, absent);
  const subject = varies(receiver) || receiver.items || receiver.known !== undefined ? receiver : (args[0] ?? receiver);
  if (TESTS_EMPTY.test(name) && subject.truth !== undefined && !subject.fields) return negated(subject);
  if (/^(?:len|count|size)$/.test(name) && subject.items) return constant(subject.items.length);
  if ((KEEPS.test(name) && args.length <= 1) || (name === 'filter' && receiver.items)) return subject;
  if (/^(?:of|asList)$/.test(name)) return { ...all, items: args };
  const getter =
    args.length === 0 ? /^(?:[gG]et)?(\w+)$/.exec(name)?.[1] : READS_KEY.test(name) ? textIn(args[0]) : undefined;
  if (getter && (receiver.part || receiver.fields))
    return receiver.fields && args.length === 0 ? all : fieldOf(frame, receiver, getter);
  if (receiver.part && READS_KEY.test(name)) return input(frame, receiver.part, '');
  if (getter && has(receiver, Is.caller) && !has(receiver, Is.credential)) return attributeOf(frame, receiver, getter);
  if (VERIFIES.test(name) && args.some((arg) => has(arg, Is.request))) return input(frame, 'body', undefined);
  // What a credential is verified to say is the caller.
  const flags = VERIFIES.test(name) || READS_KEY.test(name) ? all.flags & ~Is.credential : all.flags;
  return {
    ...all,
    flags,
    part: operands.find(({ part }) => part)?.part,
    name: has(receiver, Is.caller) && isPrivilege(receiver.name ?? '') ? receiver.name : undefined,
  };
}

export function callLibrary(frame: Frame, invocation: Invocation): Val {
  const { fn } = frame;
  const { site, name, receiver, args } = invocation;
  const owner = site.receiver === NONE ? NONE : site.receiver - fn.base;
  const entry = keyed(frame, invocation, owner);
  if (entry) return entry;
  const source = site.effects.find((effect) => effect.source?.kind === 'remote')?.source;
  if (source) {
    const val = input(
      frame,
      source.in,
      source.name && args.length > 0 ? (textIn(args[0]) ?? args[0]?.name ?? '') : undefined,
    );
    return fill(frame, invocation, source, val) ? UNKNOWN : val;
  }
  const all = madeOf([receiver, ...args]);
  const found = query(frame, invocation, all);
  if (found) return callBack(frame, invocation, found) ?? found;
  const answer = related(frame, invocation) ?? asked(frame, invocation, false);
  if (answer) return answer;

  const refusal = refusalBy(site, name, args);
  const exits = site.effects.some((effect) => effect.exits);
  if (exits) return take(frame, { end: 'exits', value: UNKNOWN, refusal: refusal ?? 'detour', at: frame.block });
  if (refusal) {
    take(frame, { end: 'returns', value: UNKNOWN, refusal, at: frame.block });
    return { ...UNKNOWN, truth: true, flags: refusal === 'denial' ? Is.denial : 0 };
  }
  if (args.some((arg) => has(arg, Is.stored)))
    take(frame, { end: 'returns', value: UNKNOWN, at: frame.block, works: true });
  if (BUILDS.test(name) && owner !== NONE && (receiver.items || args.some(varies))) enrich(frame, owner, madeOf(args));
  // `Decode(&value)` and `Scan(&value)` fill what they are given.
  if (/^(?:Decode|Unmarshal|Scan)$/.test(name) && varies(all)) {
    for (const { node } of site.args.slice(name === 'Scan' ? 0 : -1))
      frame.set(node - fn.base, { ...all, part: has(all, Is.stored | Is.caller) ? undefined : 'body' });
  }
  const result = computed(frame, invocation, all);
  return (!KEEPS.test(name) && !result.items && callBack(frame, invocation, result)) || result;
}
