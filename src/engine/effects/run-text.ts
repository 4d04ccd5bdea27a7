// Calls that run a text: a statement, a command or code. The start of the text says what they do.
import { NONE, Op } from '../ir/instructions.ts';
import type { SinkSpec } from '../models/schema.ts';
import { textOf } from '../resolve/constants.ts';
import type { CallSite, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { type Cause, causeAt } from './cause.ts';
import { originsOf } from './origins.ts';

const CHANGING_SQL =
  /^[\s(]*(insert|update|delete|replace|merge|upsert|drop|alter|truncate|grant|create(?! +(temp|[\w ]+ if not exists)))\s|(;|^\s*with\b[\s\S]*[()])\s*(insert\s+into|update\s+\S+\s+set|delete\s+from)\b/i;
const STORED_PROGRAM = /^[\s{]*(call|exec(ute)?|do)\b/i;
/** Others take a part of a statement, or by their contract only ask, as Go's `Query` does. */
const RUNS_ANY_STATEMENT =
  /^(\w*exec(?!ute_?query)|query$|raw$|run$|prepare|(mysqli?|pg|sqlite)_(multi_|real_)?(query|exec))/i;
const READING_PROGRAM =
  /^\s*(\S*\/)?(ping6?|nslookup|dig|host|whois|traceroute|ls|dir|cat|head|tail|grep|wc|file|stat|du|df|ps|id|whoami|uname|uptime|date|hostname|echo|expr|which|netstat|git +(log|show|diff|status|rev-parse|describe))(\s|$)[^>;&]*$/;
const SHELL = /^(\S*\/)?((ba|da|z)?sh|cmd(\.exe)?)$|^[-/]c$/;
/** These give their receiver, or else their first argument, in another form. */
const KEEPS_START =
  /^(format|formatted|sprintf|text|sql|raw|strip|trim|dedent|replace|split|tostring|str|compile|get)$/i;

function startOf(resolution: Resolution, node: Node): Node[] {
  const { program, constants, places } = resolution;
  const { body, base, sites } = program.functionOf(node);
  const value = node - base;
  const op = body.op(value);
  const says = (each: Node): boolean => constants.of(each).some((known) => !/^\s*$/.test(textOf(known)));
  if (/^\s*[a-z]/i.test(textOf(constants.of(node)[0] ?? ''))) return [];
  if (op === Op.Concat)
    return body
      .list(value)
      .map((each) => base + each)
      .filter(says)
      .slice(0, 1);
  if (op === Op.Operator) return [base + body.a(value)];
  if (op === Op.Allocate) {
    const isShell = (each: Node): boolean => constants.of(each).every((known) => SHELL.test(textOf(known)));
    return places
      .elements(node)
      .filter((each) => !isShell(each))
      .slice(0, 1);
  }
  const site = sites.get(value);
  if (site?.kind !== 'call' || site.targets.length > 0 || isInput(site)) return [];
  const name = site.name || body.text(body.a(value));
  if (!KEEPS_START.test(name)) return [];
  const isModule = site.receiver === NONE || /^(sprintf|text|sql|raw|dedent)$/i.test(name);
  return isModule ? site.args.slice(0, 1).map((argument) => argument.node) : [site.receiver];
}

const isInput = ({ effects }: CallSite): boolean => effects.some(({ source }) => source?.kind === 'remote');

/** The request itself gives the text, so it does only what its sender asks. */
function isRequested(resolution: Resolution, start: Node): boolean {
  const { program } = resolution;
  const holder = (node: Node): Node[] => {
    const { body, base, sites } = program.functionOf(node);
    const site = sites.get(node - base);
    if (site && isInput(site)) return [];
    if (site?.kind === 'call') return site.receiver === NONE ? [site.args[0]?.node ?? NONE] : [site.receiver];
    return body.op(node - base) === Op.Load ? [base + body.a(node - base)] : [];
  };
  return originsOf(resolution, start, holder).some(({ node }) => {
    const { sites, base, parameters, parameterSources } = program.functionOf(node);
    const site = sites.get(node - base);
    return (site !== undefined && isInput(site)) || parameterSources.has(parameters.indexOf(node));
  });
}

function kindOf(site: CallSite, { kind }: SinkSpec, text: string): Cause['kind'] | undefined {
  if (kind === 'command_injection') return READING_PROGRAM.test(text) || SHELL.test(text) ? undefined : 'unknown';
  if (kind === 'code_injection') return text.startsWith('\0') ? 'unknown' : undefined;
  if (CHANGING_SQL.test(text)) return 'writes';
  const name = site.states[0]?.path.split('.').at(-1) ?? site.name;
  return STORED_PROGRAM.test(text) || (/^\s*\0/.test(text) && RUNS_ANY_STATEMENT.test(name) && name !== 'Query')
    ? 'unknown'
    : undefined;
}

export const runsText = ({ kind }: SinkSpec): boolean => /^(sql|command|code)_injection$/.test(kind);

/** A call of a function that is known, or that a library passes in, such as `$next`. */
function isFunction({ program }: Resolution, node: Node): boolean {
  const isGiven = program.functionOf(node).parameters.includes(node);
  return isGiven || program.graph.at(node).some(({ kind }) => kind !== 'external');
}

/** A helper that runs what it is given has no effect of its own: each caller answers for its text. */
export function causesOfText(resolution: Resolution, site: CallSite, sink: SinkSpec): Cause[] {
  const { places, constants } = resolution;
  const [given] = places.values(site, sink.at);
  if (given === undefined || sink.option) return [];
  return originsOf(resolution, given, (node) => startOf(resolution, node)).flatMap(({ node, passedAt }) => {
    if (sink.kind === 'code_injection' && sink.text && isFunction(resolution, node)) return [];
    const texts = constants.of(node).filter((known) => known !== null && known !== '');
    const kinds = texts.map((known) => kindOf(site, sink, textOf(known)));
    if (kinds.includes('writes')) return causeAt(passedAt ?? site, 'writes');
    return kinds.includes('unknown') && !isRequested(resolution, node) ? causeAt(passedAt ?? site, 'unknown') : [];
  });
}
