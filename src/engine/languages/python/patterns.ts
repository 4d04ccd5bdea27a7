// `match`: each pattern binds its names and gives the condition under which its case runs.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { literalKey, restOf } from './assignments.ts';
import type { Context } from './context.ts';

/** Built-in classes whose one positional pattern matches the subject itself. */
const SELF_MATCHING = /^(bool|bytes|dict|float|int|list|set|str|tuple)$/;

function lowerDottedName(context: Context, node: number): Value {
  const [root = NO_NODE, ...members] = context.tree.children(node);
  const load = (value: Value, member: number): Value => context.b.load(value, context.tree.text(member), node);
  return members.reduce(load, context.expression(root));
}

function joined({ b }: Context, operator: 'and' | 'or', [first, ...others]: Value[], at: number): Value {
  return others.reduce((all, test) => b.logical(operator, all, () => test, at), first ?? b.constant(true, at));
}

function matchSequence(context: Context, items: number[], subject: Value, at: number): Value {
  const { tree, b } = context;
  const star = items.findIndex((item) => tree.type(tree.firstChild(item)) === 'splat_pattern');
  const tests = items.map((item, position) => {
    if (star < 0 || position < star) return match(context, item, b.load(subject, String(position), item));
    return match(context, item, position === star ? restOf(context, subject, star, item) : b.element(subject, item));
  });
  return joined(context, 'and', [b.unknown([], at), ...tests], at);
}

function matchMapping(context: Context, node: number, subject: Value): Value {
  const { tree, b } = context;
  const keys = tree.fields(node, 'key').filter((key) => tree.isNamed(key));
  const tests = tree.fields(node, 'value').map((value, position) => {
    const key = literalKey(context, keys[position] ?? NO_NODE);
    return match(context, value, key === undefined ? b.element(subject, value) : b.load(subject, key, value));
  });
  const splat = tree.childOfType(node, 'splat_pattern');
  if (splat !== NO_NODE) {
    const rest = b.object(splat);
    b.spread(rest, subject, splat);
    for (const key of keys) b.store(rest, literalKey(context, key) ?? '', b.constant(null, key), key);
    match(context, splat, rest);
  }
  return joined(context, 'and', [b.unknown([], node), ...tests], node);
}

function matchClass(context: Context, node: number, subject: Value): Value {
  const { tree, b } = context;
  const [name = NO_NODE, ...items] = context.parts(node);
  const tests = items.map((item) => {
    const keyword = tree.childOfType(item, 'keyword_pattern');
    if (keyword !== NO_NODE) {
      const [key = NO_NODE, pattern = NO_NODE] = context.parts(keyword);
      return match(context, pattern, b.load(subject, tree.text(key), item));
    }
    return match(context, item, SELF_MATCHING.test(tree.text(name)) ? subject : b.element(subject, item));
  });
  return joined(context, 'and', [b.binary('is', subject, lowerDottedName(context, name), node), ...tests], node);
}

function matchOne(context: Context, node: number, subject: Value): Value {
  const { tree, b } = context;
  const parts = context.parts(node);
  const [first = NO_NODE] = parts;
  const capture = (name: number): Value => {
    if (name !== NO_NODE) context.write(tree.text(name), subject, node);
    return b.constant(true, node);
  };
  switch (tree.type(node)) {
    case '':
      return b.constant(true, tree.root);
    case 'case_pattern':
      if (first === NO_NODE) return b.constant(true, node);
      return tree.hasToken(node, '-') ? b.unknown([], node) : match(context, first, subject);
    case 'as_pattern':
      capture(parts.at(-1) ?? NO_NODE);
      return match(context, first, subject);
    case 'splat_pattern':
      return capture(first);
    case 'dotted_name':
      return parts.length === 1 ? capture(first) : b.binary('==', subject, lowerDottedName(context, node), node);
    case 'union_pattern': {
      const tests = parts.map((part) => match(context, part, subject));
      const isOpen = tree.hasToken(node, '_') || tree.hasToken(node, '-');
      return isOpen ? b.unknown([], node) : joined(context, 'or', tests, node);
    }
    case 'tuple_pattern':
      if (parts.length === 1 && !tree.hasToken(node, ',')) return match(context, first, subject);
      return matchSequence(context, parts, subject, node);
    case 'list_pattern':
      return matchSequence(context, parts, subject, node);
    case 'dict_pattern':
      return matchMapping(context, node, subject);
    case 'class_pattern':
      return matchClass(context, node, subject);
    default:
      return b.binary('==', subject, context.expression(node), node);
  }
}

function match(context: Context, node: number, subject: Value): Value {
  return context.b.descend(node, () => matchOne(context, node, subject));
}

export function lowerMatch(context: Context, node: number): void {
  const { tree, b } = context;
  const subjects = tree.fields(node, 'subject').map((subject) => context.expression(subject));
  const subject = subjects.length === 1 ? (subjects[0] as Value) : b.list(subjects, node);
  const arms = tree.fields(tree.field(node, 'body'), 'alternative').map((clause) => ({
    condition: (): Value => {
      const patterns = tree.children(clause).filter((child) => tree.type(child) === 'case_pattern');
      const matches = tree.hasToken(clause, ',')
        ? matchSequence(context, patterns, subject, clause)
        : match(context, patterns[0] ?? NO_NODE, subject);
      const guard = tree.firstChild(tree.field(clause, 'guard'));
      return guard === NO_NODE ? matches : b.logical('and', matches, () => context.expression(guard), clause);
    },
    body: () => context.block(tree.field(clause, 'consequence')),
  }));
  b.ifChain(arms);
}
