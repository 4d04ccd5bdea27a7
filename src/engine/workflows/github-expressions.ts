// What `${{ … }}` may give, and whom an `if` lets through.
import {
  Binary,
  ContextAccess,
  type Expr,
  FunctionCall,
  Grouping,
  IndexAccess,
  Literal,
  Logical,
  Unary,
} from '@actions/expressions/ast';
import { Lexer } from '@actions/expressions/lexer';
import { Parser } from '@actions/expressions/parser';
import type { Place, Text } from './documents.ts';
import type { Trigger } from './github-events.ts';
import { join, source, type Value } from './taint.ts';

const CONTEXTS = 'github env vars job jobs steps runner secrets strategy matrix needs inputs'.split(' ');
const FUNCTIONS = ['success', 'failure', 'always', 'cancelled', 'hashFiles'].map((name) => ({
  name,
  minArgs: 0,
  maxArgs: 255,
}));
const EXPRESSION = /\$\{\{(?:'[^']{0,2000}'|[^'}]|\}(?!\})){1,4000}?\}\}/g;
const NO_TEXT = /^(?:number|id|sha|\w+_(?:id|sha|at))$/;

export interface Scope {
  trigger: Trigger;
  /** By path in lower case, such as `steps.build.outputs.name`. */
  values: Map<string, Value>;
}

/** Undefined for what GitHub would refuse too. */
function parse(code: string): Expr | undefined {
  try {
    return new Parser(new Lexer(code).lex().tokens, CONTEXTS, FUNCTIONS).parse();
  } catch {
    return undefined;
  }
}

const literalOf = (node: Expr): string | undefined =>
  node instanceof Literal ? node.literal.coerceString().toLowerCase() : undefined;

function pathOf(node: Expr): string | undefined {
  if (node instanceof ContextAccess) return node.name.lexeme.toLowerCase();
  if (!(node instanceof IndexAccess)) return undefined;
  const [parent, key = '*'] = [pathOf(node.expr), literalOf(node.index)];
  return parent && `${parent}.${/^\d+$/.test(key) ? '*' : key}`;
}

/** With `isWhole`, an object stands for all that is in it. */
function read(path: string, isWhole: boolean, { trigger, values }: Scope, place: Place): Value {
  if (/^secrets\.(?!github_token$)/.test(path) || (path === 'secrets' && isWhole)) {
    return source(
      ['secret'],
      path.replace(/\..*/, (name) => name.toUpperCase()),
      place,
    );
  }
  const holds = (inner: string): boolean => inner === path || (isWhole && inner.startsWith(`${path}.`));
  const fields = trigger.fields.filter(([field]) => holds(field)).map(([, ...sorts]) => source(sorts, path, place));
  const whole = isWhole ? [...values].filter(([key]) => holds(key)).map(([, value]) => value) : [];
  const alias = path.replace(/^github\.event\.inputs\./, 'inputs.');
  const own =
    values.get(alias) ?? values.get(alias.split('.').slice(0, 2).join('.')) ?? values.get(`${alias.split('.')[0]}.*`);
  // An action or a script that we cannot see has looked up the pull request of a comment.
  const isLookedUp = trigger.name === 'issue_comment' && /^(?:steps|needs)\..*head[_.-]?sha$/.test(path);
  return join([...fields, ...whole, own ?? {}, isLookedUp ? source(['commit'], path, place) : {}]);
}

function evaluate(node: Expr | undefined, scope: Scope, place: Place, isWhole = false): Value {
  const all = (nodes: Expr[], whole = isWhole): Value => join(nodes.map((one) => evaluate(one, scope, place, whole)));
  const path = node && pathOf(node);
  if (path) return read(path, isWhole, scope, place);
  if (node instanceof Grouping) return all([node.group]);
  if (node instanceof IndexAccess) return NO_TEXT.test(literalOf(node.index) ?? '') ? {} : all([node.expr]);
  if (node instanceof Logical) {
    if (node.operator.lexeme === '&&') return gateOf(node, scope.trigger) === 'closed' ? {} : all(node.args.slice(-1));
    return all(node.args);
  }
  if (!(node instanceof FunctionCall)) return {};
  const name = node.functionName.lexeme.toLowerCase();
  if (name === 'case') return all(node.args.filter((_, index) => index % 2 === 1 || index === node.args.length - 1));
  return /^(?:format|join|fromjson|tojson)$/.test(name) ? all(node.args, isWhole || name === 'tojson') : {};
}

export function expressionsIn(text: Text, scope: Scope): { expression: Text; value: Value }[] {
  return text.parts(text.value.match(EXPRESSION) ?? []).map((expression) => ({
    expression,
    value: evaluate(parse(expression.value.slice(3, -2)), scope, expression.place),
  }));
}

export const valueIn = (text: Text | undefined, scope: Scope): Value =>
  text ? join(expressionsIn(text, scope).map(({ value }) => value)) : {};

/** `vetted` needs a maintainer's act or standing; `own_code` shuts out forks, though not what outsiders write. */
export type Gate = 'open' | 'vetted' | 'own_code' | 'closed';
const GATES: Gate[] = ['open', 'vetted', 'own_code', 'closed'];

export const strictest = (gates: Gate[]): Gate => GATES.findLast((gate) => gates.includes(gate)) ?? 'open';

const STANDING =
  /author_association|\.labels?\.|\.login$|actor$|\.merged$|review\.state$|outputs\..*(?:permi|member|authori|allow|approv|trust|collab|access)/;
const HEAD_REPO = /head(?:\.repo|_repository)\.(?:full_name|id|owner\.login)$/;

function pathsIn(node: Expr): string[] {
  const path = pathOf(node);
  return path ? [path] : node instanceof FunctionCall ? node.args.flatMap(pathsIn) : [];
}

function comparisonGate(left: Expr, right: Expr, isEqual: boolean, trigger: Trigger): Gate {
  const paths = [left, right].flatMap(pathsIn);
  const literal = literalOf(left) ?? literalOf(right);
  const has = (pattern: RegExp): boolean => paths.some((path) => pattern.test(path));
  if (has(/^github\.event_name$/) && trigger.name) return (literal === trigger.name) === isEqual ? 'open' : 'closed';
  if (has(/workflow_run\.event$/)) return /^pull_request/.test(literal ?? '') === isEqual ? 'open' : 'own_code';
  if (has(/\.fork$/)) return (literal === 'false') === isEqual ? 'own_code' : 'open';
  if (has(HEAD_REPO)) return isEqual ? 'own_code' : 'open';
  return has(STANDING) && (literal !== 'false') === isEqual ? 'vetted' : 'open';
}

function gateOf(node: Expr | undefined, trigger: Trigger, holds = true): Gate {
  if (node instanceof Grouping) return gateOf(node.group, trigger, holds);
  if (node instanceof Unary) return gateOf(node.expr, trigger, !holds);
  if (node instanceof Binary) {
    const { lexeme } = node.operator;
    return /^[=!]=$/.test(lexeme)
      ? comparisonGate(node.left, node.right, (lexeme === '==') === holds, trigger)
      : 'open';
  }
  if (node instanceof Logical) {
    const gates = node.args.map((one) => gateOf(one, trigger, holds));
    return (node.operator.lexeme === '&&') === holds
      ? strictest(gates)
      : (GATES.find((one) => gates.includes(one)) ?? 'open');
  }
  if (node && literalOf(node) === 'false' && holds) return 'closed';
  const paths = node ? pathsIn(node) : [];
  if (!holds) return paths.some((path) => path.endsWith('.fork')) ? 'own_code' : 'open';
  return paths.some((path) => STANDING.test(path)) ? 'vetted' : 'open';
}

export function conditionGate(condition: string, trigger: Trigger): Gate {
  return gateOf(parse(condition.trim().replace(/^\$\{\{([\s\S]*)\}\}$/, '$1')), trigger);
}
