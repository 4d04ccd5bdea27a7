// Calls of what the models name as guards, tests of permission and markers.
import type { Value } from '../../ir/instructions.ts';
import { isOrdinary } from '../fields.ts';
import type { Frame, Runner } from './frame.ts';
import { holds, negated, signIn } from './identity.ts';
import { handOn, type Invocation, take } from './invocation.ts';
import type { Outcome, Place } from './outcomes.ts';
import {
  has,
  Is,
  idsOf,
  LOGIN,
  madeOf,
  type Need,
  NOTHING,
  rolesIn,
  textIn,
  UNKNOWN,
  type Val,
  varies,
} from './values.ts';

type Rule = NonNullable<Val['rule']>;

const READS = /^(?:GET|HEAD|OPTIONS)$/;

export const refused = (need: Need, place: Place): Outcome => ({
  end: 'throws',
  value: UNKNOWN,
  refusal: 'denial',
  guard: { level: need.level, role: need.role, fn: place.fn, span: place.span },
  at: 0,
});

/** What an expression such as `hasRole('ADMIN') or #id == principal.id` needs. Null when it admits everyone. */
export function needOfExpression(text: string): Need | null {
  if (/permitAll|isAnonymous|PUBLIC_ACCESS|IS_ANONYMOUS|ANONYMOUSLY/.test(text)) return null;
  const roles = [...text.matchAll(/['"]([^'"]+)['"]/g)].map(([, role = '']) => role);
  if (/^[\w:., -]+$/.test(text)) roles.push(...text.split(', '));
  const isOfRecord = /#\w|subject|returnObject/.test(text);
  const isMet = roles.some(isOrdinary) || /^is\w*Authenticated\w*\(\)$/.test(text.trim());
  return isOfRecord || isMet ? LOGIN : { level: 'privileged', role: roles.join(', ') || undefined };
}

/** What a library's guard asks of any caller. */
export function needOfRule({ meaning, args }: Rule, method: string): Need | null {
  // `optional=True`, `credentialsRequired: false`, `auto_error=False`.
  const options = args.flatMap(({ fields }) => [...(fields ?? [])]);
  const isOptional = options.some(
    ([key, { known }]) =>
      (/^(?:optional|passthrough)$/.test(key) && known === true) ||
      (/^(?:auto_error|credentialsRequired|authRequired)$/.test(key) && known === false),
  );
  // A strategy that reads a password is how one signs in.
  const isLogin = args.some((arg) =>
    /^(?:local|anonymous|google|github|facebook|twitter|slack|discord|gitlab|azure\w*|microsoft|apple|linkedin|oauth2?|oidc|saml|ldap\w*)(?:$|-)/.test(
      textIn(arg) ?? '',
    ),
  );
  if (meaning === 'signed_in') return isOptional || isLogin ? null : LOGIN;
  if (meaning === 'signed_in_to_write') return READS.test(method) ? null : LOGIN;
  const role = rolesIn(args.slice(0, 1).filter(({ fields }) => !fields)) ?? rolesIn(args);
  if (meaning === 'expression')
    return args.length > 1 && role && !/^ROLE_|\(/.test(role) ? LOGIN : needOfExpression(role ?? '');
  if (meaning !== 'privileged') return null;
  return role?.split(', ').some(isOrdinary) ? LOGIN : { level: 'privileged', role };
}

/** What of a need the runner's persona lacks. */
export function lacking(runner: Runner, need: Need | null): Need | undefined {
  if (!need || runner.persona === 'visitor') return need ? LOGIN : undefined;
  return need.level === 'privileged' ? holds({ runner }, need.role).need : undefined;
}

function askPermission(frame: Frame, { args, value, name }: Invocation): Val {
  frame.usesCaller = true;
  const records = args.filter((arg) => varies(arg) || has(arg, Is.stored));
  if (records.length === 0 || frame.runner.persona === 'visitor') {
    const answer = holds(frame, rolesIn(args.slice(0, 1)));
    return /denies|cannot/.test(name) ? negated(answer) : answer;
  }
  const ids = idsOf(records);
  frame.note({
    kind: 'test',
    ids: ids.length > 0 ? ids : ['*'],
    isByCaller: true,
    isPermission: true,
    ...frame.placeOf(value),
  });
  return madeOf([...records, frame.runner.identity()]);
}

/** Runs a library's guard from within the repo's code. */
export function applyRule(frame: Frame, at: Value, rule: Rule): Val {
  const { runner } = frame;
  frame.usesCaller = true;
  frame.usesRoute ||= rule.meaning === 'signed_in_to_write';
  const need = lacking(runner, needOfRule(rule, runner.route?.method ?? ''));
  if (need) take(frame, refused(need, frame.placeOf(at)));
  return runner.identity();
}

export function callModelled(frame: Frame, invocation: Invocation, rule: Rule): Val {
  const { runner } = frame;
  const { args, value, passed } = invocation;
  const [first = NOTHING] = args;
  const refuse = (need: Need | undefined): Val => (need ? take(frame, refused(need, frame.placeOf(value))) : UNKNOWN);
  switch (rule.meaning) {
    case 'onward':
      return runner.inMiddleware ? handOn(frame, { ...invocation, args: [] }) : UNKNOWN;
    case 'signs_in':
      signIn(frame);
      return UNKNOWN;
    case 'asks':
      return askPermission(frame, invocation);
    case 'demands':
      return refuse(askPermission(frame, invocation).need);
    case 'demands_login':
      frame.usesCaller = true;
      refuse(lacking(runner, needOfRule({ meaning: 'signed_in', args: withKeywords(invocation) }, '')));
      return runner.identity();
    case 'refuses':
      return take(frame, { end: 'returns', value: UNKNOWN, refusal: 'failure', at: frame.block });
    case 'refuses_if':
    case 'refuses_unless':
      return first.truth === (rule.meaning === 'refuses_if') ? refuse(first.need) : UNKNOWN;
    case 'reads_metadata': {
      frame.usesRoute = true;
      const key = textIn(first) ?? first.cls?.info.name ?? first.name;
      if (key === undefined) return { ...UNKNOWN, flags: Is.route };
      runner.metadataRead.add(key);
      return runner.metadata.get(key) ?? NOTHING;
    }
    default: {
      // A guard that is given the request runs; anything else sets it up.
      if (!passed.some(({ val }) => has(val, Is.request)) || !frame.scope || rule.meaning === 'combines')
        return { ...UNKNOWN, truth: true, rule: { ...rule, args: [...rule.args, ...withKeywords(invocation)] } };
      if (args.length === 1 && has(first, Is.given)) return { ...UNKNOWN, truth: true, rule };
      const caller = applyRule(frame, value, rule);
      return runner.inMiddleware && args.length > 2 && frame.steps.length === 0
        ? handOn(frame, { ...invocation, args: [] })
        : caller;
    }
  }
}

/** A keyword argument as an object of one field. */
const withKeywords = ({ passed }: Invocation): Val[] =>
  passed.flatMap(({ keyword, val, spread }) =>
    keyword && keyword !== 'value' ? { ...UNKNOWN, fields: new Map([[keyword, val]]) } : (spread && val.items) || val,
  );
