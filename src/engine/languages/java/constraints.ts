// Bean Validation's `@Pattern`, written out as the check that the framework makes before a method runs.
import type { MethodInfo } from '../../ir/file.ts';
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { instanceFields } from './generated.ts';
import { bindReceiver } from './names.ts';
import { annotationNodes, type ClassOutline, dottedName, lastName, parameterNodes } from './outline.ts';

/** Named after its class, so that it is never guessed to be another class's. */
const validatorOf = (className: string): string => `<validate ${className}>`;

function annotationsNamed({ tree }: Context, declaration: number, name: RegExp): number[] {
  return annotationNodes(tree, declaration).filter((node) =>
    name.test(lastName(dottedName(tree, tree.field(node, 'name')))),
  );
}

/** One that belongs to a group holds only where that group is asked for, so it is left out. */
function patternsOn(cx: Context, declaration: number): number[] {
  const { tree } = cx;
  return annotationsNamed(cx, declaration, /^Pattern$/).flatMap((annotation) => {
    const pairs = tree.children(tree.field(annotation, 'arguments'));
    const element = (key: string): number[] => pairs.filter((pair) => tree.text(tree.field(pair, 'key')) === key);
    return element('groups').length > 0 ? [] : element('regexp').map((pair) => tree.field(pair, 'value'));
  });
}

function requireMatch(cx: Context, value: Value, pattern: number, check = 'pattern'): void {
  cx.b.invoke(cx.b.name('<constraints>', pattern), check, [value, cx.expression(pattern)], pattern);
}

/** Spring before 6.1 checks a parameter's own constraints only in a `@Validated` class. */
function mayGoUnchecked(cx: Context, parameter: number): boolean {
  const isSprings = annotationsNamed(cx, parameter, /^(Request(Param|Header|Body|Part)|PathVariable|CookieValue)$/);
  return isSprings.length > 0 && annotationsNamed(cx, cx.owner?.node ?? NO_NODE, /^Validated$/).length === 0;
}

/** The method that checks a class's fields, if any has a pattern. */
export function fieldValidator(cx: Context, outline: ClassOutline): MethodInfo[] {
  const { b } = cx;
  const checks = instanceFields(outline).flatMap((field) =>
    patternsOn(cx, field.declaration).map((pattern) => ({ field, pattern })),
  );
  if (checks.length === 0) return [];
  const name = validatorOf(outline.name);
  const index = b.function({ name }, outline.node, () => {
    bindReceiver(cx, outline);
    for (const { field, pattern } of checks) requireMatch(cx, b.load(b.self(pattern), field.name, pattern), pattern);
  });
  return [{ name, function: index, role: 'method', static: false }];
}

export function validateParameters(cx: Context, method: number, values: Value[]): void {
  const { tree, b } = cx;
  const parameters = parameterNodes(tree, method);
  const typeOf = (parameter = NO_NODE): string => lastName(dottedName(tree, tree.field(parameter, 'type')));
  parameters.forEach((parameter, index) => {
    if (annotationNodes(tree, parameter).length === 0) return;
    // A method that takes the errors runs in spite of them.
    const takesErrors = /^(BindingResult|Errors)$/.test(typeOf(parameters[index + 1]));
    if (takesErrors && !tree.text(method).includes('.hasErrors()')) return;
    const value = values[index] as Value;
    for (const pattern of patternsOn(cx, parameter))
      requireMatch(cx, value, pattern, mayGoUnchecked(cx, parameter) ? 'doubtfulPattern' : 'pattern');
    const [valid] = annotationsNamed(cx, parameter, /^Valid(ated)?$/);
    if (valid !== undefined && tree.field(valid, 'arguments') === NO_NODE) {
      b.invoke(value, validatorOf(typeOf(parameter)), [], valid);
    }
  });
}
