// Lists, tuples, sets, dicts and their comprehensions. A generator expression is the list of what it gives.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { assign, storeItem } from './assignments.ts';
import { targetNames } from './bindings.ts';
import type { Context } from './context.ts';

function addEntry(context: Context, collection: Value, entry: number): void {
  const { tree, b } = context;
  if (tree.type(entry) === 'pair') {
    storeItem(context, collection, tree.field(entry, 'key'), context.expression(tree.field(entry, 'value')), entry);
  } else if (tree.type(entry).endsWith('_splat')) {
    b.spread(collection, context.expression(tree.firstChild(entry)), entry);
  } else b.append(collection, context.expression(entry), entry);
}

function allocate({ tree, b }: Context, node: number): Value {
  return tree.type(node).startsWith('dictionary') ? b.object(node) : b.list([], node);
}

export function lowerCollection(context: Context, node: number): Value {
  const collection = allocate(context, node);
  for (const entry of context.parts(node)) addEntry(context, collection, entry);
  return collection;
}

/** Runs `body` with the loop's target bound to each item. `loop` has the fields `left` and `right`. */
export function iterate(context: Context, loop: number, iterable: Value, body: () => void): void {
  const { tree, b } = context;
  const isDict = tree.type(context.definition(tree.field(loop, 'right'))).startsWith('dictionary');
  const target = tree.field(loop, 'left');
  b.loop({
    condition: () => b.unknown([], target),
    body: () => {
      assign(context, target, isDict ? b.key(iterable, target) : b.element(iterable, target), target);
      body();
    },
  });
}

export function lowerComprehension(context: Context, node: number): Value {
  const { tree, b } = context;
  const collection = allocate(context, node);
  const [body = NO_NODE, ...clauses] = context.parts(node);
  const from = (position: number): void => {
    const clause = clauses[position];
    if (clause === undefined) {
      addEntry(context, collection, body);
      return;
    }
    const rest = (): void => from(position + 1);
    b.descend(clause, () => {
      if (tree.type(clause) !== 'for_in_clause') b.if(context.expression(tree.firstChild(clause)), rest);
      else {
        const iterable = context.expression(tree.field(clause, 'right'));
        for (const name of targetNames(tree, tree.field(clause, 'left'))) context.declareLoopVariable(name);
        iterate(context, clause, iterable, rest);
      }
      return undefined;
    });
  };
  b.scoped(() => from(0));
  return collection;
}
