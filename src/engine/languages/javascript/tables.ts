// A short loop over a table that is written out, such as `[{ path, router }, …]`, is lowered once for each row.
// Lowered once for all, it would pair every row's path with every row's router.
import type { Value } from '../../ir/instructions.ts';
import type { Context, Node } from './context.ts';
import { withoutCasts } from './syntax.ts';

const MAX_ROWS = 100;
const MAX_BODY_LENGTH = 300;
const LOOP_OR_JUMP = /\b(?:for|forEach|break|continue)\b/;

/** Call with an array literal and the values of its elements. */
export function noteTable(cx: Context, array: Node, values: Value[]): void {
  const { tree, b } = cx;
  const elements = tree.children(array);
  if (values.length < 2 || values.length > MAX_ROWS || elements.some((row) => tree.type(row) !== 'object')) return;
  let holder = tree.parent(array);
  while (withoutCasts(tree, holder) === array) holder = tree.parent(holder);
  const name = tree.type(holder) === 'variable_declarator' ? tree.text(tree.field(holder, 'name')) : '';
  const variable = b.lookup(name);
  if (!variable || cx.survey.assigned.has(name) || cx.survey.grown.has(name)) return;
  const rows = values.map((value) => {
    const row = b.temporary('row');
    b.write(row, value, array);
    return row;
  });
  cx.tables.set(variable, rows);
}

/** Runs `lowerRow` for each row, if the collection is such a table and the body is short. */
export function unroll(cx: Context, collection: Node, body: Node, lowerRow: (row: Value) => void): boolean {
  const { tree, b } = cx;
  const variable = tree.type(collection) === 'identifier' ? b.lookup(tree.text(collection)) : undefined;
  const rows = variable && cx.tables.get(variable);
  if (!rows || tree.end(body) - tree.start(body) > MAX_BODY_LENGTH || LOOP_OR_JUMP.test(tree.text(body))) return false;
  for (const row of rows) lowerRow(b.read(row, collection));
  return true;
}
