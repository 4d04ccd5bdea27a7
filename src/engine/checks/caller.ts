// Which values say who the caller is, and which routes ask.
import { CONSTRUCTOR, NONE, Op, type Value } from '../ir/instructions.ts';
import type { Effect } from '../models/library.ts';
import type { Cls, Fn, Node } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import type { Route } from '../routes/route.ts';
import { type Context, sourceAt } from './context.ts';
import { calleeName, inputAt } from './origins.ts';
import { usersOf } from './uses.ts';
import { anyWord, wordsOf } from './words.ts';

const CALLER = /^(?:_?session|current_?user\w*|principal|authentication|auth_?user|claims|identity)$/i;
const ON_REQUEST = /^(?:user|user_?id|auth|account)$/i;
const REQUEST = /(?:^|\.)\$?(?:req|request|g|ctx|context|state|locals)$/i;
const FINDS_CALLER = anyWord(
  'current_user|current_principal|logged_in|authenticated?|authentication|jwt_identity|get_session|user_principal|remote_user|' +
    '(?:validate|verify|check|decode|require)_(?:auth_|access_)?(?:token|jwt|auth|session|login)|token_validator|auth_user|auth_id',
);
const INLINE_FUNCTION = /^(?:async\b|function\b|func\b|\(|\w+ *=>)/;
/** A function that the same scope declares is mentioned by its declaration. */
const NAMED_FUNCTION = /^(?:async )?function +([\w$]+).*/s;
export const GATE = anyWord(
  'auth|authn|authz|authenticated?|authentication|authori[sz]ed?|authori[sz]ation|login|logged|signed_in|jwt|token|session_required|' +
    'guard|protect|protected|secured|permission|role|admin|staff|passport|deny|acl|current_user|passes_test|require_user|api_key|policy|access',
);

export const namesGate = (written: string): boolean => GATE.test(wordsOf(written));

export const isQuery = ({ writes, source, sink }: Effect): boolean =>
  Boolean(writes) || source?.kind === 'stored' || Boolean(sink?.some(({ kind }) => kind === 'sql_injection'));

function isSession({ body }: Fn, value: Value): boolean {
  const op = body.op(value);
  const name =
    op === Op.Parameter
      ? body.info.parameters[body.immediate(value)]?.name
      : op === Op.ReadCell
        ? body.cell(value).name
        : body.text(value);
  return /session$/i.test(name ?? '');
}

/** What the code calls a value matters less than what it does with it: a `session` that runs queries is a database's. */
function runsQueries(fn: Fn, value: Value): boolean {
  const chain = [value];
  for (const receiver of chain) {
    for (const user of usersOf({ fn, value: receiver })) {
      const site = fn.sites.get(user);
      if (site?.receiver !== fn.base + receiver || site.kind === 'read') continue;
      if (site.effects.some(isQuery)) return true;
      chain.push(user);
    }
  }
  return false;
}

function isNamedLikeCaller(context: Context, fn: Fn, value: Value): boolean {
  const { body } = fn;
  switch (body.op(value)) {
    case Op.Parameter:
      return CALLER.test(body.info.parameters[body.immediate(value)]?.name.replace('$', '') ?? '');
    case Op.Name:
      return CALLER.test(body.text(value));
    case Op.ReadCell:
      return CALLER.test(body.cell(value).name);
    case Op.Load: {
      const key = literalKey(body, value) ?? '';
      if (inputAt({ fn, value: body.a(value) })) return false;
      return (
        CALLER.test(key) || (ON_REQUEST.test(key) && REQUEST.test(sourceAt(context, fn, body.span(body.a(value)))))
      );
    }
    default: {
      const site = fn.sites.get(value);
      if (!site) return false;
      const written = sourceAt(context, fn, site.span, 40);
      return (
        FINDS_CALLER.test(wordsOf(calleeName(context, site))) ||
        /^(?:Auth::|auth\(\)|user\(\)|\$request->user\(|\$this->getUser\(|\w+\.(?:Must)?Get\w*\("user)/.test(written)
      );
    }
  }
}

const isCallerRoot = (context: Context, fn: Fn, value: Value): boolean =>
  isNamedLikeCaller(context, fn, value) && !(isSession(fn, value) && runsQueries(fn, value));

const callerValuesByFunction = new WeakMap<Fn, Set<Value>>();

/** The values of a function that come from the caller's identity. */
export function callerValues(context: Context, fn: Fn): Set<Value> {
  const known = callerValuesByFunction.get(fn);
  if (known) return known;
  const { body } = fn;
  const found = new Set<Value>();
  const cells = new Set<number>();
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    const operands = [body.a(value), body.b(value), body.c(value), ...body.list(value)];
    const isDerived =
      operands.some((one) => one !== NONE && found.has(one)) ||
      (op === Op.ReadCell && cells.has(body.immediate(value)));
    if (!isDerived && !isCallerRoot(context, fn, value)) continue;
    found.add(value);
    if (op === Op.WriteCell) cells.add(body.immediate(value));
    const isLiteral = (op === Op.Store || op === Op.Append) && body.op(body.a(value)) === Op.Allocate;
    if (isLiteral) found.add(body.a(value));
  }
  callerValuesByFunction.set(fn, found);
  return found;
}

/** What a controller says of its own middleware, in its constructor or a method of that name. */
function ownMiddleware(context: Context, owner: Cls): string[] {
  const { hierarchy } = context.resolution;
  const calls = hierarchy
    .methods(owner, CONSTRUCTOR)
    .flatMap((fn) => [...fn.sites.values()].filter(({ name }) => /^(?:middleware|authorizeResource)$/.test(name)));
  const declared = hierarchy.methods(owner, 'middleware').map((fn) => ({ fn, span: fn.body.info }));
  return [...calls, ...declared].map(({ fn, span }) => sourceAt(context, fn, span).replace(/^\S*middleware\(/, ''));
}

export interface Guard {
  words: string;
  /** Its value, when it is an argument. */
  node?: Node | undefined;
}

/** The middleware, decorators, base classes and class settings that stand before a handler. */
export function guardsOf(context: Context, { middleware, owner, handler }: Route): Guard[] {
  const mentions = middleware
    .map(({ fn, span, node }) => ({ text: sourceAt(context, fn, span).replace(NAMED_FUNCTION, '$1'), node }))
    .filter(({ text }) => !INLINE_FUNCTION.test(text))
    .map(({ text, node }) => ({ words: wordsOf(text), node }));
  const parameters = handler.body.info.parameters
    .map(({ span }) => sourceAt(context, handler, span))
    .filter((text) => /@|Depends|Security/.test(text));
  const bases = owner
    ? owner.info.supertypes.map((value) => sourceAt(context, owner.scope, owner.scope.body.span(value)))
    : [];
  const settings = owner
    ? [...(owner.slots?.keys() ?? [])].filter((name) => /^(?:permission|authentication)_/.test(name))
    : [];
  const declared = [...parameters, ...bases, ...settings, ...(owner ? ownMiddleware(context, owner) : [])];
  return [...mentions, ...declared.map((text) => ({ words: wordsOf(text) }))];
}

export const isGated = (context: Context, route: Route): boolean =>
  guardsOf(context, route).some(({ words }) => GATE.test(words));

/** A wrapper or the handler itself looks at who calls. */
export const knowsCaller = (context: Context, { handler, chain }: Route): boolean =>
  [handler, ...chain].some((fn) => callerValues(context, fn).size > 0);

/** Whether any file names something, such as a middleware that a setting applies to every route. */
export function isNamedAnywhere({ functions }: Context, pattern: RegExp): boolean {
  return functions.some(
    ({ parent, file }) =>
      !parent && [...file.texts, ...file.constants].some((text) => typeof text === 'string' && pattern.test(text)),
  );
}
