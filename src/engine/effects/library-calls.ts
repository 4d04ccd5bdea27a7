// What a call does that runs none of the repo's functions: by its model, or else by its name.
import { NONE, Op } from '../ir/instructions.ts';
import type { Effect } from '../models/library.ts';
import { textOf } from '../resolve/constants.ts';
import type { CallSite } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { hasUnknownCallee } from '../resolve/unknown.ts';
import { type Cause, causeAt } from './cause.ts';
import { originsOf } from './origins.ts';
import { causesOfText, runsText } from './run-text.ts';

/** Names by which libraries store, send or start something. */
const CHANGES =
  /^(bulk|batch|try|must|a(?=save|create|update|delete))?_?(save(?!_(html|xml)$)|insert|upsert|update|delete|destroy|persist|commit|truncate|drop|purge|unlink|rmdir|rmtree|rename|incr(ement|by)?|decr(ement|by)?|publish|enqueue|emit|dispatch|notify|delay|apply_?async|send_?(e?mail|message|task|sms)|(get|first|find|update)_?or_?create|find_?(one|by_?id)_?and_?(update|delete|remove|replace)|[lr]push|[hm]set|[sz]add|put_?object|upload)(?![a-z])/;
/** The same only as a whole name: `createElement` and `executeTemplate` change nothing. */
const CHANGES_ALONE =
  /^(create(_?(one|many|user))?|store|put|post|patch|sync|attach|detach|perform|execute|exec|handle|invoke)$/;
const LOADS_CODE = /^(import_module|__import__|require|import|include|forName)$/;
/** Objects whose changes end with the reply, or are no data of the app. */
export const TRANSIENT =
  /cach|memo|pool|metric|prometheus|stats|histogram|gauge|limit|throttl|logg|^log$|span|trac(e|ing)|lock|mutex|^mu$|^wg$|flash|cookie|header|hash|hmac|digest|cipher|^(re[qs]|request|response|resp|reply|ctx|c|w|g|context|locals|params|query|url|object|promise|math|console|socket|emitter|events?|timers?|(?<!db_?)session|sess)$/i;

/** The names along the way to a call's receiver, such as `req` and `session`. */
export function receiverNames({ fn: { body, base }, receiver }: Pick<CallSite, 'fn' | 'receiver'>): string[] {
  const names: string[] = [];
  for (let value = receiver === NONE ? NONE : receiver - base; value !== NONE; value = body.a(value)) {
    const op = body.op(value);
    if (op === Op.ReadCell) return [...names, body.cell(value).name];
    if (op === Op.Parameter) return [...names, body.info.parameters[body.immediate(value)]?.name ?? ''];
    if (op === Op.Name || op === Op.Import) return [...names, body.text(value)];
    if (op === Op.Invoke || (op === Op.Load && body.c(value) === NONE)) names.push(body.text(value));
    else if (![Op.Load, Op.Call, Op.Typed, Op.Copy, Op.Result, Op.Element].includes(op)) break;
  }
  return names;
}

export function calledName({ fn: { body, base }, node, name }: CallSite): string {
  const callee = body.a(node - base);
  if (name || callee === NONE) return name;
  if (body.op(callee) === Op.ReadCell) return body.cell(callee).name;
  return body.op(callee) === Op.Name ? body.text(callee) : '';
}

function namesChange(site: CallSite): boolean {
  const name = calledName(site)
    .replace(/(?<=[a-z])[A-Z]/g, '_$&')
    .toLowerCase();
  if (name === 'commit') return true;
  const isTransient = receiverNames(site).some((each, depth) => depth < 2 && TRANSIENT.test(each));
  return (CHANGES.test(name) || CHANGES_ALONE.test(name)) && !isTransient;
}

function sendsChange({ constants }: Resolution, site: CallSite, { outbound }: Effect): boolean {
  if (!outbound) return false;
  const given = outbound.method ? constants.at(site, outbound.method).map(textOf) : [];
  const fallback = outbound.defaultMethod === 'name' ? site.name : outbound.defaultMethod;
  return (given.length > 0 ? given : [fallback]).some((method) => /post|put|patch|delete/i.test(method));
}

/** The code to run is picked while the app runs, as in `handlers[name]()` or an include of a variable. */
function picksCode(resolution: Resolution, site: CallSite): boolean {
  const { program, constants } = resolution;
  const { body, base } = site.fn;
  const value = site.node - base;
  if (LOADS_CODE.test(calledName(site)) && !site.effects.some(({ render }) => render))
    return site.args.slice(0, 1).some(({ node }) => constants.of(node).some((known) => textOf(known).includes('\0')));
  if (body.op(value) !== Op.Call || site.states.length > 0 || site.name !== '') return false;
  return originsOf(resolution, base + body.a(value)).some(({ node }) => {
    const { body, base, sites } = program.functionOf(node);
    const maker = sites.get(node - base);
    if (maker?.kind === 'call') return /^(getattr|get)$/.test(calledName(maker));
    return body.op(node - base) === Op.Load && body.c(node - base) !== NONE && program.graph.at(node).length === 0;
  });
}

/** It is a list, map or text that the code made, whose methods `shared-memory.ts` judges. */
function isPlainData({ program }: Resolution, { receiver }: CallSite): boolean {
  const held = receiver === NONE ? [] : program.graph.at(receiver);
  return (
    held.length > 0 &&
    held.every((one) => (one.kind === 'object' && !one.module) || (one.kind === 'library' && one.state.option('data')))
  );
}

export function causesOfCall(resolution: Resolution, site: CallSite): Cause[] {
  const { effects } = site;
  if (site.kind === 'annotation') return [];
  const texts = effects.flatMap(({ sink = [] }) => sink.filter(runsText));
  const ofText = texts.flatMap((sink) => causesOfText(resolution, site, sink));
  // A model's own test of the statement cannot tell one caller's text from another's.
  if (effects.some(({ writes, when }) => writes && !(when && texts.length > 0))) {
    // An `exec` may as well set an option of the connection.
    const isExec = texts.length > 0 && /exec/i.test(site.name);
    return isExec ? ofText.map((cause) => ({ ...cause, kind: 'writes' })) : [causeAt(site, 'writes')];
  }
  const hasCode = site.targets.some(({ body }) => !body.info.abstract) || site.constructs !== undefined;
  if (site.kind !== 'call' || hasCode) return ofText;
  const isRunner = texts.length > 0 && !CHANGES.test(calledName(site).toLowerCase());
  const isDoubtful =
    effects.some((effect) => sendsChange(resolution, site, effect)) ||
    picksCode(resolution, site) ||
    hasUnknownCallee(resolution, site) ||
    (!isRunner &&
      !effects.some(({ render, route }) => render || route) &&
      namesChange(site) &&
      !isPlainData(resolution, site));
  return isDoubtful ? [...ofText, causeAt(site, 'unknown')] : ofText;
}
