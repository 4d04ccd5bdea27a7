// Walks back from a value through the steps that leave it the same thing, to learn what it is called and made of.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { SourceSpec } from '../models/schema.ts';
import { argumentsFor } from '../resolve/arguments.ts';
import type { CallSite, Fn, Node } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import { affords, type Context, sourceAt } from './context.ts';

export const LOOK_BACK = 80;

/** Calls that only change how a value is spelt. */
const CONVERSION =
  /^(?:str|string|bytes|bytearray|int|number|parseint|parselong|atoi|intval|from|valueof|tostring|tochararray|getbytes|encode|decode|strip|trim|trimspace|lower|upper|tolower(?:case)?|toupper(?:case)?|format|formatted|sprintf|concat|stringify|dumps|b64decode|objectid|stripslashes|\w*escape_string)$/i;
/** Calls that give a part of their receiver, by a key. */
const LOOKUP =
  /^(?:get|getenv|env|getproperty|getordefault|getstring|getparameter|input|param|query|config|pop|setdefault)$/i;

export interface Located {
  fn: Fn;
  value: Value;
}

export function locate({ resolution }: Context, node: Node): Located {
  const fn = resolution.program.functionOf(node);
  return { fn, value: node - fn.base };
}

/** The last name of what a site calls, however it was imported. */
export function calleeName(context: Context, site: CallSite): string {
  if (site.name) return site.name;
  const modelled = site.states[0]?.path.replace(/^.*\./, '') ?? site.targets[0]?.body.info.name;
  return modelled || (/([\w$]+)\s*(?:\(|\{|$)/.exec(sourceAt(context, site.fn, site.span, LOOK_BACK))?.[1] ?? '');
}

export function stringAt({ fn, value }: Located): string | undefined {
  const constant = fn.body.op(value) === Op.Constant ? fn.body.constant(value) : undefined;
  return typeof constant === 'string' ? constant : undefined;
}

/** The key that a call such as `form.get("password")` looks up. */
export function keyLookedUp(context: Context, site: CallSite): string | undefined {
  const [first] = site.args;
  const key = first && first.node !== NONE ? stringAt(locate(context, first.node)) : undefined;
  if (key === undefined) return undefined;
  return site.effects.some(({ source }) => source?.name) || LOOKUP.test(calleeName(context, site)) ? key : undefined;
}

/** The IR keeps no names of locals, so this reads the assignment that the value's text stands in. */
export function variableOf({ textOf }: Context, { fn, value }: Located): string | undefined {
  const { start, end } = fn.body.span(value);
  const text = textOf(fn.file.path);
  const declared =
    fn.body.op(value) === Op.Typed ? /^(\w+) =/.exec(text.slice(start, start + LOOK_BACK))?.[1] : undefined;
  if (declared) return declared;
  if (start === end || /^\s*[.[(]/.test(text.slice(end, end + 2))) return undefined;
  if (fn.body.op(value) === Op.Constant && /^\s*[+%]/.test(text.slice(end, end + LOOK_BACK))) return undefined;
  const before = text.slice(Math.max(0, start - LOOK_BACK), start);
  const equals = /(?<![=!<>])(?::=|[.+]?=)\s*(?:await |\[\]byte\(|\(\w+\) ?)?$/.exec(before);
  const target = equals ? before.slice(before.lastIndexOf('\n', equals.index) + 1, equals.index) : '';
  return /([\w$]+)(?:, (?:err|_|ok)|: ?[\w[\]]+| string)?\s*$/.exec(target)?.[1]?.replace('$', '');
}

function operandsOf(context: Context, { fn, value }: Located): Node[] {
  const { body, base } = fn;
  switch (body.op(value)) {
    case Op.Phi:
    case Op.Either:
    case Op.Concat:
      return body.list(value).map((operand) => base + operand);
    case Op.Typed:
    case Op.Copy:
    case Op.Result:
      return [base + body.a(value)];
    case Op.Operator:
      return /^[+%]$/.test(body.text(value)) ? [base + body.a(value), base + body.b(value)] : [];
    case Op.Allocate:
      return context.resolution.places.elements(base + value);
    case Op.ReadCell:
      return context.resolution.constants.slotsRead(fn, value).flatMap(({ stores }) => stores);
    default: {
      const site = fn.sites.get(value);
      if (!site || site.targets.length > 0 || !CONVERSION.test(calleeName(context, site))) return [];
      // `encoder.encode(password)` is a hash, unlike `password.encode()`.
      const takesText = !/^(?:en|de)code$/i.test(site.name);
      return [site.receiver, ...(takesText ? site.args.map(({ node }) => node) : [])];
    }
  }
}

export function argumentsPassed({ fn, value }: Located): Node[] {
  if (fn.body.op(value) !== Op.Parameter) return [];
  const { parameters } = fn.body.info;
  return fn.callers.flatMap(({ args }) =>
    argumentsFor(args, parameters, fn.body.immediate(value)).map(({ node }) => node),
  );
}

/** Every value that `step` leads to from these, nearest first. A walk that is cut short names the file that it began in. */
export function walk(context: Context, nodes: Node[], step: (from: Located) => Node[]): Located[] {
  const seen = new Set(nodes);
  const found: Located[] = [];
  for (const node of seen) {
    if (node === NONE) continue;
    const from = locate(context, node);
    const { fn } = found[0] ?? from;
    if (found.length === limits.valuesPerCheck) {
      context.resolution.program.budget.cut('valuesPerCheck', fn);
      break;
    }
    found.push(from);
    const next = step(from);
    if (!affords(context, fn, 1 + next.length)) break;
    for (const one of next) seen.add(one);
  }
  return found;
}

/** The values themselves and all that they are joined or converted from. `further` names more steps to take. */
export const originsOf = (context: Context, nodes: Node[], further?: (origin: Located) => Node[]): Located[] =>
  walk(context, nodes, (origin) => [...operandsOf(context, origin), ...(further?.(origin) ?? [])]);

/** The object that a field or entry is taken from. */
export function containerOf(context: Context, { fn, value }: Located): Node[] {
  const op = fn.body.op(value);
  if (op === Op.Load || op === Op.Element) return [fn.base + fn.body.a(value)];
  const site = fn.sites.get(value);
  return site && /^(?:get\w*|split|pop)$/i.test(calleeName(context, site)) ? [site.receiver] : [];
}

/** What the code calls a value: its variable, parameter, field, key or getter. */
export function namesOf(context: Context, origin: Located): string[] {
  const { fn, value } = origin;
  const { body } = fn;
  const op = body.op(value);
  if (op === Op.Parameter) return [body.info.parameters[body.immediate(value)]?.name ?? ''];
  const site = fn.sites.get(value);
  const getter = site?.args.length === 0 ? /^[gG]et(\w+)$/.exec(site.name)?.[1] : undefined;
  const own =
    op === Op.ReadCell
      ? body.cell(value).name
      : op === Op.Load
        ? literalKey(body, value)
        : op === Op.Name
          ? body.text(value)
          : site && (keyLookedUp(context, site) ?? getter);
  return [own, variableOf(context, origin)].filter((name) => name !== undefined);
}

/** The part of a request that a value is read from. */
export function inputAt({ fn, value }: Located): SourceSpec | undefined {
  const { body } = fn;
  const specs =
    body.op(value) === Op.Parameter
      ? [fn.parameterSources.get(body.immediate(value))?.spec]
      : (fn.sites.get(value)?.effects ?? []).map(({ source }) => source);
  return specs.find((spec) => spec?.kind === 'remote');
}
