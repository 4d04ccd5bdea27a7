// Calls: of the next step, of the repo's functions, and of whatever has a meaning in the models.

import { CONSTRUCTOR, NONE, Op, type Value } from '../../ir/instructions.ts';
import { limits } from '../../ir/limits.ts';
import type { CallSite, Fn } from '../../resolve/entities.ts';
import { isTestCode } from '../../resolve/test-paths.ts';
import { isDenial } from '../fields.ts';
import { spelling } from '../vocabulary.ts';
import type { Event, Frame, Summary } from './frame.ts';
import { attributeOf, meaningOfMember, valueMeant } from './identity.ts';
import { asked, bind, handOn, type Invocation, take } from './invocation.ts';
import { callLibrary } from './library-calls.ts';
import { applyRule, callModelled } from './modelled-calls.ts';
import { enrich } from './objects.ts';
import { either } from './outcomes.ts';
import { actionOf, noteGrant, recordOf } from './queries.ts';
import { denies, isLogging } from './replies.ts';
import { has, Is, isAbsent, madeOf, rolesIn, UNKNOWN, type Val, varies } from './values.ts';

function targetsOf({ runner, fn }: Frame, { site, receiver, name }: Invocation, isSuper: boolean): readonly Fn[] {
  const own =
    receiver.cls && !isSuper ? runner.context.resolution.hierarchy.methods(receiver.cls, name, site.args.length) : [];
  const targets = (own.length > 0 ? own : site.targets).filter(
    (target) => !target.body.info.abstract && (!isTestCode(target) || isTestCode(fn)),
  );
  return targets.length > (site.dispatch === 'guessed' ? 1 : limits.accessTargets) ? [] : targets;
}

function construct(frame: Frame, { site, args, name, passed }: Invocation): Val {
  const [made] = site.constructs ?? [];
  const cls = made?.kind === 'class' ? made : undefined;
  const lineage = cls ? frame.runner.context.resolution.hierarchy.lineage(cls) : [];
  const isDenied = args.some(denies) || [name, ...lineage.map(({ info }) => info.name)].some(isDenial);
  const all = madeOf(args);
  const isEmpty = args.length === 0 && site.targets.length === 0 && !isDenied;
  const named = passed.flatMap(({ keyword, val }) => (keyword ? [[keyword, val] as const] : []));
  const fields = isEmpty || named.length > 0 ? new Map(named) : undefined;
  const rest = fields && madeOf(passed.flatMap(({ keyword, val }) => (keyword ? [] : val)));
  return { ...all, flags: all.flags | (isDenied ? Is.denial : 0), truth: true, cls, fields, rest, name: rolesIn(args) };
}

function callOwn(frame: Frame, invocation: Invocation, callees: readonly Val[]): Val {
  const { runner, fn } = frame;
  const { site, receiver, passed, name, args, value } = invocation;
  const { resolution } = runner.context;
  const adapt = (event: Event): Event =>
    event.kind === 'query' ? { ...event, record: event.record || recordOf(resolution, site), call: site } : event;
  const self = receiver.node !== undefined && !receiver.cls ? undefined : receiver;
  const given = site.receiverIsArgument ? passed.slice(1) : passed;
  const summaries = callees.map(({ code, scope }): Summary => {
    const summary = runner.run(code as Fn, { args: bind(code as Fn, given), self, scope });
    frame.absorb(summary, adapt);
    return summary;
  });
  const fork = { body: fn.body, condition: UNKNOWN, trustsSettings: runner.inMiddleware };
  const outcome = summaries.map((each) => each.outcome).reduce((a, b) => either(fork, [a, NONE], [b, NONE]));
  const result = take(frame, outcome);
  if (/^set[A-Z]/.test(name) && args.length === 1 && varies(args[0] as Val)) {
    noteGrant(frame, value, name.slice(3), args[0] as Val);
    enrich(frame, site.receiver - fn.base, args[0] as Val);
  }
  if (outcome.end !== 'returns') return result;
  const usesCaller = summaries.some((each) => each.usesCaller);
  const answer = asked(frame, invocation, usesCaller);
  if (answer && !result.need && (result.truth === undefined || answer.need))
    return result.fields || result.known === null ? result : answer;
  if (isDenial(name)) return { ...result, flags: result.flags | Is.denial };
  // What the run could not follow may still be made of what went in.
  const isLost = result.flags === 0 && result.truth === undefined && !result.items && !result.rule && !result.code;
  return isLost && args.some(varies) ? { ...madeOf(args), part: args.find(({ part }) => part)?.part } : result;
}

/** A wrapper's parameter, where the run does not know which call made the wrapper. */
function isWrappedHandler({ runner, fn }: Frame, site: CallSite, callee: Value): boolean {
  const isCaptured = fn.body.op(callee) === Op.ReadCell && fn.body.cell(callee).owner > 0;
  return runner.inMiddleware && isCaptured && site.targets.some((target) => runner.shared.handlers.has(target));
}

export function call(frame: Frame, value: Value): Val {
  const { fn, runner } = frame;
  const { body, base } = fn;
  const { resolution } = runner.context;
  const site = fn.sites.get(value);
  if (!site) return UNKNOWN;
  const isInvoke = body.op(value) === Op.Invoke;
  const owner = site.receiver === NONE ? NONE : site.receiver - base;
  const passed = site.args.map(({ node, keyword, spread }) => ({
    val: node === NONE ? UNKNOWN : frame.get(node - base),
    keyword,
    spread,
  }));
  const args = passed.map(({ val }) => val);
  const name = site.name || spelling(fn, body.a(value));
  const receiver = frame.get(owner);
  const invocation = { site, value, name, receiver, passed, args };
  for (const { keyword, val } of passed) if (keyword) noteGrant(frame, value, keyword, val);
  let callee = isInvoke ? receiver.fields?.get(name) : frame.get(body.a(value));

  if (
    callee &&
    (has(callee, Is.given) || (!callee.code && isWrappedHandler(frame, site, body.a(value)))) &&
    runner.inMiddleware
  )
    return handOn(frame, invocation);
  const isSuper = isInvoke && body.b(value) !== NONE;
  if (isSuper && runner.inMiddleware && frame.vocabulary.before.includes(name))
    return handOn(frame, { ...invocation, args: [] });
  const targets = site.constructs ? [] : targetsOf(frame, invocation, isSuper);
  const [inherited] = isSuper && targets.length === 0 && fn.owner ? runner.declared.rulesAbove(fn.owner) : [];
  if (inherited?.rule && frame.vocabulary.hooks.includes(name)) return applyRule(frame, value, inherited.rule);
  if (isInvoke && (targets.length === 0 || site.dispatch === 'guessed' || has(receiver, Is.given))) {
    const meaning = meaningOfMember(frame, owner, name, value);
    callee = meaning ? valueMeant(frame, meaning) : callee;
    if (meaning && callee && !callee.rule) return callee;
  }
  if (
    isInvoke &&
    !callee &&
    (receiver.node !== undefined || has(receiver, Is.self)) &&
    site.targets.some((one) => !one.owner && one.parent?.parent)
  )
    callee = runner.declared.method(fn, owner, name);
  if (callee?.rule) return callModelled(frame, invocation, callee.rule);
  if (
    callee &&
    has(callee, Is.caller | Is.session | Is.request) &&
    !isInvoke &&
    !callee.code &&
    owner === NONE &&
    targets.length === 0
  )
    return has(callee, Is.session) && args.length > 0
      ? callLibrary(frame, { ...invocation, name: 'get', receiver: callee })
      : callee;
  if (isAbsent(receiver) && !/^(?:then|or|if)/.test(name)) return attributeOf(frame, receiver, name);
  if (site.constructs || (callee?.cls && site.kind === 'annotation')) return construct(frame, invocation);
  if (isLogging(name, spelling(fn, owner))) return UNKNOWN;
  if (callee?.code) return callOwn(frame, invocation, [callee]);
  // A model's own finder is a query, whatever it adds to its library's.
  const isQuery =
    targets.length > 0 &&
    !args.some((arg) => has(arg, Is.caller)) &&
    site.effects.length > 0 &&
    actionOf(resolution, site, name);
  if (targets.length === 0 || isQuery || name === CONSTRUCTOR) return callLibrary(frame, invocation);
  return callOwn(
    frame,
    invocation,
    targets.map((code) => runner.declared.closureOf(code)),
  );
}
