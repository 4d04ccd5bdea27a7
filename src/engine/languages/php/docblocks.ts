// Doc comments, where older code declares its types and Doctrine-style annotations such as `@Route("/a")`.
import { NONE, type Value } from '../../ir/instructions.ts';
import type { Context } from './context.ts';

const CLASS_NAME = String.raw`\??(\\?[A-Z][\w\\]*|mysqli|wpdb)(?:\|null)?(?![\w\\[<|])`;
const VARIABLE_TYPE = new RegExp(String.raw`@var[ \t]+${CLASS_NAME}`);
const RETURN_TYPE = new RegExp(String.raw`@return[ \t]+${CLASS_NAME}`);
const PARAMETER_TYPE = new RegExp(String.raw`@param[ \t]+${CLASS_NAME}[ \t]+\$(\w+)`, 'g');
const ANNOTATION = /@([A-Z]\w*)\(((?:"[^"]*"|[^"()])*)\)/g;
const ELEMENT = /(?:\b(\w{1,40})\s*=\s*)?(?:"([^"]*)"|\{((?:"[^"]*"|[^"{}])*)\})/g;

function classNamed({ b, namespace }: Context, written: string | undefined, at: number): Value {
  return written ? b.name(`class ${namespace.qualify('class', written)}`, at) : NONE;
}

function docOf({ tree, file }: Context, declaration: number): string {
  let end = tree.start(declaration);
  while (end > 0 && /\s/.test(tree.source.charAt(end - 1))) end--;
  const start = file.commentStarts.get(end);
  return start !== undefined && tree.source.startsWith('/**', start) ? tree.source.slice(start, end) : '';
}

// Only classes count: nothing enforces a comment that calls a value a number.
export function documentedType(cx: Context, declaration: number, tag: 'var' | 'return'): Value {
  return classNamed(cx, (tag === 'var' ? VARIABLE_TYPE : RETURN_TYPE).exec(docOf(cx, declaration))?.[1], declaration);
}

export function documentedParameters(cx: Context, declaration: number): Map<string, Value> {
  const tags = [...docOf(cx, declaration).matchAll(PARAMETER_TYPE)];
  return new Map(tags.map(([, type, name = '']) => [name, classNamed(cx, type, declaration)]));
}

export function documentedAnnotations(cx: Context, at: number): Value[] {
  const { b } = cx;
  return [...docOf(cx, at).matchAll(ANNOTATION)].map(([, name, elements = '']) => {
    const args = [...elements.matchAll(ELEMENT)].map(([, keyword, text, list = '']) => {
      const items = [...list.matchAll(/"([^"]*)"/g)].map(([, item = '']) => b.constant(item, at));
      const value = text === undefined ? b.list(items, at) : b.constant(text, at);
      return keyword ? b.keyword(keyword, value, at) : value;
    });
    return b.annotation(classNamed(cx, name, at), args, at);
  });
}
