// JSX. A component is a call with its props. A built-in tag is `JSX.tag()`, and each attribute an assignment to
// that element, so models name the dangerous ones. Children of a built-in tag are escaped and go nowhere.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context, Node } from './context.ts';
import { memberKey } from './syntax.ts';

const TEXT = new Set(['jsx_text', 'html_character_reference', 'jsx_opening_element', 'jsx_closing_element']);
/** React's own prop, which a component can only hand on to a built-in tag. */
const MARKUP_PROP = 'dangerouslySetInnerHTML';

function lowerChild(cx: Context, node: Node): Value {
  const { tree } = cx;
  const inner = tree.type(node) === 'jsx_expression' ? tree.firstChild(node) : node;
  return cx.expression(tree.type(inner) === 'spread_element' ? tree.firstChild(inner) : inner);
}

function setAttributes(cx: Context, object: Value, attributes: Node[]): void {
  const { tree, b } = cx;
  for (const attribute of attributes) {
    if (tree.type(attribute) === 'jsx_expression') {
      b.spread(object, lowerChild(cx, attribute), attribute);
      continue;
    }
    const [name = NO_NODE, given] = tree.children(attribute);
    const value = given === undefined ? b.constant(true, attribute) : lowerChild(cx, given);
    b.store(object, tree.text(name), value, attribute);
  }
}

/** In `const [value, setValue] = useState(…)`, what the setter is given becomes the value at the next render. */
export function bindStateSetter(cx: Context, pattern: Node, initial: Node): void {
  const { tree, b } = cx;
  if (tree.type(pattern) !== 'array_pattern') return;
  const callee = tree.field(initial, 'function');
  if ((memberKey(tree, callee) ?? tree.text(callee)) !== 'useState') return;
  const [state, setter] = tree.children(pattern).map((name) => b.lookup(tree.text(name)));
  if (!state || !setter) return;
  const index = b.function({ parameters: [{ name: 'next', at: initial }] }, initial, (next) => {
    b.write(state, b.either([b.read(state, initial), ...next], initial), initial);
  });
  b.write(setter, b.closure(index, initial), initial);
}

export function lowerElement(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const selfClosing = tree.type(node) === 'jsx_self_closing_element';
  const tag = selfClosing ? node : tree.field(node, 'open_tag');
  const name = tree.field(tag, 'name');
  const attributes = tree.fields(tag, 'attribute');
  const content = selfClosing ? [] : tree.children(node).filter((child) => !TEXT.has(tree.type(child)));
  const children = content.map((child) => lowerChild(cx, child));

  if (tree.type(name) === 'member_expression' || /^[A-Z_$]/.test(tree.text(name))) {
    const props = b.object(tag);
    setAttributes(cx, props, attributes);
    if (children.length > 0)
      b.store(props, 'children', children.length > 1 ? b.list(children, node) : (children[0] as Value), node);
    const markup = attributes.find((attribute) => tree.text(tree.firstChild(attribute)) === MARKUP_PROP);
    if (markup !== undefined)
      b.store(b.invoke(b.name('JSX', tag), 'div', [], tag), MARKUP_PROP, b.load(props, MARKUP_PROP, markup), markup);
    b.call(cx.expression(name), [props], tag);
  } else {
    const computed = attributes.filter((attribute) => tree.childOfType(attribute, 'string') === NO_NODE);
    if (computed.length > 0) setAttributes(cx, b.invoke(b.name('JSX', tag), tree.text(name), [], tag), computed);
  }
  return b.unknown([], node);
}
