// What a handler's own code and its guards show of it. These choose and order live checks; none is ever proof.
import { isAdministrative } from '../access/fields.ts';
import type { Access } from '../access/map.ts';
import { Op, type Value } from '../ir/instructions.ts';
import type { Fn } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import type { Route } from '../routes/route.ts';
import type { RouteTrait } from './result.ts';

const MAX_NAME_LENGTH = 200;
const VOTES = /like|vote/i;

/** Traits that one name of a member, function, guard or text is enough to show. */
const NAMED: [RouteTrait, RegExp][] = [
  ['sets_cors', /access-control-allow-origin|cross_?origin/i],
  ['reads_xml', /xml|DocumentBuilder|SAXParser/i],
];
const INSERTS = /^(insert\w*|create)$|insert into/i;
const REPLACES = /^(delete|remove|destroy|clear|update|replace|upsert)\w*$|delete from|on conflict/i;

/** The member, variable, keyword or text that an instruction spells. */
function nameAt({ body }: Fn, value: Value): string {
  switch (body.op(value)) {
    case Op.Load:
    case Op.Store:
      return literalKey(body, value) ?? '';
    case Op.Invoke:
    case Op.Name:
    case Op.Import:
    case Op.Keyword:
      return body.text(value);
    case Op.ReadCell:
      return body.cell(value).name;
    case Op.Constant: {
      const constant = body.constant(value);
      return typeof constant === 'string' ? constant.slice(0, MAX_NAME_LENGTH) : '';
    }
    default:
      return '';
  }
}

const valuesOf = ({ body }: Fn): Value[] => Array.from({ length: body.size }, (_, value) => value);

function countsVotes(fn: Fn, names: string[]): boolean {
  const adds = (value: Value): boolean => fn.body.op(value) === Op.Operator && fn.body.text(value) === '+';
  if (names.some((name) => /(like|vote)\w*\s*\+ ?1\b/i.test(name))) return true;
  if (names.some((name) => /^\$?inc(r|rement)?$/.test(name)) && names.some((name) => VOTES.test(name))) return true;
  return valuesOf(fn).some((value) => adds(value) && VOTES.test(nameAt(fn, fn.body.a(value))));
}

export function traitsOf(
  route: Route,
  middleware: string[],
  { guards, doubt, records, events, isForAdmins }: Access,
): RouteTrait[] {
  // A stand-in has no code of its own.
  const own = new Set(route.standsInAt ? [] : [route.handler]);
  for (const fn of own) for (const inner of fn.closures.values()) own.add(inner);
  const namesByFunction = [...own].map((fn) => ({
    fn,
    names: valuesOf(fn)
      .map((value) => nameAt(fn, value))
      .filter(Boolean),
  }));
  const names = [...new Set(namesByFunction.flatMap((each) => each.names))];
  const all = [...names, ...middleware];
  const shown: [RouteTrait, boolean][] = [
    ...NAMED.map(([trait, pattern]): [RouteTrait, boolean] => [trait, all.some((name) => pattern.test(name))]),
    [
      'checks_owner',
      records.some(({ tie }) => tie) || events.some((event) => event.kind === 'test' && event.isByCaller),
    ],
    ['checks_login', guards.length > 0 || doubt?.why === 'unseen'],
    ['checks_admin', isForAdmins || (doubt?.why === 'unseen' && middleware.some(isAdministrative))],
    ['only_inserts', names.some((name) => INSERTS.test(name)) && !names.some((name) => REPLACES.test(name))],
    ['counts_votes', namesByFunction.some(({ fn, names }) => countsVotes(fn, names))],
  ];
  return [...new Set(shown.flatMap(([trait, holds]) => (holds ? trait : [])))];
}
